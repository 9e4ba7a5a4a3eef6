// Projects one thread and asks the cache model about each of its requests.
import { isOnePrompt } from "../ledger/facts";
import type { Frame } from "../ledger/frame";
import { type Observer, project } from "../ledger/project";
import type { ContextWindow } from "../ledger/window";
import type { RecordedStep } from "../openclaw/runs/measured";
import { cachedTokens, SessionCache, type SharedPrefixes } from "./cache";
import { compact, isOverfull, isStillDue } from "./levers/compaction";
import { NOT_RECORDED } from "./levers/turns";
import type { Staged, Thread } from "./threads";
import type { Modelled } from "./usage";

const NONE: never[] = [];

export interface ThreadObserver extends Pick<Observer<RecordedStep>, "span" | "compacted"> {
  /** An observer of spans always gets the window. */
  request(step: RecordedStep, staged: Staged, modelled: Modelled, window?: ContextWindow): void;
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

const promptOf = (step: RecordedStep, staged: Staged, tokens: number): number =>
  fixedTokens(step, staged) + historyTokens(step, staged, tokens);

const tailTokens = ({ measure, frame: recorded }: RecordedStep, { frame }: Staged): number =>
  Math.max(0, measure.tail + frame.tailTokens - recorded.tailTokens);

/** `tokens` is the request's history in the projection, and `kept` the part that is as in the request before. */
function modelRequest(
  step: RecordedStep,
  staged: Staged,
  tokens: number,
  kept: number,
  cache: SessionCache,
  shared: SharedPrefixes,
): Modelled {
  const { frame, prefixTimes } = staged;
  const fixed = fixedTokens(step, staged);
  const history = historyTokens(step, staged, tokens);
  const scheduled = step.index === NOT_RECORDED && step.trigger === "heartbeat";
  const found = cache.request(frame, step.time, tokens, kept) * (history > 0 && tokens > 0 ? history / tokens : 1);
  const read = cachedTokens({ frame, prefixTimes, time: step.time, scheduled, fixed, found }, shared);
  return { fixed, history, tail: tailTokens(step, staged), tokens, kept, read };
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
      const prompt = promptOf(step, staged, context.window.tokens);
      if (prompt <= frame.compactAt || !isOnePrompt(step.call)) return;
      if (prompt > frame.window) observer.overflow?.(step, frame, prompt);
      if (isOverfull(step, frame, prompt)) compact(step, frame, context, staged.setup.settings.compactionKeepTokens);
    },
    request(step, frame, window) {
      const staged = stagedOf(step);
      const modelled = modelRequest(step, staged, window.tokens, window.kept, cache, shared);
      observer.request(step, staged, modelled, window);
      last = step;
      fullness = (modelled.fixed + modelled.history + modelled.tail) / frame.compactAt;
    },
  });
}

/** A session's projection under the recorded setup, by call. */
export interface Track {
  requests: Modelled[];
  compactions: Map<RecordedStep, Parameters<NonNullable<ThreadObserver["compacted"]>>[]>;
}

/** Most changes leave a session's history as it was, and move only the fixed prompt, the cache or the prices. */
function keepsItsHistory({ session, steps, stagedOf }: Thread, { requests, compactions }: Track): boolean {
  if (steps !== session.steps) return false;
  let last: RecordedStep | undefined;
  let fullness = 0;
  for (const step of steps) {
    const staged = stagedOf(step);
    const { frame } = staged;
    const prompt = promptOf(step, staged, requests[step.index]?.tokens ?? 0);
    if (!staged.sameRules || prompt > frame.window || isOverfull(step, frame, prompt)) return false;
    if (last && compactions.size > 0 && compactions.has(step) && !isStillDue(last, fullness)) return false;
    last = step;
    fullness = (prompt + tailTokens(step, staged)) / frame.compactAt;
  }
  return true;
}

/** As `modelThread`, but without projecting again where the recorded projection still holds. */
export function remodelThread(thread: Thread, shared: SharedPrefixes, observer: ThreadObserver, track: Track): void {
  if (observer.span || !keepsItsHistory(thread, track)) {
    modelThread(thread, shared, observer);
    return;
  }
  const cache = new SessionCache();
  for (const step of thread.steps) {
    if (track.compactions.size > 0)
      for (const event of track.compactions.get(step) ?? NONE) observer.compacted?.(...event);
    const staged = thread.stagedOf(step);
    const then = track.requests[step.index];
    observer.request(step, staged, modelRequest(step, staged, then?.tokens ?? 0, then?.kept ?? 0, cache, shared));
  }
}
