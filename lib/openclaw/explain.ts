// Explains a session: the projection under the setup that each request really ran under.
import { Accounts, totalOnly } from "../ledger/accounts";
import { Attribution, type Charge } from "../ledger/attribute";
import { type EstimatedCall, type Explanation, type Leaf, type RequestNote, SOURCE_KINDS } from "../ledger/explanation";
import { type Call, isCounted, isOnePrompt, promptTokens } from "../ledger/facts";
import { findMiss } from "../ledger/misses";
import type { Pricer } from "../ledger/money";
import { project } from "../ledger/project";
import { HiddenCalls } from "./runs/hidden-calls";
import { type MeasuredSession, measureSession, type RecordedStep } from "./runs/measured";
import type { SessionRecord } from "./setup";

type Include = (call: Call, index: number) => boolean;

function chargeOf(
  { call, index, frame, bill, measure }: RecordedStep,
  { factors }: MeasuredSession,
  include?: Include,
): Charge | null {
  if (!isCounted(call) || include?.(call, index) === false) return null;
  const { fixed, scale, unexplained, tail } = measure;
  const { rates, cacheWrite1h } = bill;
  const factor = factors.get(frame.family.name) ?? frame.family.factor;
  return {
    frame,
    usage: call.usage,
    cacheWrite1h,
    rates,
    summed: !isOnePrompt(call),
    factor,
    fixed,
    scale,
    unexplained,
    tail,
  };
}

function leavesOf(session: MeasuredSession, include?: Include): Leaf[] {
  const accounts = new Accounts(true);
  const attribution = new Attribution(accounts);
  project(session.steps, (step) => step.frame, {
    span: (slot, end) => attribution.span(slot, end),
    request: (step, _frame, window) => attribution.request(chargeOf(step, session, include), window),
  });
  return accounts.close();
}

/** `include` chooses the calls that are added up. The others still shape the context. */
export function explainSession(record: SessionRecord, pricer: Pricer, include?: Include): Explanation {
  const session = measureSession(record, pricer);
  const { steps } = session;
  const { calls } = record.conversation;
  const tokensByKind = new Float64Array(calls.length * SOURCE_KINDS.length);
  const usdByKind = new Float64Array(tokensByKind.length);
  const requests: RequestNote[] = [];
  const estimated: EstimatedCall[] = [];
  const cachedModels = new Set<string>();
  for (const { call, frame } of steps)
    if (call.usage.cacheRead + call.usage.cacheWrite > 0) cachedModels.add(frame.model);

  let previous: RecordedStep | undefined;
  let compacted = false;
  const accounts = new Accounts(false);
  const attribution = new Attribution(accounts, { tokens: tokensByKind, usd: usdByKind });
  const hidden = new HiddenCalls(record, pricer, (estimate) => {
    // An estimate is chosen as a call of its own time, model and trigger would be.
    const beside = previous ?? steps[0];
    const [provider = "", ...model] = estimate.model.split("/");
    const { time, trigger } = estimate;
    if (beside && (!include || include({ ...beside.call, time, trigger, provider, model: model.join("/") }, -1)))
      estimated.push(estimate);
  });

  project(steps, (step) => step.frame, {
    span: (slot, end) => attribution.span(slot, end),
    compacted(step, _frame, summary, summarised) {
      compacted = true;
      hidden.compacted(step, summary, summarised);
    },
    request(step, frame, window) {
      const { call, index, bill, measure, run } = step;
      const { fixed } = measure;
      const { rates } = bill;
      const single = isOnePrompt(call);
      attribution.request(chargeOf(step, session, include), window, index);
      const miss = single && previous ? findMiss(step, previous, compacted, cachedModels.has(frame.model)) : null;
      const modelSwitched = previous !== undefined && previous.frame.model !== frame.model;
      requests[index] = {
        bill,
        miss: miss?.cause ?? null,
        missUsd: miss?.usd ?? 0,
        afterCompaction: compacted,
        modelSwitched,
      };
      const tokens = single ? promptTokens(call.usage) : fixed + window.tokens;
      hidden.request({
        step,
        frame,
        setup: run.setup,
        version: run.version,
        rates: rates.input > 0 ? rates : null,
        tokens,
        fixed,
      });
      previous = step;
      compacted = false;
    },
  });
  hidden.finish();

  let leaves: Leaf[] | undefined;
  return {
    requests,
    tokensByKind,
    usdByKind,
    sources: accounts.close().map(totalOnly),
    estimated,
    leaves: () => (leaves ??= leavesOf(session, include)),
  };
}
