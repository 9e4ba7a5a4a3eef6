"use client";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useCallback, useMemo } from "react";
import { useFilteredHref } from "@/components/shell/filter";
import { messages as shell } from "@/components/shell/messages";
import { Card } from "@/components/ui/card";
import { ExportButtons } from "@/components/ui/export-buttons";
import { useI18n } from "@/components/ui/i18n";
import { Segmented } from "@/components/ui/segmented";
import { MarkLegend, StackedChart } from "@/components/ui/stacked-chart";
import { Swatch } from "@/components/ui/swatch";
import { useUrlChoice } from "@/components/ui/url-state";
import type { Summary } from "./api";
import { daySeries, withOthersMerged } from "./day-series";
import { messages } from "./messages";

const STACKINGS = ["source", "model", "agent", "trigger"] as const;

export function DailySpend({ summary }: { summary: Summary }) {
  const { t, f } = useI18n();
  const router = useRouter();
  const hrefTo = useFilteredHref();
  const [stacking, setStacking] = useUrlChoice("stack", STACKINGS);
  const { days } = summary;
  const everySeries = useMemo(() => daySeries(summary, stacking, t), [summary, stacking, t]);
  const series = useMemo(() => withOthersMerged(everySeries, stacking, t(messages.others)), [everySeries, stacking, t]);
  const marks = useMemo(() => {
    const indexes = days.flatMap(({ unusual }, index) => (unusual ? [index] : []));
    return indexes.length > 0 ? [{ symbol: "▲", label: t(messages.unusual), color: "var(--color-bad)", indexes }] : [];
  }, [days, t]);
  const dayAt = useCallback((index: number) => f.day(days[index]?.day ?? ""), [days, f]);

  function notesOf(index: number) {
    const { unusual, estimatedUsd = 0 } = days[index] ?? {};
    return [unusual && messages.unusual, estimatedUsd > 0 && messages.plusEstimated(f.money(estimatedUsd))].flatMap(
      (note) => (note ? [t(note)] : []),
    );
  }

  function openDay(index: number) {
    const day = days[index]?.day ?? null;
    router.push(hrefTo("/sessions", { range: "custom", from: day, to: day }));
  }

  const rows = () =>
    days.flatMap(({ day }, index) =>
      everySeries.flatMap(({ label, values }) =>
        values[index] ? [{ day, [stacking]: label, usd: values[index] }] : [],
      ),
    );
  const options = STACKINGS.map((value) => ({ value, label: t(value === "source" ? messages.source : shell[value]) }));
  const actions = (
    <>
      <ExportButtons name="days" rows={rows} />
      <Segmented label={t(messages.stackBy)} value={stacking} options={options} onChange={setStacking} />
    </>
  );

  return (
    <Card title={t(messages.perDay)} actions={actions}>
      <StackedChart
        label={t(messages.perDayLabel)}
        count={days.length}
        {...{ series, marks, notesOf }}
        formatIndex={dayAt}
        titleOf={dayAt}
        formatAxis={f.shortMoney}
        formatValue={f.money}
        onPick={openDay}
      />
      <ul className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {series.map(({ key, label, color, usd, params }) => (
          <li key={key} className="max-w-full">
            <Link
              href={hrefTo("/sessions", params)}
              prefetch={false}
              className="flex min-h-6 items-center gap-1.5 hover:underline"
            >
              <Swatch color={color}>{label}</Swatch>
              <span className="text-muted tabular-nums">{f.money(usd)}</span>
            </Link>
          </li>
        ))}
        <MarkLegend marks={marks} />
      </ul>
    </Card>
  );
}
