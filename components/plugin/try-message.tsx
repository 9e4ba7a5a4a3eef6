"use client";
import { useFilter } from "@/components/shell/filter";
import { useQuery } from "@/components/shell/use-query";
import { Badge, BasisBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { KIND_COLORS, OTHER_COLOR } from "@/components/ui/colors";
import { Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Meter } from "@/components/ui/meter";
import { ErrorNotice } from "@/components/ui/notice";
import { useUrlParam } from "@/components/ui/url-state";
import type { PluginChoices } from "@/lib/plugin/choices-schema";
import { plugin, type TrialResult } from "./api";
import { messages } from "./messages";

function TokenBars({ stock, routed }: { stock: number; routed: number }) {
  const { t, f } = useI18n();
  const bars = [
    { label: messages.fullList, tokens: stock, color: OTHER_COLOR },
    { label: messages.withRouter, tokens: routed, color: KIND_COLORS.skill },
  ];
  const saved = stock - routed;
  return (
    <div className="flex flex-col gap-3 rounded-lg bg-subtle/60 p-4">
      {bars.map(({ label, tokens, color }) => (
        <div key={label.en} className="flex flex-col gap-1.5">
          <p className="flex justify-between gap-3">
            <span className="text-muted">{t(label)}</span>
            <span className="tabular-nums">{t(messages.tokens(f.count(tokens)))}</span>
          </p>
          <Meter share={tokens / Math.max(stock, routed)} color={color} />
        </div>
      ))}
      <p className="flex flex-wrap items-center gap-2 font-medium">
        {t(
          saved >= 0
            ? messages.savedTokens(f.count(saved), f.percent(saved / stock))
            : messages.addedTokens(f.count(-saved)),
        )}
        <BasisBadge basis="estimated" />
      </p>
    </div>
  );
}

export function TryMessage({ choices, trial }: { choices: PluginChoices; trial: TrialResult }) {
  const { t } = useI18n();
  const { filter } = useFilter();
  const [message, setMessage] = useUrlParam("message");
  const { data, error } = useQuery(plugin.rank, message.trim() ? { filter, choices, message } : undefined);
  return (
    <Card title={t(messages.tryTitle)} description={t(messages.tryHint)}>
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-4 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="flex flex-col gap-3">
          <Input
            aria-label={t(messages.message)}
            placeholder={t(messages.message)}
            defaultValue={message}
            maxLength={1000}
            onChange={({ target }) => setMessage(target.value)}
            className="w-full"
          />
          <ErrorNotice error={error} />
          <div aria-live="polite">
            {data?.skills.length ? (
              <ol aria-label={t(messages.offeredSkills)} className="divide-y">
                {data.skills.map(({ name, description, score, why }) => (
                  <li key={name} className="flex items-center gap-4 py-2">
                    <div className="min-w-0 flex-1">
                      <p className="truncate font-medium">{name}</p>
                      <p className="truncate text-muted text-xs" title={description}>
                        {description}
                      </p>
                    </div>
                    {why === "always" ? (
                      <Badge>{t(messages.always)}</Badge>
                    ) : (
                      <Meter share={score} color={KIND_COLORS.skill} className="w-16" />
                    )}
                    <span className="text-muted tabular-nums">{score.toFixed(2)}</span>
                  </li>
                ))}
              </ol>
            ) : (
              <p className="text-muted">{t(data ? messages.noMatch : messages.typeOne)}</p>
            )}
          </div>
        </div>
        <TokenBars stock={trial.stockTokens} routed={trial.systemTokens + (data?.tokens ?? trial.turnTokens)} />
      </div>
    </Card>
  );
}
