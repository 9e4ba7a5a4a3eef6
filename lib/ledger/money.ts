// What the ledger needs to know about prices. lib/pricing supplies them.
import type { Call, Usage } from "./facts";

/** Dollars per token. */
export interface Rates extends Usage {
  cacheWrite1h: number;
}

export type PriceOrigin = "recorded" | "user" | "config" | "catalogue" | "unpriced";

export interface Bill {
  usd: number;
  /** The call's rates, with those of buckets it did not use filled in; all zero when unpriced. */
  rates: Rates;
  /** The part of `usage.cacheWrite` charged at the one-hour rate. Usage at `rates` comes to exactly `usd`. */
  cacheWrite1h: number;
  origin: PriceOrigin;
  /** The recorded cost was impossible and has been replaced. */
  repriced: boolean;
}

/** Both methods run for every request of every replay, so they answer from a cache. */
export interface Pricer {
  /** `longCache`: the config of the call's time asked for the one-hour cache. */
  bill(call: Call, longCache: boolean): Bill;
  /** Rates of `provider/model` at a time, in the tier that a prompt of this size falls in; null if unknown. */
  rates(model: string, time: number, promptTokens: number): Rates | null;
  /** The model's context window by the catalogue; null if unknown. */
  contextWindow(model: string): number | null;
}

export function costOf(usage: Usage, cacheWrite1h: number, rates: Rates): number {
  return (
    usage.input * rates.input +
    usage.output * rates.output +
    usage.cacheRead * rates.cacheRead +
    (usage.cacheWrite - cacheWrite1h) * rates.cacheWrite +
    cacheWrite1h * rates.cacheWrite1h
  );
}
