"use client";
import { useMemo } from "react";
import { useFilteredHref } from "@/components/shell/filter";
import { sourceTiles } from "@/components/treemap/source-tiles";
import { MeasureSwitch, Treemap, useMeasure } from "@/components/treemap/treemap";
import { BasisBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import type { Report } from "@/lib/store/results";
import { messages } from "./messages";

export function PeriodTreemap({ report }: { report: Report }) {
  const { t } = useI18n();
  const hrefTo = useFilteredHref();
  const [measure] = useMeasure(report.usd);
  const root = useMemo(() => {
    const link = (params: Record<string, string>) => ({
      link: { href: hrefTo("/sessions", params), label: t(messages.seeSessions) },
    });
    return sourceTiles(report.sources, t, {
      ofKind: (kind) => link({ kind }),
      ofSource: ({ kind, name }) => link({ kind, name }),
    });
  }, [report, t, hrefTo]);
  const title = (
    <>
      {t(messages.whereItWent)}
      <BasisBadge basis="estimated" />
    </>
  );
  return (
    <Card flush title={title} description={t(messages.splitIsEstimated)} actions={<MeasureSwitch usd={report.usd} />}>
      <Treemap root={root} measure={measure} />
    </Card>
  );
}
