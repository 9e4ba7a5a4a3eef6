// An agent's sessions as they would run under a setup: which requests are made, and under which frames.
import type { Frame, HistoryRules } from "../ledger/frame";
import type { Piece } from "../ledger/steps";
import { memoize } from "../openclaw/memoize";
import { frameOf, type Run } from "../openclaw/runs/frames";
import { historyRules } from "../openclaw/runs/history-rules";
import type { RecordedStep } from "../openclaw/runs/measured";
import type { AgentSetup } from "../openclaw/setup";
import { type AgentHistory, type ReplaySession, routineCallsOf } from "./agents";
import { countBelow, SharedPrefixes } from "./cache";
import { withoutRoutineCalls } from "./levers/digest";
import { rescheduleHeartbeats } from "./levers/heartbeats";
import { joinSessions } from "./levers/joins";
import { withRetryLimit } from "./levers/loops";
import { routedModel, withLessThinking } from "./levers/models";
import { withNewBeats } from "./levers/new-beats";
import { withResets } from "./levers/resets";
import { withoutToolSearch, withToolSearch } from "./levers/tool-search";
import { routeOf } from "./usage";

/** A run under the simulated setup. */
export interface Staged {
  frame: Frame;
  setup: AgentSetup;
  prefixTimes: number[][];
  /** Billed tokens per o200k token on the recorded model. */
  factor: number;
  /** Tokens on the simulated model for each on the recorded one. */
  conversion: number;
  /** History is cut as it was under the recorded setup. */
  sameRules: boolean;
  /** The model that the run would move to, if it has no price. The run then stays where it was. */
  unpriced: string | null;
  /** The route caches nothing, whatever is asked of it. */
  uncached: boolean;
}

/** Requests that share a context: a session, or the heartbeats that left it. */
export interface Thread {
  session: ReplaySession;
  steps: RecordedStep[];
  stagedOf(step: RecordedStep): Staged;
  isMain: boolean;
}

function reshape(
  own: RecordedStep[],
  session: ReplaySession,
  agent: AgentHistory,
  state: AgentSetup,
): RecordedStep[][] {
  const { settings } = state;
  const recorded = session.steps[0]?.run.setup.settings ?? settings;
  let steps = withLessThinking(own, state);
  if (settings.maxFailedRepeats !== null && settings.maxFailedRepeats !== recorded.maxFailedRepeats) {
    steps = withRetryLimit(steps, settings.maxFailedRepeats);
  }
  if (settings.heartbeatDigest) steps = withoutRoutineCalls(steps, routineCallsOf(agent));
  // Without a report the schemas that Tool Search hides are unknown, and its cost alone would mislead.
  if (settings.toolSearch !== recorded.toolSearch && session.steps[0]?.frame.prompt.complete) {
    steps = settings.toolSearch ? withToolSearch(steps) : withoutToolSearch(steps);
  }
  const threads = rescheduleHeartbeats(withResets(steps, state), state, (time) => countBelow(agent.beats, time));
  return withNewBeats(threads, session, agent, state);
}

/** The logs hold no image's sides, so a smaller limit assumes the usual 4:3. */
function withImageLimit(frame: Frame, run: Run, { settings }: AgentSetup): Frame {
  if (settings.imageMaxPixels >= run.setup.settings.imageMaxPixels) return frame;
  return { ...frame, rules: { ...frame.rules, imageTokens: (settings.imageMaxPixels ** 2 * 0.75) / 750 } };
}

/** Pruning that is switched on today acts as today's version does, also on sessions from before an upgrade. */
function withTodaysPruning(frame: Frame, run: Run, state: AgentSetup): Frame {
  const { version } = state.version;
  if (version === run.version || state.settings.pruning === run.setup.settings.pruning) return frame;
  const { pruning, serverClearing } = historyRules(state, version, frame.model, run.api, frame.window);
  return { ...frame, rules: { ...frame.rules, pruning, serverClearing } };
}

function simulatedFrame(run: Run, session: ReplaySession, state: AgentSetup, model: string): Frame {
  return withTodaysPruning(withImageLimit(frameOf(run, session.pricer, state, model), run, state), run, state);
}

/** Rules that hold functions are the same only if the settings behind them are. */
const rulesKey = memoize((rules: HistoryRules, pieces: Piece[], { settings }: AgentSetup): string =>
  JSON.stringify([
    rules,
    pieces.map(({ tokens }) => tokens),
    settings.pruningAllowTools,
    settings.pruningDenyTools,
    settings.toolResultCaps,
  ]),
);

function stager(session: ReplaySession, agent: AgentHistory, state: AgentSetup | null, shared: SharedPrefixes) {
  const staged = new Map<Run, Staged>();
  const factorOf = ({ family }: Frame) =>
    session.factors.get(family.name) ?? agent.factors.get(family.name) ?? family.factor;
  let lastRun: Run | undefined;
  let last: Staged | undefined;
  return ({ run, frame: recorded }: RecordedStep): Staged => {
    if (run === lastRun && last) return last;
    lastRun = run;
    last = staged.get(run);
    if (last) return last;
    const [first] = session.steps;
    const model = state ? routedModel(run, state, session.record.cronJob, first?.run.model ?? run.model) : run.model;
    const isPriced =
      model === run.model || agent.billedRates.has(model) || session.pricer.rates(model, first?.time ?? 0, 0) !== null;
    const frame = state ? simulatedFrame(run, session, state, isPriced ? model : run.model) : recorded;
    const factor = factorOf(recorded);
    const sameRules =
      rulesKey(frame.rules, frame.turnPieces, state ?? run.setup) ===
      rulesKey(recorded.rules, recorded.turnPieces, run.setup);
    last = {
      frame,
      setup: state ?? run.setup,
      prefixTimes: shared.timesOf(frame),
      factor,
      conversion: factorOf(frame) / factor,
      sameRules,
      unpriced: isPriced ? null : model,
      uncached: agent.uncached.has(routeOf(frame)),
    };
    staged.set(run, last);
    return last;
  };
}

/** A `state` of null is the setup that each request really ran under. */
export function stageAgent(
  agent: AgentHistory,
  state: AgentSetup | null,
): { threads: Thread[]; shared: SharedPrefixes } {
  const shared = new SharedPrefixes();
  const threads: Thread[] = [];
  const joined = state && joinSessions(agent, state);
  for (const session of agent.sessions) {
    const own = joined?.get(session) ?? session.steps;
    if (own.length === 0) continue;
    const stagedOf = stager(session, agent, state, shared);
    for (const [at, steps] of (state ? reshape(own, session, agent, state) : [own]).entries()) {
      for (const step of steps) for (const times of stagedOf(step).prefixTimes) times.push(step.time);
      threads.push({ session, steps, stagedOf, isMain: at === 0 });
    }
  }
  return { threads, shared };
}
