// A session with its sizes fitted to the bill: the common start of explaining it and replaying it.
import { anchor, isPlausibleFactor } from "../../ledger/anchor";
import type { Frame } from "../../ledger/frame";
import type { Bill, Pricer } from "../../ledger/money";
import { type Step, toSteps } from "../../ledger/steps";
import { memoize } from "../memoize";
import type { SessionRecord } from "../setup";
import { frameOf, type Run, runsOf } from "./frames";

const MOST_UNEXPLAINED = 0.03;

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

function anchoredSteps(record: SessionRecord, pricer: Pricer, asSent: boolean): RecordedStep[] {
  const runs = runsOf(record, asSent);
  const frames = new Map<Run, Frame>();
  const steps: RecordedStep[] = [];
  for (const step of toSteps(record.conversation)) {
    const run = runs[step.index];
    if (!run) continue;
    let frame = frames.get(run);
    if (!frame) {
      frame = frameOf(run, pricer);
      frames.set(run, frame);
    }
    const { call, index, time, trigger, opensTurn, rewind, enter, reply, measure } = step;
    const bill = pricer.bill(call, frame.cache.long);
    steps.push({ call, index, time, trigger, opensTurn, rewind, enter, reply, measure, run, frame, bill });
  }
  anchor(steps, (step) => step.frame);
  return steps;
}

function unexplainedShare(steps: RecordedStep[]): number {
  let unexplained = 0;
  let explained = 1;
  for (const { measure } of steps) {
    unexplained += measure.unexplained;
    explained += measure.fixed + measure.history;
  }
  return unexplained / explained;
}

export const measureSession = memoize((record: SessionRecord, pricer: Pricer): MeasuredSession => {
  let steps = anchoredSteps(record, pricer, record.asSent ?? false);
  // A bill that holds what the version's rules would have cut shows that those rules were not in force.
  const misfit = unexplainedShare(steps);
  if (misfit > MOST_UNEXPLAINED && !record.asSent) {
    const uncut = anchoredSteps(record, pricer, true);
    if (unexplainedShare(uncut) < misfit / 2) steps = uncut;
  }
  return { steps, factors: measureFactors(steps) };
});
