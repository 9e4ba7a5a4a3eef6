import { setImmediate } from "node:timers/promises";
import type { Survey } from "../../findings/survey";
import { valueAt } from "../../openclaw/config/json";
import { memoize } from "../../openclaw/memoize";
import { ENTRY } from "../../plugin/install";
import { listFindings, setDismissed, surveyOf } from "../../profiles/savings";
import { compare, fullCost, monthFactorOf, requestTimesOf } from "../../replay/compare";
import type { History } from "../../replay/outcome";
import { type Plan, searchPlan } from "../../replay/plan";
import type { PlanLevel } from "../../replay/plan-options";
import { describeStep } from "../../replay/plan-wording";
import type { Filter } from "../../store/results";
import type { Context } from "../context";
import type { Api } from "../serve";
import { targetFor } from "./changes";

export interface PlanQuery {
  filter: Filter;
  level: PlanLevel;
  /** By default, only where the plugin is installed. */
  plugin?: boolean;
}

interface Search {
  plan: Promise<Plan>;
  progress: { share: number };
}

/** A history is replaced whenever the store changes, and its searches go with it. */
const searchesOf = memoize((_history: History) => new Map<string, Search>());

async function surveyFor({ home, agent, since, until }: Filter, context: Context) {
  const target = await targetFor(home, context);
  return { target, survey: await surveyOf(context.store, target, { agent, since, until }) };
}

function searchFor({ history, everything, config, agent }: Survey, level: PlanLevel, plugin: boolean): Search {
  const searches = searchesOf(history);
  const key = `${level} ${plugin}`;
  const progress = { share: 0 };
  const onProgress = (done: number, total: number) => {
    progress.share = done / total;
    return setImmediate();
  };
  const search = searches.get(key) ?? {
    plan: searchPlan(history, { level, config, agent, plugin, everything, onProgress }),
    progress,
  };
  searches.set(key, search);
  return search;
}

async function start({ filter, level, plugin }: PlanQuery, context: Context) {
  const { target, survey } = await surveyFor(filter, context);
  const installed = valueAt(survey.config, [...ENTRY, "enabled"]) === true;
  const included = survey.plugin && (plugin ?? installed);
  return { target, survey, included, search: searchFor(survey, level, included) };
}

export const savingsApi = {
  progress: async (query: PlanQuery, context) => (await start(query, context)).search.progress.share,

  /** `skipped` are the kinds of step that the user has unticked. */
  async plan({ skipped, ...query }: PlanQuery & { skipped: string[] }, context) {
    const { target, survey, included, search } = await start(query, context);
    const scenario: Plan["scenario"] = { changes: [] };
    let total = compare(survey.history, scenario);
    const jobNames = new Map(survey.setups.flatMap(({ cronJobs }) => cronJobs.map(({ id, name }) => [id, name])));
    const steps = [];
    for (const step of (await search.plan).steps) {
      const earlier = total.saving;
      const ticked = !skipped.includes(step.kind);
      if (ticked) {
        await setImmediate();
        scenario.changes.push(...step.changes);
        total = compare(survey.history, scenario);
      }
      const names = step.changes.flatMap((change) =>
        "job" in change ? (jobNames.get(change.job) ?? change.job) : "name" in change ? change.name : [],
      );
      steps.push({ kind: step.kind, ...describeStep(step), names, ticked, saving: total.saving - earlier });
    }
    return {
      home: target.id,
      query,
      steps,
      scenario,
      requests: total.before.requests,
      before: fullCost(total.before),
      after: fullCost(total.after),
      monthFactor: total.monthFactor,
      notes: total.notes,
      overflows: total.overflows.length,
      subscription: survey.setups.some(({ subscription }) => subscription),
      plugin: { possible: survey.plugin, included },
    };
  },

  async findings(filter: Filter, context) {
    const { target, survey } = await surveyFor(filter, context);
    const findings = await listFindings(context.store, target.id, survey);
    return {
      home: target.id,
      findings,
      monthFactor: monthFactorOf(survey.history),
      requests: requestTimesOf(survey.history).length,
    };
  },

  dismiss: async ({ home, id, dismissed }: { home: number; id: string; dismissed: boolean }, context) =>
    setDismissed(context.store, (await targetFor(home, context)).id, String(id), dismissed),
} satisfies Api;
