"use client";
import { NothingMatches } from "@/components/shell/filter-bar";
import { useQuery } from "@/components/shell/use-query";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { Conclusion } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { Loaded, Skeleton } from "@/components/ui/states";
import { Switch } from "@/components/ui/switch";
import { setUrlParams, useUrlChoice, useUrlParam } from "@/components/ui/url-state";
import type { PlanLevel } from "@/lib/replay/plan-options";
import type { Filter } from "@/lib/store/results";
import { type PlanView, savings } from "./api";
import { ApplyPlan } from "./apply-plan";
import { LEVELS, messages } from "./messages";
import { PlanBars, PlanNotes, PlanSteps } from "./plan-steps";
import { SearchProgress } from "./search-progress";

const MONTH_MS = 30 * 86_400_000;

function PlanConclusion({ plan, stale }: { plan: PlanView; stale: boolean }) {
  const { t, f } = useI18n();
  const { steps, requests, monthFactor, subscription } = plan;
  if (plan.before === 0) {
    const link = <ButtonLink href="/sources">{t(messages.setPrices)}</ButtonLink>;
    return <Conclusion actions={link}>{t(messages.unpriced)}</Conclusion>;
  }
  const [before, after] = [f.money(plan.before * monthFactor), f.money(plan.after * monthFactor)];
  const ticked = steps.filter((step) => step.ticked).length;
  const none = steps.length === 0 ? messages.nothingToCut(before) : messages.savesNothing(before);
  const detail = [messages.method(requests, f.duration(MONTH_MS / monthFactor))];
  if (subscription) detail.push(messages.subscription);
  return (
    <Conclusion detail={detail.map(t).join(" ")} actions={<ApplyPlan plan={plan} stale={stale} />}>
      {t(plan.after < plan.before ? messages.saves(ticked, before, after) : none)}
    </Conclusion>
  );
}

export function PlanSection({ filter }: { filter: Filter }) {
  const { t } = useI18n();
  const [level, setLevel] = useUrlChoice<PlanLevel>("level", ["balanced", "careful", "deepest"]);
  const [pluginChoice, setPluginChoice] = useUrlParam("plugin");
  const skipped = useUrlParam("skip")[0].split(",").filter(Boolean);
  const search = { filter, level, plugin: pluginChoice ? pluginChoice === "on" : undefined };
  const query = useQuery(savings.plan, { ...search, skipped });
  const levels = (Object.keys(LEVELS) as PlanLevel[]).map((value) => ({ value, label: t(LEVELS[value].name) }));
  const progress = <SearchProgress query={search} />;
  const firstSearch = (
    <>
      <Skeleton className="my-1 h-14 max-w-2xl" />
      <Card title={t(messages.plan)}>{progress}</Card>
    </>
  );

  function view(plan: PlanView) {
    if (plan.requests === 0) return <NothingMatches />;
    const searching = JSON.stringify(plan.query) !== JSON.stringify(search);
    return (
      <>
        <PlanConclusion plan={plan} stale={query.loading} />
        <Card
          title={t(messages.plan)}
          description={t(LEVELS[level].means)}
          actions={<Segmented label={t(messages.level)} value={level} options={levels} onChange={setLevel} />}
        >
          <div aria-busy={query.loading} className="flex flex-col gap-5">
            {searching && progress}
            {!searching && plan.steps.length > 0 && (
              <>
                <PlanBars plan={plan} />
                <PlanSteps plan={plan} skipped={skipped} onSkip={(kinds) => setUrlParams({ skip: kinds.join(",") })} />
                <PlanNotes plan={plan} />
              </>
            )}
            {plan.plugin.possible && level !== "careful" && (
              <div className="flex items-center gap-2.5">
                <Switch
                  label={t(messages.plugin)}
                  checked={search.plugin ?? plan.plugin.included}
                  onChange={(on) => setPluginChoice(on ? "on" : "off")}
                />
                {t(messages.plugin)}
              </div>
            )}
          </div>
        </Card>
      </>
    );
  }
  return (
    <Loaded query={query} fallback={firstSearch}>
      {view}
    </Loaded>
  );
}
