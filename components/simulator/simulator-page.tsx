"use client";
import { Bookmark, Check, Link2, X } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { SaveProfileDialog } from "@/components/profiles/save-profile-dialog";
import { useFilter } from "@/components/shell/filter";
import { FilterBar, NothingMatches } from "@/components/shell/filter-bar";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { Conclusion, Page } from "@/components/ui/page";
import { Loaded, Skeleton } from "@/components/ui/states";
import { useUrlParam } from "@/components/ui/url-state";
import type { Scenario } from "@/lib/openclaw/scenario";
import type { Filter } from "@/lib/store/results";
import { api, type Controls } from "./api";
import { TimeChart, Unseen, Waterfall } from "./charts";
import { ControlPanel } from "./control-panel";
import { messages } from "./messages";
import { Figures, Remarks, verdictOf } from "./outcome";
import { SavedScenarios, SaveScenarioDialog } from "./saved-scenarios";
import { packScenario, SCENARIO_PARAM, scopedTo, unpackScenario } from "./scenario-link";
import { SideBySide } from "./side-by-side";

/** The charts take the server longer than the totals, so they wait until a slider has come to rest. */
const SETTLE_MS = 200;

export function SimulatorPage() {
  const { t } = useI18n();
  const [session, setSession] = useUrlParam("session");
  const shared = useFilter().filter;
  const filter = session ? { sessions: [Number(session)] } : shared;
  const oneSession = (
    <Button icon={X} onClick={() => setSession("")}>
      {t(messages.oneSession)}
    </Button>
  );
  return (
    <Page title={t(messages.title)} toolbar={session ? oneSession : <FilterBar />}>
      <NeedsData>
        <Simulator filter={filter} />
      </NeedsData>
    </Page>
  );
}

function Simulator({ filter }: { filter: Filter }) {
  const controls = useQuery(api.controls, { filter });
  return (
    <Loaded query={controls}>
      {(data) => (data ? <Workbench filter={filter} controls={data} /> : <NothingMatches />)}
    </Loaded>
  );
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function Workbench({ filter, controls }: { filter: Filter; controls: Controls }) {
  const { t, f } = useI18n();
  const [packed, setPacked] = useUrlParam(SCENARIO_PARAM);
  const unpacked = useMemo(() => unpackScenario(packed), [packed]);
  const edited = unpacked ?? { changes: [] };
  const scenario = scopedTo(filter.agent, edited);
  const isEmpty = scenario.changes.length === 0;
  const setScenario = (next: Scenario) => setPacked(packScenario(next));
  const totals = useQuery(api.compare, { filter, scenario });
  const question = JSON.stringify({ filter, scenario });
  const settled = useSettled(question);
  const detail = useQuery(api.detail, totals.data && JSON.parse(settled));
  const { data: charts } = detail;
  // The answer for no change at all must not pass for the verdict on the first one.
  const verdict = totals.loading && !isEmpty && totals.data?.saving === 0 ? undefined : totals.data;

  return (
    <>
      <Conclusion
        detail={t(isEmpty ? messages.invitation : messages.assumption)}
        actions={!isEmpty && <Actions scenario={scenario} home={controls.home} />}
      >
        <span aria-live="polite">{t(verdict ? verdictOf(verdict, isEmpty, f) : messages.replaying)}</span>
      </Conclusion>
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[20rem_minmax(0,1fr)]">
        <ControlPanel controls={controls} scenario={edited} onChange={setScenario} />
        <div className="flex min-w-0 flex-col gap-5">
          <ErrorNotice error={unpacked ? (totals.error ?? detail.error) : messages.badLink} />
          {totals.data ? <Figures comparison={totals.data} /> : <Skeleton className="h-28" />}
          {totals.data && <Remarks comparison={totals.data} />}
          {charts ? (
            <div
              aria-busy={detail.loading || settled !== question}
              className="flex flex-col gap-5 transition-opacity aria-busy:opacity-60"
            >
              {charts.waterfall.length > 0 && <Waterfall detail={charts} />}
              <div className="grid grid-cols-1 gap-5 xl:grid-cols-2">
                <TimeChart timeline={charts.timeline} of="Usd" />
                <TimeChart timeline={charts.timeline} of="Tokens" />
              </div>
              <SideBySide sources={charts.sources} />
              {charts.waterfall.length > 0 && <Unseen unseen={charts.unseen} />}
            </div>
          ) : (
            <Skeleton className="h-96" />
          )}
          {charts && <SavedScenarios filter={filter} onOpen={setScenario} />}
        </div>
      </div>
    </>
  );
}

function Actions({ scenario, home }: { scenario: Scenario; home: number | undefined }) {
  const { t } = useI18n();
  const [dialog, setDialog] = useState<"scenario" | "profile" | null>(null);
  const [copied, setCopied] = useState("");
  const packed = packScenario(scenario);
  const close = () => setDialog(null);
  return (
    <>
      <Button
        icon={copied === packed ? Check : Link2}
        onClick={() => navigator.clipboard.writeText(location.href).then(() => setCopied(packed))}
      >
        {t(copied === packed ? messages.copied : messages.copyLink)}
      </Button>
      <Button icon={Bookmark} onClick={() => setDialog("scenario")}>
        {t(messages.saveScenario)}
      </Button>
      <Button variant="primary" onClick={() => setDialog("profile")}>
        {t(messages.makeProfile)}
      </Button>
      {dialog === "scenario" && <SaveScenarioDialog scenario={scenario} onClose={close} />}
      {dialog === "profile" && <SaveProfileDialog scenario={scenario} home={home} onClose={close} />}
    </>
  );
}
