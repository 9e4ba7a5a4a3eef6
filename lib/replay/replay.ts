// Replays an agent's history under a setup, request by request, and prices it.
import type { Charge } from "../ledger/attribute";
import type { EstimatedCall } from "../ledger/explanation";
import { isCounted, isOnePrompt, promptTokens, type Usage } from "../ledger/facts";
import { costOf, type Rates } from "../ledger/money";
import type { ContextWindow, SpanListener } from "../ledger/window";
import { dayNumber } from "../openclaw/local-time";
import { HiddenCalls } from "../openclaw/runs/hidden-calls";
import type { RecordedStep } from "../openclaw/runs/measured";
import type { AgentSetup } from "../openclaw/setup";
import { type AgentHistory, type ReplaySession, routineCallsOf } from "./agents";
import { baselineOf } from "./baseline";
import { remodelThread, type ThreadObserver } from "./model-thread";
import type { Comparison, RequestFilter, StateTotals } from "./outcome";
import { type Staged, stageAgent, type Thread } from "./threads";
import { billedUsage, calibratedRead, isSameUsage, type Modelled } from "./usage";

const MOST_OVERFLOWS = 200;
/** The share of a digest job's tokens that is the digest and its tool calls. */
const DIGEST_OUTPUT_SHARE = 0.02;

export interface Replayed extends StateTotals {
  overflows: Comparison["overflows"];
  /** Models that requests would move to but that have no price; those requests stay as they were. */
  unpriced: Set<string>;
}

/** Sees each thread's requests, for the charts. The charge is null for a request that is not added up. */
export type ThreadWatcher = (thread: Thread) => {
  span: SpanListener;
  request(step: RecordedStep, charge: Charge | null, usd: number, window: ContextWindow): void;
};

export const emptyReplay = (): Replayed => ({
  requests: 0,
  tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  usd: 0,
  estimated: { requests: 0, usd: 0 },
  overflows: [],
  unpriced: new Set(),
});

export function isChosen(
  { since, until, model, trigger }: RequestFilter,
  time: number,
  ofModel: string,
  ofTrigger: string,
): boolean {
  if ((since !== undefined && time < since) || (until !== undefined && time >= until)) return false;
  return (model === undefined || model === ofModel) && (trigger === undefined || trigger === ofTrigger);
}

function add(total: Replayed, usage: Usage, usd: number): void {
  total.requests++;
  total.usd += usd;
  total.tokens.input += usage.input;
  total.tokens.output += usage.output;
  total.tokens.cacheRead += usage.cacheRead;
  total.tokens.cacheWrite += usage.cacheWrite;
}

/** The recorded rates hold unless the model changes, or the prompt moves to another tier. */
function ratesFor(
  step: RecordedStep,
  model: string,
  prompt: number,
  session: ReplaySession,
  agent: AgentHistory,
): Rates {
  const listed = session.pricer.rates(model, step.time, prompt);
  if (model !== step.frame.model) return listed ?? agent.billedRates.get(model) ?? step.bill.rates;
  const sameTier =
    !listed ||
    listed === step.bill.rates ||
    listed === session.pricer.rates(model, step.time, promptTokens(step.call.usage));
  return sameTier ? step.bill.rates : listed;
}

function usageFor(
  step: RecordedStep,
  { frame, conversion, uncached }: Staged,
  now: Modelled,
  then: Modelled | undefined,
): Usage {
  const { usage } = step.call;
  if (!isOnePrompt(step.call)) {
    const { input, output, cacheRead, cacheWrite } = usage;
    return {
      input: input * conversion,
      output: output * conversion,
      cacheRead: cacheRead * conversion,
      cacheWrite: cacheWrite * conversion,
    };
  }
  if (uncached)
    return {
      input: now.fixed + now.history + now.tail,
      output: usage.output * conversion,
      cacheRead: 0,
      cacheWrite: 0,
    };
  return billedUsage(
    step,
    frame,
    now,
    then ? calibratedRead(step, frame, then, now) : now.read,
    usage.output * conversion,
  );
}

function longWrites({ frame: recorded, call, bill }: RecordedStep, { frame }: Staged, usage: Usage): number {
  if (frame.cache.long !== recorded.cache.long || call.usage.cacheWrite === 0)
    return frame.cache.long ? usage.cacheWrite : 0;
  return frame.cache.kind === "explicit" ? (usage.cacheWrite * bill.cacheWrite1h) / call.usage.cacheWrite : 0;
}

/** One job on each day with heartbeats, at the rates of the agent's usual model. */
function addDigestJobs(total: Replayed, agent: AgentHistory, state: AgentSetup, filter: RequestFilter): void {
  const { heartbeatDigest, chatModel } = state.settings;
  const session = agent.sessions[0];
  if (!heartbeatDigest || !session || routineCallsOf(agent).size === 0) return;
  const model = chatModel ?? session.steps[0]?.frame.model ?? "";
  const output = heartbeatDigest.jobTokens * DIGEST_OUTPUT_SHARE;
  const usage = { input: heartbeatDigest.jobTokens - output, output, cacheRead: 0, cacheWrite: 0 };
  const days = new Map(Array.from(agent.beats, (time) => [dayNumber(time, state.timeZone), time]));
  for (const time of days.values()) {
    const rates = session.pricer.rates(model, time, usage.input) ?? agent.billedRates.get(model);
    // The job stands in for heartbeats, so it is chosen with them.
    if (isChosen(filter, time, filter.model ?? model, "heartbeat"))
      add(total, usage, rates ? costOf(usage, 0, rates) : 0);
  }
}

export function replayAgent(
  total: Replayed,
  agent: AgentHistory,
  state: AgentSetup,
  filter: RequestFilter,
  watch?: ThreadWatcher,
): void {
  const baseline = baselineOf(agent);
  const { threads, shared } = stageAgent(agent, state);
  const addEstimate = ({ time, model, trigger, usd }: EstimatedCall) => {
    if (!isChosen(filter, time, model, trigger)) return;
    total.estimated.requests++;
    total.estimated.usd += usd;
  };
  for (const thread of threads) {
    const { session } = thread;
    const track = baseline.get(session.record);
    if (!track) continue;
    const watcher = watch?.(thread);
    // Where sessions are joined, each step still has the bill and the traces of its own.
    let { record } = session;
    let { requests } = track;
    let hidden = new HiddenCalls(record, session.pricer, addEstimate);
    const observer: ThreadObserver = {
      span: watcher?.span,
      compacted: (step, _frame, summary, summarised) => hidden.compacted(step, summary, summarised),
      overflow({ time }, { model, window }, tokens) {
        if (total.overflows.length < MOST_OVERFLOWS)
          total.overflows.push({ session: session.id, time, model, promptTokens: Math.round(tokens), window });
      },
      request(step, staged, now, window) {
        if (step.run.record !== record) {
          hidden.finish();
          record = step.run.record;
          requests = baseline.get(record)?.requests ?? [];
          hidden = new HiddenCalls(record, session.pricer, addEstimate);
        }
        const { frame, setup } = staged;
        const { call, measure } = step;
        const tokens = now.fixed + now.history + now.tail;
        const rates = ratesFor(
          step,
          frame.model,
          isOnePrompt(call) ? tokens : promptTokens(call.usage),
          session,
          agent,
        );
        hidden.request({
          step,
          frame,
          setup,
          version: step.run.version,
          rates: rates.input > 0 ? rates : null,
          tokens,
          fixed: now.fixed,
        });
        if (!isCounted(call) || !isChosen(filter, step.time, step.frame.model, step.trigger)) {
          if (window) watcher?.request(step, null, 0, window);
          return;
        }
        if (staged.unpriced) total.unpriced.add(staged.unpriced);
        const simulated = usageFor(step, staged, now, step.index < 0 ? undefined : requests[step.index]);
        const usage = isSameUsage(simulated, call.usage) ? call.usage : simulated;
        const cacheWrite1h = longWrites(step, staged, usage);
        const usd = costOf(usage, cacheWrite1h, rates);
        add(total, usage, usd);
        if (!watcher || !window) return;
        const scale = measure.scale * staged.conversion;
        const unexplained = Math.max(0, now.history - window.tokens * scale);
        const factor = staged.factor * staged.conversion;
        const summed = !isOnePrompt(call);
        watcher.request(
          step,
          { frame, usage, cacheWrite1h, rates, summed, factor, fixed: now.fixed, scale, unexplained, tail: now.tail },
          usd,
          window,
        );
      },
    };
    remodelThread(thread, shared, observer, track);
    if (thread.isMain) hidden.finish();
  }
  addDigestJobs(total, agent, state, filter);
}
