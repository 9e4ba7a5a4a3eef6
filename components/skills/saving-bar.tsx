"use client";
// Stays in view while switches are flipped, with what the simulator says they would save.
import { useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { messages as profileMessages } from "@/components/profiles/messages";
import { SaveProfileDialog } from "@/components/profiles/save-profile-dialog";
import { useAction } from "@/components/shell/use-query";
import { BasisBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { type Board, usePrice } from "./api";
import { messages } from "./messages";
import { discardFlips, type Switches } from "./use-switches";

export function MonthlySaving({ usd }: { usd: number }) {
  const { t, f } = useI18n();
  if (Math.abs(usd) < 0.005) return <span className="text-muted">{t(messages.noDifference)}</span>;
  const text = (usd > 0 ? messages.saves : messages.costs)(f.money(Math.abs(usd)));
  return <span className={usd > 0 ? "text-good" : "text-warn"}>{t(text)}</span>;
}

function Price({ board, switches }: { board: Board; switches: Switches }) {
  const { t, f } = useI18n();
  const { data: price, loading, error } = usePrice(board, switches.fromToday);
  const tokens = price?.tokensPerRequest ?? 0;
  const facts = [
    switches.flips.length > 0 && messages.flipped(switches.flips.length),
    price && tokens >= 1 && messages.fewerTokens(f.count(tokens), f.percent(price.share)),
    tokens <= -1 && messages.moreTokens(f.count(-tokens)),
  ];
  return (
    <div role="status" className={cx("min-w-0 flex-1 basis-72 transition-opacity", loading && "opacity-80")}>
      {price && (
        <p className="flex flex-wrap items-center gap-2 font-semibold text-base">
          <MonthlySaving usd={price.monthly} /> <BasisBadge basis="simulated" />
        </p>
      )}
      <p className="text-muted text-xs">{facts.flatMap((fact) => (fact ? t(fact) : [])).join(" · ")}</p>
      {price?.notes.map(({ level, text }) => (
        <p
          key={text.en}
          title={t(text)}
          className={cx("mt-1 line-clamp-2 text-xs", level === "warning" ? "text-warn" : "text-muted max-sm:hidden")}
        >
          {t(text)}
        </p>
      ))}
      <ErrorNotice error={error} />
    </div>
  );
}

export function SavingBar({ board, switches }: { board: Board; switches: Switches }) {
  const { t } = useI18n();
  const [dialog, setDialog] = useState<"apply" | "save" | null>(null);
  const update = useAction(profiles.update);
  const { home, agent, agents, status } = board;
  const { profile, flips } = switches;
  const flipped = flips.length > 0;
  const close = () => setDialog(null);

  async function saveProfile(): Promise<boolean> {
    if (!profile || !flipped) return true;
    const saved = await update.run({ home, name: profile.name, scenario: { changes: [...profile.changes, ...flips] } });
    if (saved) discardFlips();
    return saved !== null;
  }

  return (
    <>
      {(flipped || (profile && (profile.name !== status.active || status.outdated))) && (
        <section
          aria-label={t(messages.runningSaving)}
          className="sticky bottom-3 z-20 flex flex-wrap items-center gap-x-6 gap-y-2 rounded-xl border bg-surface px-4 py-3 shadow-float sm:px-5"
        >
          <Price board={board} switches={switches} />
          <div className="flex flex-wrap items-center gap-2">
            {flipped && agents.length > 1 && (
              <Select
                label={t(messages.scope)}
                value={switches.scope}
                onChange={switches.setScope}
                options={[
                  { value: "all", label: t(messages.allAgents) },
                  { value: "agent", label: t(messages.onlyAgent(agent)) },
                ]}
              />
            )}
            {flipped && (
              <>
                <Button variant="ghost" onClick={discardFlips}>
                  {t(messages.discard)}
                </Button>
                <Button busy={update.pending} onClick={profile ? saveProfile : () => setDialog("save")}>
                  {t(profile ? messages.save : messages.saveAs)}
                </Button>
              </>
            )}
            <Button variant="primary" onClick={async () => (await saveProfile()) && setDialog("apply")}>
              {t(messages.review)}
            </Button>
          </div>
          <ErrorNotice error={update.error} />
        </section>
      )}
      {dialog === "apply" && (
        <ApplyDialog
          title={t(profile ? profileMessages.switchTo(profile.name) : messages.applySwitches)}
          api={profiles}
          input={profile ? { profile: profile.name } : { scenario: { changes: flips } }}
          home={home}
          onApplied={discardFlips}
          onClose={close}
        />
      )}
      {dialog === "save" && (
        <SaveProfileDialog scenario={{ changes: flips }} home={home} onSaved={discardFlips} onClose={close} />
      )}
    </>
  );
}
