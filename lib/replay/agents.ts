// A history sorted by agent and measured once, which is all that replays of it have in common.
import type { Rates } from "../ledger/money";
import { memoize } from "../openclaw/memoize";
import { type MeasuredSession, measureSession } from "../openclaw/runs/measured";
import type { AgentSetup } from "../openclaw/setup";
import { routineCalls } from "./levers/digest";
import type { History, HistorySession } from "./outcome";
import { uncachedRoutes } from "./usage";

export type ReplaySession = HistorySession & MeasuredSession;

export interface AgentHistory {
  current: AgentSetup;
  sessions: ReplaySession[];
  /** When each of its heartbeats began, in order. */
  beats: Float64Array;
  /** Billed tokens per o200k token by model family, where any of its sessions shows it. */
  factors: Map<string, number>;
  /** The latest rates billed for each model, for those that no price list has. */
  billedRates: Map<string, Rates>;
  /** The routes whose bills show that they cache nothing. */
  uncached: Set<string>;
  firstTime: number;
  lastTime: number;
}

function gather(current: AgentSetup, sessions: ReplaySession[]): AgentHistory {
  const beats: number[] = [];
  const billedRates = new Map<string, Rates>();
  const measured = new Map<string, number[]>();
  let firstTime = Number.POSITIVE_INFINITY;
  let lastTime = 0;
  for (const { steps, factors } of sessions) {
    for (const [family, factor] of factors)
      (measured.get(family) ?? measured.set(family, []).get(family))?.push(factor);
    for (const { trigger, opensTurn, time, call, frame, bill } of steps) {
      if (trigger === "heartbeat" && opensTurn && call.status !== "copy") beats.push(time);
      firstTime = Math.min(firstTime, time);
      lastTime = Math.max(lastTime, time);
      if (bill.origin !== "unpriced") billedRates.set(frame.model, bill.rates);
    }
  }
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 1;
  const factors = new Map([...measured].map(([family, values]) => [family, median(values)]));
  const uncached = uncachedRoutes(sessions.map(({ steps }) => steps));
  return {
    current,
    sessions,
    beats: Float64Array.from(beats).sort(),
    factors,
    billedRates,
    uncached,
    firstTime,
    lastTime,
  };
}

export const agentsOf = memoize((history: History): AgentHistory[] => {
  const groups = new Map<string, { current: AgentSetup; sessions: ReplaySession[] }>();
  for (const session of history.sessions) {
    const key = `${session.home} ${session.record.agent}`;
    const group = groups.get(key) ?? { current: session.current, sessions: [] };
    groups.set(key, group);
    group.sessions.push({ ...session, ...measureSession(session.record, session.pricer) });
  }
  return [...groups.values()].map(({ current, sessions }) => gather(current, sessions));
});

export const routineCallsOf = memoize(({ sessions }: AgentHistory) => routineCalls(sessions.map(({ steps }) => steps)));
