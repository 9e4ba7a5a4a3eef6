"use client";
import { useFilter, viewerZone } from "@/components/shell/filter";
import { FilterBar, NothingMatches } from "@/components/shell/filter-bar";
import { messages as shell } from "@/components/shell/messages";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { useI18n } from "@/components/ui/i18n";
import { Page } from "@/components/ui/page";
import { Stat, Stats } from "@/components/ui/stat";
import { Loaded } from "@/components/ui/states";
import { FIXED_KINDS } from "@/lib/ledger/explanation";
import { api, type Summary } from "./api";
import { BudgetStat } from "./budget-stat";
import { Caveats } from "./caveats";
import { DailySpend } from "./daily-spend";
import { DearestSessions } from "./dearest-sessions";
import { Headline } from "./headline";
import { messages } from "./messages";
import { PeriodTreemap } from "./period-treemap";
import { UnrecordedSpend } from "./unrecorded-spend";

export function OverviewPage() {
  const { t } = useI18n();
  const { filter } = useFilter();
  const summary = useQuery(api.summary, { filter, timeZone: viewerZone() });
  return (
    <Page title={t(shell.overview)} toolbar={<FilterBar />}>
      <NeedsData>
        <Loaded query={summary}>{(data) => <Sections summary={data} />}</Loaded>
      </NeedsData>
    </Page>
  );
}

function Sections({ summary }: { summary: Summary }) {
  const { report } = summary;
  if (report.requests === 0 && report.estimated.requests === 0) return <NothingMatches />;
  return (
    <>
      <Headline summary={summary} />
      <Caveats summary={summary} />
      <Figures summary={summary} />
      {report.usd > 0 && <DailySpend summary={summary} />}
      {report.requests > 0 && <PeriodTreemap report={report} />}
      <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[3fr_2fr]">
        <DearestSessions sessions={summary.dearest} />
        <UnrecordedSpend report={report} />
      </div>
    </>
  );
}

function Figures({ summary }: { summary: Summary }) {
  const { t, f } = useI18n();
  const { report, fixedTokensPerRequest, cacheHitRate } = summary;
  const fixedUsd = report.sources.reduce((sum, { kind, usd }) => sum + (FIXED_KINDS.includes(kind) ? usd : 0), 0);
  return (
    <Stats>
      <Stat
        label={t(messages.spent)}
        basis="recorded"
        value={f.money(report.usd)}
        hint={t(messages.requestsInSessions(report.requests, report.sessions, f))}
      />
      <Stat
        label={t(messages.beforeAWord)}
        basis="estimated"
        value={f.tokens(fixedTokensPerRequest)}
        hint={t(messages.beforeAWordHint(f.money(fixedUsd)))}
      />
      <Stat
        label={t(messages.hitRate)}
        basis="recorded"
        value={f.percent(cacheHitRate)}
        hint={t(messages.hitRateHint)}
      />
      <BudgetStat month={summary.month} budget={summary.budget} />
    </Stats>
  );
}
