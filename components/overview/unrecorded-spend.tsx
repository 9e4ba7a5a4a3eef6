"use client";
import { BasisBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import type { Report } from "@/lib/store/results";
import { ESTIMATE_LABELS } from "@/lib/text/labels";
import { messages } from "./messages";

/** Calls that OpenClaw makes without writing down their usage, and what cannot be known at all. */
export function UnrecordedSpend({ report: { estimated, notes } }: { report: Report }) {
  const { t, f } = useI18n();
  const title = (
    <>
      {t(messages.notInTotals)}
      <BasisBadge basis="estimated" />
    </>
  );
  return (
    <Card
      title={title}
      description={t(estimated.requests > 0 ? messages.tracesFound(f.money(estimated.usd)) : messages.noTraces)}
    >
      <dl className="mb-3 divide-y border-y empty:hidden">
        {estimated.byReason.map(({ reason, requests, usd }) => (
          <div key={reason} className="flex items-baseline gap-3 py-2.5">
            <dt className="grow">{t(ESTIMATE_LABELS[reason])}</dt>
            <dd className="shrink-0 text-muted text-xs">{t(messages.calls(requests, f))}</dd>
            <dd className="min-w-16 text-right font-medium tabular-nums">{f.money(usd)}</dd>
          </div>
        ))}
      </dl>
      <ul className="flex flex-col gap-2 text-muted text-xs leading-relaxed wrap-anywhere">
        {notes.map((note) => (
          <li key={note.en}>{t(note)}</li>
        ))}
      </ul>
    </Card>
  );
}
