// Projects one thread and asks the cache model about each of its requests.
import { isOnePrompt } from "../ledger/facts";
import type { Frame } from "../ledger/frame";
import { type Observer, project } from "../ledger/project";
import type { ContextWindow } from "../ledger/window";
import type { RecordedStep } from "../openclaw/runs/measured";
import { cachedTokens, SessionCache, type SharedPrefixes } from "./cache";
import { compactIfFull, isStillDue } from "./levers/compaction";
import type { Staged, Thread } from "./threads";
import type { Modelled } from "./usage";

export interface ThreadObserver extends Pick<Observer<RecordedStep>, "span" | "compacted"> {
  request(step: RecordedStep, staged: Staged, modelled: Modelled, window: ContextWindow): void;
  overflow?(step: RecordedStep, frame: Frame, promptTokens: number): void;
}

/** The recorded size, moved by as much as the setup moves the parts that we can size. */
function fixedTokens({ measure, frame: recorded }: RecordedStep, { frame, factor, conversion }: Staged): number {
  return (
    Math.max(measure.fixed / 10, measure.fixed + (frame.prompt.tokens - recorded.prompt.tokens) * factor) * conversion
  );
}

/** What the bill could not explain shrinks with the history, since that is where it most likely is. */
function historyTokens({ measure }: RecordedStep, { conversion }: Staged, tokens: number): number {
  const unexplained =
    tokens >= measure.history ? measure.unexplained : (measure.unexplained * tokens) / measure.history;
  return (tokens * measure.scale + unexplained) * conversion;
}

export function modelThread({ steps, stagedOf }: Thread, shared: SharedPrefixes, observer: ThreadObserver): void {
  const cache = new SessionCache();
  let last: RecordedStep | undefined;
  let fullness = 0;
  project(steps, (step) => stagedOf(step).frame, {
    span: observer.span,
    compacted: observer.compacted,
    compacts: () => !last || isStillDue(last, fullness),
    adjust(step, frame, context) {
      const staged = stagedOf(step);
      const prompt = fixedTokens(step, staged) + historyTokens(step, staged, context.window.tokens);
      if (prompt <= frame.compactAt || !isOnePrompt(step.call)) return;
      if (prompt > frame.window) observer.overflow?.(step, frame, prompt);
      compactIfFull(step, frame, context, prompt, staged.setup.settings.compactionKeepTokens);
    },
    request(step, frame, window) {
      const staged = stagedOf(step);
      const { time, measure } = step;
      const fixed = fixedTokens(step, staged);
      const history = historyTokens(step, staged, window.tokens);
      const tail = Math.max(0, measure.tail + frame.tailTokens - step.frame.tailTokens);
      const perToken = window.tokens > 0 ? history / window.tokens : 1;
      const found = cache.request(frame, time, window.tokens, window.kept) * (perToken || 1);
      const read = cachedTokens({ frame, prefixTimes: staged.prefixTimes, time, fixed, found }, shared);
      const keptShare = window.tokens > 0 ? window.kept / window.tokens : 1;
      observer.request(step, staged, { fixed, history, tail, keptShare, read }, window);
      last = step;
      fullness = (fixed + history + tail) / frame.compactAt;
    },
  });
}
