// A session with its sizes fitted to the bill: the common start of explaining it and replaying it.
import { anchor, isPlausibleFactor } from "../../ledger/anchor";
import type { Frame } from "../../ledger/frame";
import type { Bill, Pricer } from "../../ledger/money";
import { type Step, toSteps } from "../../ledger/steps";
import { memoize } from "../memoize";
import type { SessionRecord } from "../setup";
import { frameOf, type Run, runsOf } from "./frames";

export interface RecordedStep extends Step {
  run: Run;
  frame: Frame;
  bill: Bill;
}

export interface MeasuredSession {
  steps: RecordedStep[];
  /** Billed tokens per o200k token by model family, where this session's bill shows it. */
  factors: Map<string, number>;
}

/** The run that a report describes tells the tokenizer's size best; failing that, any first request does. */
function measureFactors(steps: RecordedStep[]): Map<string, number> {
  const factors = new Map<string, number>();
  for (const { run, frame, index, measure, call } of steps) {
    const described = run.evidence.call === index;
    if (!frame.prompt.complete || call.status === "summed" || call.status === "unreported") continue;
    if (!described && factors.has(frame.family.name)) continue;
    const factor = measure.fixed / frame.prompt.tokens;
    if (isPlausibleFactor(factor)) factors.set(frame.family.name, factor);
  }
  return factors;
}

export const measureSession = memoize((record: SessionRecord, pricer: Pricer): MeasuredSession => {
  const runs = runsOf(record);
  const frames = new Map<Run, Frame>();
  const steps = toSteps(record.conversation).flatMap((step): RecordedStep | [] => {
    const run = runs[step.index];
    if (!run) return [];
    const frame = frames.get(run) ?? frameOf(run, pricer);
    frames.set(run, frame);
    const { call, index, time, trigger, opensTurn, rewind, enter, reply, measure } = step;
    const bill = pricer.bill(call, frame.cache.long);
    return { call, index, time, trigger, opensTurn, rewind, enter, reply, measure, run, frame, bill };
  });
  anchor(steps, (step) => step.frame);
  return { steps, factors: measureFactors(steps) };
});
