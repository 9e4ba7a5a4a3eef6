// Turns the cache model's answer into billed usage, keeping the hits and misses that really happened. On real sessions
// the textbook rule alone understates uncached tokens several times over.
import { isOnePrompt, promptTokens, type Usage } from "../ledger/facts";
import type { Frame } from "../ledger/frame";
import type { RecordedStep } from "../openclaw/runs/measured";
import { providerOf } from "../openclaw/runs/models";
import { LEAST_CACHED_TOKENS } from "./cache";

/** A request's prompt under some setup, and what the cache model alone makes of it. */
export interface Modelled {
  fixed: number;
  /** With what is unexplained, without the tail. */
  history: number;
  tail: number;
  /** The history in the projection's own tokens, and how much of that was as in the request before. */
  tokens: number;
  kept: number;
  read: number;
}

/** A read this near the model's is the same outcome, with a size that we estimated a little off. */
const toleranceOf = ({ fixed, history }: Modelled): number => Math.max(LEAST_CACHED_TOKENS, (fixed + history) / 50);

const keptShare = ({ tokens, kept }: Modelled): number => (tokens > 0 ? kept / tokens : 1);

/** The place in `now` that corresponds to a position in `then`. */
function samePlace(position: number, then: Modelled, now: Modelled): number {
  if (position <= then.fixed) return then.fixed > 0 ? (position / then.fixed) * now.fixed : 0;
  return now.fixed + (then.history > 0 ? ((position - then.fixed) / then.history) * now.history : 0);
}

/** `then` is the model under the recorded setup, and `now` under the simulated one. */
export function calibratedRead(step: RecordedStep, frame: Frame, then: Modelled, now: Modelled): number {
  const recorded = step.call.usage.cacheRead;
  const sameCache = frame.cache.kind === step.frame.cache.kind;
  const surplus = recorded - then.read;
  if (!sameCache && (frame.cache.kind === "none" || !usedCache(step))) return now.read;
  if (Math.abs(surplus) <= toleranceOf(then))
    return sameCache && (now.read > 0 || then.read === 0) ? Math.max(0, now.read + surplus) : now.read;
  const place = samePlace(recorded, then, now);
  if (surplus < 0) return Math.min(now.read, place);
  // The cache held more than the model says. It would again, up to where the scenario itself changes the prompt.
  if (!sameCache || frame.cache.ttlMs < step.frame.cache.ttlMs) return now.read;
  const breaksSooner = keptShare(now) < keptShare(then) - 0.1;
  const lostEntry = now.read === 0 && then.read > 0;
  return breaksSooner || lostEntry ? now.read : Math.max(now.read, place);
}

const usedCache = ({ call: { usage } }: RecordedStep): boolean => usage.cacheRead + usage.cacheWrite > 0;

/** The models of one family at one provider have the same cache, or none. */
export const routeOf = ({ model, family }: Frame): string => `${providerOf(model)} ${family.name}`;

/** Many proxies cache nothing. That shows once a route has let this many chances pass, and never took one. */
const LEAST_CHANCES = 3;
/** No model needs a longer prompt than this before it caches. */
const SURELY_CACHED_TOKENS = 4096;

export function uncachedRoutes(sessions: RecordedStep[][]): Set<string> {
  const chances = new Map<string, number>();
  const cached = new Set<Frame>();
  for (const steps of sessions) {
    for (const [at, step] of steps.entries()) {
      const { frame, call, time } = step;
      if (usedCache(step)) cached.add(frame);
      if (cached.has(frame) || !isOnePrompt(call) || promptTokens(call.usage) < SURELY_CACHED_TOKENS) continue;
      const before = steps[at - 1];
      const repeats = before?.frame.lane === frame.lane && time - before.time <= frame.cache.ttlMs;
      // An explicit cache shows at once, by its writes.
      if (frame.cache.kind === "explicit" || (frame.cache.kind === "implicit" && repeats))
        chances.set(routeOf(frame), (chances.get(routeOf(frame)) ?? 0) + 1);
    }
  }
  for (const frame of cached) chances.delete(routeOf(frame));
  return new Set([...chances].filter(([, count]) => count >= LEAST_CHANCES).map(([route]) => route));
}

/** Splits a prompt into buckets, as the recorded call was split where the cache is of the same kind. */
export function billedUsage(step: RecordedStep, frame: Frame, now: Modelled, read: number, output: number): Usage {
  const recorded = step.call.usage;
  const prompt = now.fixed + now.history + now.tail;
  const cacheRead = Math.min(read, prompt);
  const rest = prompt - cacheRead;
  let input = rest;
  if (frame.cache.kind === step.frame.cache.kind) {
    const allRead = frame.cache.kind === "explicit" && recorded.cacheRead > 0 && recorded.input < LEAST_CACHED_TOKENS;
    if (recorded.cacheWrite > 0 || allRead) input = Math.max(0, recorded.input + now.tail - step.measure.tail);
  } else if (frame.cache.kind === "explicit" && prompt >= LEAST_CACHED_TOKENS) input = now.tail;
  input = Math.min(input, rest);
  return { input, output, cacheRead, cacheWrite: rest - input };
}

export function isSameUsage(a: Usage, b: Usage): boolean {
  const near = (x: number, y: number) => Math.abs(x - y) < 1e-3;
  return (
    near(promptTokens(a), promptTokens(b)) &&
    near(a.cacheRead, b.cacheRead) &&
    near(a.input, b.input) &&
    near(a.output, b.output)
  );
}
