"use client";
import { useQuery } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import type { TriggerOutcome } from "@/lib/profiles/board/outcome";
import { TRIGGER_LABELS } from "@/lib/text/labels";
import { api } from "./api";
import { messages } from "./messages";

const FIGURES = ["fixedTokens", "promptTokens", "usd"] as const;
const STATES = ["before", "predicted", "measured"] as const;

/** "Did it work?" */
export function OutcomeCard({ home }: { home: number }) {
  const { t, f } = useI18n();
  const { data: outcome, error } = useQuery(api.outcome, home);
  if (!outcome?.triggers.length) return <ErrorNotice error={error} />;
  const time = f.dateTime(outcome.time);
  const description = outcome.profile ? messages.sinceSwitch(outcome.profile, time) : messages.sinceChange(time);
  return (
    <Card title={t(messages.didItWork)} description={t(description)}>
      <div className="grid gap-x-10 gap-y-5 xl:grid-cols-2">
        {outcome.triggers.map((each) => (
          <TriggerTable key={each.trigger} outcome={each} needed={outcome.enoughRequests} />
        ))}
      </div>
    </Card>
  );
}

function TriggerTable({ outcome, needed }: { outcome: TriggerOutcome; needed: number }) {
  const { t, f } = useI18n();
  const { trigger, measured, requestsSince } = outcome;
  const shown = (figure: (typeof FIGURES)[number], value?: number) =>
    value === undefined ? "–" : (figure === "usd" ? f.money : f.count)(value);
  return (
    <table className="w-full tabular-nums">
      <caption className="text-left font-medium">
        <span className="mr-2">{t(TRIGGER_LABELS[trigger])}</span>
        <Badge>
          {t(measured ? messages.requestsSince(f.count(requestsSince)) : messages.tooEarly(requestsSince, needed))}
        </Badge>
      </caption>
      <thead>
        <tr className="text-muted text-xs">
          <td />
          {STATES.map((state) => (
            <th key={state} scope="col" className="w-1/5 py-1.5 text-right font-medium">
              {t(messages[state])}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {FIGURES.map((figure) => (
          <tr key={figure} className="border-t">
            <th scope="row" className="py-1.5 text-left font-normal text-muted">
              {t(messages[figure])}
            </th>
            {STATES.map((state) => (
              <td key={state} className="text-right last:font-semibold">
                {shown(figure, outcome[state]?.[figure])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
