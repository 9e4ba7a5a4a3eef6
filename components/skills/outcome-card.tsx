"use client";
import { useQuery } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { useUrlParam } from "@/components/ui/url-state";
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
  const [chosen, choose] = useUrlParam("runs");
  const shown = outcome?.triggers.find(({ trigger }) => trigger === chosen) ?? outcome?.triggers[0];
  if (!outcome || !shown) return <ErrorNotice error={error} />;
  const options = outcome.triggers.map(({ trigger }) => ({ value: trigger, label: t(TRIGGER_LABELS[trigger]) }));
  const picker = <Segmented label={t(messages.trigger)} value={shown.trigger} options={options} onChange={choose} />;
  const time = f.dateTime(outcome.time);
  const description = outcome.profile ? messages.sinceSwitch(outcome.profile, time) : messages.sinceChange(time);
  return (
    <Card title={t(messages.didItWork)} description={t(description)} actions={picker}>
      <TriggerTable outcome={shown} needed={outcome.enoughRequests} />
    </Card>
  );
}

function TriggerTable({ outcome, needed }: { outcome: TriggerOutcome; needed: number }) {
  const { t, f } = useI18n();
  const { measured, requestsSince } = outcome;
  const shown = (figure: (typeof FIGURES)[number], value?: number) =>
    value === undefined ? "–" : figure === "usd" ? f.money(value * 100) : f.count(value);
  return (
    <table className="w-full tabular-nums">
      <caption className="text-left">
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
