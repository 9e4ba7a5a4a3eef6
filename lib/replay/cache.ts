// The providers' prompt caches: how much of a request's prompt would be read from one.
import type { Frame } from "../ledger/frame";

/** Nothing shorter is cached. Implicit caches then grow in blocks. */
export const LEAST_CACHED_TOKENS = 1024;
const IMPLICIT_BLOCK_TOKENS = 128;
const SCHEDULE_JITTER_MS = 15_000;
const ROUNDING = 1e-6;

/** No entry holds this request's history, not even an empty one. */
const NO_ENTRY = -1;

interface Entries {
  /** Lengths of the cached histories, shortest first, and when each was last used. */
  lengths: number[];
  times: number[];
  explicit: boolean;
}

/** What one session has in the cache, in tokens of history behind each lane's fixed prompt. */
export class SessionCache {
  private readonly lanes = new Map<string, Entries>();
  private longest = 0;

  /** `kept` is how much of the history is as it was in the request before. Returns the history found, or NO_ENTRY. */
  request({ lane, cache }: Frame, time: number, history: number, kept: number): number {
    if (kept < this.longest - ROUNDING) this.invalidateFrom(kept);
    this.longest = history;
    let entries = this.lanes.get(lane);
    if (!entries) {
      entries = { lengths: [], times: [], explicit: cache.kind === "explicit" };
      this.lanes.set(lane, entries);
    }
    const { lengths, times } = entries;
    const top = lengths.length - 1;
    const hit = top >= 0 && time - (times[top] ?? 0) <= cache.ttlMs;
    const found = hit ? (lengths[top] ?? 0) : NO_ENTRY;
    if (hit) times[top] = time;
    lengths.push(history);
    times.push(time);
    return found;
  }

  /** An explicit entry is good only whole. An implicit one is good up to the change. */
  private invalidateFrom(kept: number): void {
    for (const { lengths, times, explicit } of this.lanes.values()) {
      const latest = times[times.length - 1] ?? 0;
      const count = lengths.length;
      while ((lengths[lengths.length - 1] ?? 0) > kept + ROUNDING) {
        lengths.pop();
        times.pop();
      }
      if (explicit || lengths.length === count) continue;
      lengths.push(kept);
      times.push(latest);
    }
  }
}

/** When an agent's sessions sent each prefix that they have in common: the fixed prompt, or the tools alone. */
export class SharedPrefixes {
  private readonly sent = new Map<string, number[]>();
  private readonly sorted = new Map<number[], Float64Array>();

  timesOf(frame: Frame): number[][] {
    const keys = frame.cache.toolsBreakpoint
      ? [frame.prefix, `${frame.model} ${Math.round(frame.prompt.toolTokens)}`]
      : [frame.prefix];
    return keys.map((key) => this.sent.get(key) ?? this.sent.set(key, []).get(key) ?? []);
  }

  /** How long before `time` the prefix was last sent. Call only after every time has been added. */
  idleMs(times: number[] | undefined, time: number): number {
    if (!times) return Number.POSITIVE_INFINITY;
    const sorted = this.sorted.get(times) ?? this.sorted.set(times, Float64Array.from(times).sort()).get(times) ?? [];
    const before = countBelow(sorted, time);
    return before > 0 ? time - (sorted[before - 1] ?? 0) : Number.POSITIVE_INFINITY;
  }
}

export function countBelow(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export interface CacheQuery {
  frame: Frame;
  /** From `SharedPrefixes.timesOf`. */
  prefixTimes: number[][];
  time: number;
  /** The time is a schedule's, not a log's. */
  scheduled: boolean;
  fixed: number;
  /** Billed tokens of the history that `SessionCache` found; negative if it found none. */
  found: number;
}

const cacheable = (tokens: number): number => (tokens < LEAST_CACHED_TOKENS ? 0 : tokens);

/** A scheduled run starts a few seconds late, so an hourly one finds a one-hour cache about every other time. */
function chanceOfHit(idleMs: number, ttlMs: number, scheduled: boolean): number {
  if (!scheduled) return Number(idleMs <= ttlMs);
  return Math.min(1, Math.max(0, 0.5 + (ttlMs - idleMs) / (2 * SCHEDULE_JITTER_MS)));
}

export function cachedTokens(
  { frame, prefixTimes, time, scheduled, fixed, found }: CacheQuery,
  shared: SharedPrefixes,
): number {
  const { cache, prompt } = frame;
  if (cache.kind === "none") return 0;
  let read = cacheable(fixed + found);
  if (found < 0) {
    const whole = chanceOfHit(shared.idleMs(prefixTimes[0], time), cache.ttlMs, scheduled);
    const tools = whole < 1 ? chanceOfHit(shared.idleMs(prefixTimes[1], time), cache.ttlMs, scheduled) : 0;
    const stable = fixed - Math.min(fixed / 2, prompt.volatileTokens);
    read = whole * cacheable(stable) + Math.max(0, tools - whole) * cacheable(Math.min(fixed, prompt.toolTokens));
  }
  return cache.kind === "implicit" ? read - (read % IMPLICIT_BLOCK_TOKENS) : read;
}
