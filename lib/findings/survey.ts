// What every check is given: one home's history, cut into turns and explained once.
import { type Explanation, FIXED_KINDS, SOURCE_KINDS } from "../ledger/explanation";
import { isCounted } from "../ledger/facts";
import type { JsonObject } from "../openclaw/config/json";
import { explainSession } from "../openclaw/explain";
import { memoize } from "../openclaw/memoize";
import type { RecordedStep } from "../openclaw/runs/measured";
import type { AgentSetup } from "../openclaw/setup";
import { type AgentHistory, agentsOf, type ReplaySession } from "../replay/agents";
import { turnsOf } from "../replay/levers/turns";
import type { History } from "../replay/outcome";
import { isChosen } from "../replay/replay";

export interface Survey {
  history: History;
  /** All of the home's history: a use outside the chosen period is still a use. */
  everything: History;
  /** Today's, also of agents that have no sessions. */
  setups: AgentSetup[];
  config: JsonObject;
  /** Only this agent is looked at, and fixes spare the others. */
  agent?: string;
  /** The Clawback plugin could run in this home. */
  plugin: boolean;
}

/** The requests that answer one message. */
export interface Turn {
  agent: AgentHistory;
  session: ReplaySession;
  first: RecordedStep;
  steps: RecordedStep[];
  usd: number;
}

export const sumOf = <T>(list: readonly T[], value: (entry: T) => number): number =>
  list.reduce((sum, entry) => sum + value(entry), 0);

export const namesOf = (names: string[]): string[] => [...new Set(names)];

/** Only the requests that were billed within the filter. */
export const turnsIn = memoize((history: History): Turn[] =>
  agentsOf(history).flatMap((agent) =>
    agent.sessions.flatMap((session) =>
      turnsOf(session.steps).flatMap((all) => {
        const steps = all.filter(
          ({ call, time, frame, trigger }) => isCounted(call) && isChosen(history.filter, time, frame.model, trigger),
        );
        const [first] = steps;
        return first ? { agent, session, first, steps, usd: sumOf(steps, ({ bill }) => bill.usd) } : [];
      }),
    ),
  ),
);

export const explanationOf = memoize(
  (history: History, { record, pricer }: ReplaySession): Explanation =>
    explainSession(record, pricer, ({ time, provider, model, trigger }) =>
      isChosen(history.filter, time, `${provider}/${model}`, trigger),
    ),
);

export const sessionsIn = (history: History): ReplaySession[] => agentsOf(history).flatMap(({ sessions }) => sessions);

/** The tokens of earlier conversation that a request carried. */
export const historyTokens = ({ measure }: RecordedStep): number =>
  measure.history * measure.scale + measure.unexplained;

const HISTORY_KINDS = SOURCE_KINDS.flatMap((kind, at) => (FIXED_KINDS.includes(kind) || kind === "output" ? [] : at));

/** What a turn paid for the conversation, as against the fixed prompt and its own output. */
export function historyUsd(history: History, { session, steps }: Turn): number {
  const { usdByKind } = explanationOf(history, session);
  return sumOf(steps, ({ index }) => sumOf(HISTORY_KINDS, (at) => usdByKind[index * SOURCE_KINDS.length + at] ?? 0));
}

const LEAST_TURNS = 5;

/** With only a few turns, that something was never used says nothing. */
export const showsHabits = ({ everything }: Survey): boolean => turnsIn(everything).length >= LEAST_TURNS;
