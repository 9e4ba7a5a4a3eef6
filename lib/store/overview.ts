// Where the money went over a period: by day, source, model, agent and trigger.
import { SOURCE_KINDS } from "../ledger/explanation";
import { promptTokens, TRIGGERS } from "../ledger/facts";
import { dayNumber } from "../openclaw/local-time";
import { dayFromNumber, startOfDay } from "./days";
import { queryReport } from "./report";
import { selectedSetups } from "./report-notes";
import type { Day, Filter, ModelSpend, Overview, Stacking } from "./results";
import { eachSlot, PRICE_ORIGINS, SLOT } from "./rollup";
import { cronJobOf, filterKey, type Selection, select } from "./selection";
import { cached, type Store } from "./store";
import { summariesOf } from "./summaries";

const DEAREST_SESSIONS = 8;
/** A day is unusual at this many times the median day with any spend, and at least a dollar more. */
const UNUSUAL_FACTOR = 3;
const UNUSUAL_MARGIN_USD = 1;
const DAYS_FOR_A_MEDIAN = 5;
/** A longer gap comes from a wrong clock, and is not filled with empty days. */
const LONGEST_GAP_DAYS = 400;

type Stacks = Record<Stacking, Map<string, number>>;

interface DaySums {
  requests: number;
  usd: number;
  estimatedUsd: number;
  stacks: Stacks;
}

const mapStacks = <T>(make: (stacking: Stacking) => T): Record<Stacking, T> => ({
  source: make("source"),
  model: make("model"),
  agent: make("agent"),
  trigger: make("trigger"),
});

const emptyDay = (): DaySums => ({ requests: 0, usd: 0, estimatedUsd: 0, stacks: mapStacks(() => new Map()) });

function add(stack: Map<string, number>, key: string, usd: number): void {
  if (usd > 0) stack.set(key, (stack.get(key) ?? 0) + usd);
}

function sumDays({ sessions, nameOf }: Selection, timeZone: string): Map<number, DaySums> {
  const days = new Map<number, DaySums>();
  for (const { row, rollup } of sessions) {
    const job = cronJobOf(row);
    eachSlot(rollup, (get) => {
      const number = dayNumber(get(SLOT.start), timeZone);
      const day = days.get(number) ?? emptyDay();
      days.set(number, day);
      const usd = get(SLOT.usd);
      if (get(SLOT.basis) < 0) {
        day.estimatedUsd += usd;
        return;
      }
      const trigger = TRIGGERS[get(SLOT.trigger)] ?? "chat";
      day.requests += get(SLOT.requests);
      day.usd += usd;
      add(day.stacks.model, nameOf(get(SLOT.model)), usd);
      add(day.stacks.agent, row.agent, usd);
      add(day.stacks.trigger, trigger === "cron" && job ? `cron:${job}` : trigger, usd);
      SOURCE_KINDS.forEach((kind, index) => {
        add(day.stacks.source, kind, get(SLOT.usdByKind + index));
      });
    });
  }
  return days;
}

function listDays(sums: Map<number, DaySums>, timeZone: string): Day[] {
  const spends = [...sums.values()]
    .map((day) => day.usd)
    .filter((usd) => usd > 0)
    .sort((a, b) => a - b);
  const median = spends.length >= DAYS_FOR_A_MEDIAN ? spends[spends.length >> 1] : undefined;
  const unusualFrom = median
    ? Math.max(median * UNUSUAL_FACTOR, median + UNUSUAL_MARGIN_USD)
    : Number.POSITIVE_INFINITY;
  const withCalls = [...sums.keys()].sort((a, b) => a - b);
  const numbers = withCalls.flatMap((number, index) => {
    const gap = (withCalls[index + 1] ?? number + 1) - number;
    return Array.from({ length: gap > LONGEST_GAP_DAYS ? 1 : gap }, (_, offset) => number + offset);
  });
  return numbers.map((number) => {
    const { stacks, ...day } = sums.get(number) ?? emptyDay();
    return {
      day: dayFromNumber(number),
      since: startOfDay(dayFromNumber(number), timeZone),
      until: startOfDay(dayFromNumber(number + 1), timeZone),
      ...day,
      unusual: day.usd >= unusualFrom,
      stacks: mapStacks((stacking) => Object.fromEntries(stacks[stacking])),
    };
  });
}

function wholePeriod(days: Day[], stacking: Stacking): Overview["stacks"][Stacking] {
  const sums = new Map<string, number>();
  for (const day of days) for (const [key, usd] of Object.entries(day.stacks[stacking])) add(sums, key, usd);
  return [...sums].map(([key, usd]) => ({ key, usd })).sort((a, b) => b.usd - a.usd);
}

function sumModels({ sessions, nameOf }: Selection): { models: ModelSpend[]; fixedTokens: number } {
  const models = new Map<number, ModelSpend>();
  let fixedTokens = 0;
  for (const { rollup } of sessions) {
    eachSlot(rollup, (get) => {
      const origin = PRICE_ORIGINS[get(SLOT.basis)];
      if (!origin) return;
      const hash = get(SLOT.model);
      const model = models.get(hash) ?? { model: nameOf(hash), requests: 0, tokens: 0, usd: 0, origins: {} };
      models.set(hash, model);
      model.requests += get(SLOT.requests);
      model.tokens += get(SLOT.input) + get(SLOT.output) + get(SLOT.cacheRead) + get(SLOT.cacheWrite);
      model.usd += get(SLOT.usd);
      model.origins[origin] = (model.origins[origin] ?? 0) + get(SLOT.requests);
      fixedTokens += get(SLOT.fixedTokens);
    });
  }
  return { models: [...models.values()].sort((a, b) => b.usd - a.usd || b.tokens - a.tokens), fixedTokens };
}

async function buildOverview(store: Store, filter: Filter, timeZone: string): Promise<Overview> {
  const selection = await select(store, filter);
  const report = await queryReport(store, filter);
  const setups = [...(await selectedSetups(store, selection)).values()];
  const days = listDays(sumDays(selection, timeZone), timeZone);
  const { models, fixedTokens } = sumModels(selection);
  const jobs = [
    ...selection.sessions.map(({ row }) => ({ id: cronJobOf(row), name: row.facts?.cronName || row.entry.label })),
    ...setups.flatMap((setup) => setup.cronJobs),
  ];
  return {
    report,
    days,
    stacks: mapStacks((stacking) => wholePeriod(days, stacking)),
    cronJobs: Object.fromEntries(jobs.filter((job) => job.id && job.name).map((job) => [job.id, job.name])),
    fixedTokensPerRequest: fixedTokens / (report.requests || 1),
    cacheHitRate: report.tokens.cacheRead / (promptTokens(report.tokens) || 1),
    dearest: (await summariesOf(store, filter))
      .toSorted((a, b) => b.usd - a.usd || b.requests - a.requests)
      .slice(0, DEAREST_SESSIONS),
    models,
    subscription: setups.some((setup) => setup.subscription),
  };
}

export const queryOverview = (store: Store, filter: Filter, timeZone: string): Promise<Overview> =>
  cached(store, `overview ${timeZone} ${filterKey(filter)}`, () => buildOverview(store, filter, timeZone));
