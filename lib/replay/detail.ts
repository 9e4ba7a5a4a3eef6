// What the simulator's charts need beyond the totals: sources, a timeline, each lever's share, and what goes unseen.
import { Accounts, totalOnly } from "../ledger/accounts";
import { Attribution } from "../ledger/attribute";
import type { SourceTotal } from "../ledger/explanation";
import { promptTokens } from "../ledger/facts";
import { memoize } from "../openclaw/memoize";
import type { Change, Scenario } from "../openclaw/scenario";
import { agentsOf } from "./agents";
import { countBelow } from "./cache";
import { compare, fullCost, replayHistory, requestTimesOf } from "./compare";
import type { Comparison, ComparisonDetail, History, Lever } from "./outcome";
import { emptyReplay, replayAgent } from "./replay";
import { applyScenario } from "./state";
import { Sightings, unseenIn } from "./unseen";

const TIMELINE_POINTS = 240;

interface Trace {
  sources: SourceTotal[];
  /** For each point of the timeline: the dollars since the one before, and the largest prompt. */
  usd: Float64Array;
  tokens: Float64Array;
  sightings: Sightings;
}

/** Evenly spaced by requests, so that a burst after a quiet week keeps its detail. */
const timelineOf = memoize((history: History): number[] => {
  const times = requestTimesOf(history);
  const points = Math.min(TIMELINE_POINTS, times.length);
  return [
    ...new Set(
      Array.from({ length: points }, (_, at) => times[Math.ceil(((at + 1) * times.length) / points) - 1] ?? 0),
    ),
  ];
});

function trace(history: History, scenario: Scenario): Trace {
  const points = timelineOf(history);
  const result: Trace = {
    sources: [],
    usd: new Float64Array(points.length),
    tokens: new Float64Array(points.length),
    sightings: new Sightings(),
  };
  const accounts = new Accounts(false);
  for (const agent of agentsOf(history)) {
    replayAgent(emptyReplay(), agent, applyScenario(agent.current, scenario), history.filter, ({ session }) => {
      const attribution = new Attribution(accounts);
      const sighting = result.sightings.follow(session);
      return {
        span(slot, end) {
          attribution.span(slot, end);
          sighting.span(slot, end);
        },
        request(step, charge, usd, window) {
          attribution.request(charge, window);
          sighting.request(step);
          if (!charge) return;
          const at = Math.min(points.length - 1, countBelow(points, step.time));
          result.usd[at] = (result.usd[at] ?? 0) + usd;
          result.tokens[at] = Math.max(result.tokens[at] ?? 0, charge.summed ? 0 : promptTokens(charge.usage));
        },
      };
    });
  }
  result.sources = accounts.close().map(totalOnly);
  return result;
}

const traceOfToday = memoize((history: History) => trace(history, { changes: [] }));

const LEVER_OF = {
  skill: "skills",
  "mcp-server": "mcp",
  "mcp-tool": "mcp",
  "mcp-include": "mcp",
  "model-cache": "cacheRetention",
  tool: "tools",
  "cron-model": "cron-models",
  "bootstrap-file": "bootstrap-files",
} as const;

/** The scenario's changes by lever, in the order in which each lever first appears. */
function byLever({ changes }: Scenario): Map<Lever, Change[]> {
  const levers = new Map<Lever, Change[]>();
  const put = (lever: Lever, change: Change) => (levers.get(lever) ?? levers.set(lever, []).get(lever))?.push(change);
  for (const change of changes) {
    if (change.type !== "settings") put(LEVER_OF[change.type], change);
    else
      for (const [key, value] of Object.entries(change.values))
        put(key as Lever, { ...change, values: { [key]: value } });
  }
  return levers;
}

function waterfallOf(history: History, scenario: Scenario): ComparisonDetail["waterfall"] {
  const levers = [...byLever(scenario)];
  let cost = fullCost(replayHistory(history, { changes: [] }));
  return levers.map(([lever], at) => {
    const soFar =
      at === levers.length - 1 ? scenario : { changes: levers.slice(0, at + 1).flatMap(([, changes]) => changes) };
    const previous = cost;
    cost = fullCost(replayHistory(history, soFar));
    return { lever, saving: previous - cost };
  });
}

export function compareInDetail(history: History, scenario: Scenario): Comparison & ComparisonDetail {
  const before = traceOfToday(history);
  const after = scenario.changes.length === 0 ? before : trace(history, scenario);
  let beforeUsd = 0;
  let afterUsd = 0;
  const timeline = timelineOf(history).map((time, at) => {
    beforeUsd += before.usd[at] ?? 0;
    afterUsd += after.usd[at] ?? 0;
    return {
      time,
      beforeUsd,
      afterUsd,
      beforeTokens: Math.round(before.tokens[at] ?? 0),
      afterTokens: Math.round(after.tokens[at] ?? 0),
    };
  });
  return {
    ...compare(history, scenario),
    timeline,
    sources: { before: before.sources, after: after.sources },
    unseen: unseenIn(history, scenario, before.sightings, after.sightings),
    waterfall: waterfallOf(history, scenario),
  };
}
