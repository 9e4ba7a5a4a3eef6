"use client";
import { useMemo } from "react";
import { MeasureSwitch, useMeasure } from "@/components/treemap/treemap";
import { Card } from "@/components/ui/card";
import { KIND_COLORS } from "@/components/ui/colors";
import { useI18n } from "@/components/ui/i18n";
import { MarkLegend, StackedChart } from "@/components/ui/stacked-chart";
import { Swatch } from "@/components/ui/swatch";
import { KIND_LABELS } from "@/lib/text/labels";
import type { Session } from "./api";
import { messages } from "./messages";
import { requestNotes, useRequest } from "./picked-request";

const requestNumber = (index: number) => `#${index + 1}`;

export function RequestTimeline({ session: { summary, timeline } }: { session: Session }) {
  const i18n = useI18n();
  const { t, f } = i18n;
  const count = timeline.times.length;
  const [measure] = useMeasure(summary.usd);
  const [request, setRequest] = useRequest(count);
  const series = useMemo(
    () =>
      timeline.kinds.map((column) => ({
        key: column.kind,
        label: t(KIND_LABELS[column.kind]),
        color: KIND_COLORS[column.kind],
        values: column[measure],
      })),
    [timeline, measure, t],
  );
  const marks = useMemo(
    () =>
      [
        { symbol: "◆", label: t(messages.modelSwitch), color: "var(--color-accent)", indexes: timeline.modelSwitches },
        { symbol: "▼", label: t(messages.compaction), color: "var(--color-ink)", indexes: timeline.compactions },
        {
          symbol: "●",
          label: t(messages.cacheMiss),
          color: "var(--color-bad)",
          indexes: timeline.misses.map((miss) => miss.request),
        },
      ].filter(({ indexes }) => indexes.length > 0),
    [timeline, t],
  );
  return (
    <Card
      title={t(messages.timeline)}
      description={t(messages.timelineHint)}
      actions={<MeasureSwitch usd={summary.usd} />}
    >
      <StackedChart
        label={t(messages.timelineLabel)}
        {...{ count, series, marks }}
        formatIndex={requestNumber}
        formatAxis={measure === "usd" ? f.shortMoney : f.tokens}
        formatValue={measure === "usd" ? f.money : f.count}
        titleOf={(index) => t(messages.request(f.count(index + 1)))}
        notesOf={(index) => requestNotes(timeline, index, i18n)}
        picked={request}
        onPick={(index) => setRequest(index === request ? undefined : index)}
      />
      <ul className="mt-3 flex flex-wrap gap-x-4 gap-y-1.5 text-xs">
        {series.map(({ key, label, color }) => (
          <li key={key}>
            <Swatch color={color}>{label}</Swatch>
          </li>
        ))}
        <MarkLegend marks={marks} />
      </ul>
    </Card>
  );
}
