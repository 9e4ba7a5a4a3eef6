// Prices a scenario: the history under today's setup against the history under the changed one.
import { isCounted } from "../ledger/facts";
import { memoize } from "../openclaw/memoize";
import type { Scenario } from "../openclaw/scenario";
import { type AgentHistory, agentsOf } from "./agents";
import { notesOn } from "./notes";
import type { Comparison, History, RequestFilter, StateTotals } from "./outcome";
import { emptyReplay, isChosen, type Replayed, replayAgent } from "./replay";
import { applyScenario, changesFor } from "./state";

const DAY = 86_400_000;
/** Replays kept for each agent, so that a slider moved back, or a change for another agent, costs nothing. */
const REMEMBERED_REPLAYS = 300;

const remembered = memoize((_agent: AgentHistory) => new Map<string, Replayed>());

/** One agent under a scenario. An agent belongs to one history, so it is always asked with the same filter. */
export function replayUnder(agent: AgentHistory, scenario: Scenario, filter: RequestFilter): Replayed {
  const known = remembered(agent);
  const key = JSON.stringify(changesFor(agent.current.agent, scenario));
  let replayed = known.get(key);
  if (!replayed) {
    replayed = emptyReplay();
    replayAgent(replayed, agent, applyScenario(agent.current, scenario), filter);
    if (known.size >= REMEMBERED_REPLAYS) known.clear();
    known.set(key, replayed);
  }
  return replayed;
}

export function replayHistory(history: History, scenario: Scenario): Replayed {
  const total = emptyReplay();
  for (const agent of agentsOf(history)) {
    const { requests, tokens, usd, estimated, overflows, unpriced } = replayUnder(agent, scenario, history.filter);
    total.requests += requests;
    total.usd += usd;
    for (const bucket of ["input", "output", "cacheRead", "cacheWrite"] as const)
      total.tokens[bucket] += tokens[bucket];
    total.estimated.requests += estimated.requests;
    total.estimated.usd += estimated.usd;
    total.overflows.push(...overflows);
    for (const model of unpriced) total.unpriced.add(model);
  }
  return total;
}

/** Recorded and estimated dollars together. */
export const fullCost = ({ usd, estimated }: StateTotals): number => usd + estimated.usd;

function shown({ requests, tokens, usd, estimated }: Replayed): StateTotals {
  const { input, output, cacheRead, cacheWrite } = tokens;
  const whole = {
    input: Math.round(input),
    output: Math.round(output),
    cacheRead: Math.round(cacheRead),
    cacheWrite: Math.round(cacheWrite),
  };
  return { requests, tokens: whole, usd, estimated };
}

/** The times of the requests that are added up, in order. */
export const requestTimesOf = memoize((history: History): Float64Array => {
  const times: number[] = [];
  for (const { sessions } of agentsOf(history)) {
    for (const { steps } of sessions) {
      for (const { call, time, frame, trigger } of steps)
        if (isCounted(call) && isChosen(history.filter, time, frame.model, trigger)) times.push(time);
    }
  }
  return Float64Array.from(times).sort();
});

/** Less than a day of history counts as one day's use. */
export function monthFactorOf(history: History): number {
  const times = requestTimesOf(history);
  return (30 * DAY) / Math.max(DAY, (times.at(-1) ?? 0) - (times[0] ?? 0));
}

export function compare(history: History, scenario: Scenario): Comparison {
  const before = replayHistory(history, { changes: [] });
  const after = replayHistory(history, scenario);
  const saving = fullCost(before) - fullCost(after);
  const changes = agentsOf(history).map((agent) => ({ agent, state: applyScenario(agent.current, scenario) }));
  const known = new Set(before.overflows.map(({ session, time }) => `${session} ${time}`));
  return {
    before: shown(before),
    after: shown(after),
    saving,
    monthFactor: monthFactorOf(history),
    notes: notesOn(before, after, saving, changes),
    overflows: after.overflows.filter(({ session, time }) => !known.has(`${session} ${time}`)),
  };
}
