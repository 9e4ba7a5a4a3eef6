// Judges a cost that a log recorded, and recovers the rates behind it.
import { promptTokens, type RecordedCost, type Usage } from "../ledger/facts";
import { costOf, type Rates } from "../ledger/money";
import { MILLION } from "./card";

/** Resellers and other currencies move a price about tenfold; a slip of units (cents, per token) a hundredfold or more. */
const WRONG_FACTOR = 80;
/** Bounds on dollars per token for a model with no known price, well outside all that the catalogue lists. */
const LOWEST_RATE = 0.0005 / MILLION;
const HIGHEST_RATE = 2000 / MILLION;
/** Different rates kept for one model. A total stated by the provider can give new ones on every call. */
const MAX_SHARED_RATES = 32;

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * b;
const comparable = (a: number, b: number): boolean => a < b * WRONG_FACTOR && b < a * WRONG_FACTOR;
const isAmount = (usd: number): boolean => usd >= 0 && usd < Infinity;
const isItemised = (cost: RecordedCost): boolean =>
  Math.abs(cost.input + cost.output + cost.cacheRead + cost.cacheWrite - cost.total) <= 1e-6 * cost.total;

export const isWellFormed = (cost: RecordedCost): boolean =>
  isAmount(cost.total) &&
  isAmount(cost.input) &&
  isAmount(cost.output) &&
  isAmount(cost.cacheRead) &&
  isAmount(cost.cacheWrite);

/** Whether a price could be real, given the list price if there is one. */
export function isPlausibleRate(rate: number, listed: number | undefined): boolean {
  return listed ? comparable(rate, listed) : rate >= LOWEST_RATE && rate <= HIGHEST_RATE;
}

/** Whether a cost above zero could be real, given a known price if there is one. */
export function isPlausibleCost(cost: RecordedCost, usage: Usage, known: Rates | null): boolean {
  if (!known?.input) return isPlausibleRate(cost.total / (promptTokens(usage) + usage.output), undefined);
  // Some hosts give no discount for cached tokens and some charge nothing for them.
  const dearest = promptTokens(usage) * known.input + usage.output * known.output;
  const cheapest = usage.input * known.input + usage.output * known.output;
  if (cost.total >= dearest * WRONG_FACTOR || cost.total * WRONG_FACTOR <= cheapest) return false;
  if (!isItemised(cost)) return true;
  return (
    (cost.input === 0 || comparable(cost.input, usage.input * known.input)) &&
    (cost.output === 0 || comparable(cost.output, usage.output * known.output)) &&
    cost.cacheRead <= usage.cacheRead * known.input * WRONG_FACTOR &&
    cost.cacheWrite <= usage.cacheWrite * known.input * WRONG_FACTOR
  );
}

/** The usual case: the log used these very rates, though it may have charged one-hour writes as five-minute ones. */
export function wasRecordedAt(cost: RecordedCost, usage: Usage, hourWrites: number, rates: Rates): boolean {
  if (!same(cost.output, usage.output * rates.output)) return false;
  return (
    same(cost.total, costOf(usage, hourWrites, rates)) || (!cost.billed && same(cost.total, costOf(usage, 0, rates)))
  );
}

/** Rates that give the recorded cost. What the call does not show keeps the proportions of `shape`. */
export function recoverRates(cost: RecordedCost, usage: Usage, hourWrites: number, shape: Rates): Rates {
  const itemised = isItemised(cost);
  const unwritten = usage.input * shape.input + usage.output * shape.output;
  const scale =
    itemised && cost.input + cost.output > 0 && unwritten > 0
      ? (cost.input + cost.output) / unwritten
      : cost.total / costOf(usage, cost.billed ? hourWrites : 0, shape) || 0;
  const rate = (bucket: keyof Usage) =>
    itemised && usage[bucket] > 0 ? cost[bucket] / usage[bucket] : shape[bucket] * scale;

  const hourFactor = shape.cacheWrite1h / shape.cacheWrite;
  const blend = usage.cacheWrite > 0 ? 1 + (hourWrites / usage.cacheWrite) * (hourFactor - 1) : 1;
  const written = rate("cacheWrite");
  const surchargeRecorded = itemised && (cost.billed || written > (shape.cacheWrite * scale * (1 + blend)) / 2);
  const cacheWrite = surchargeRecorded ? written / blend : written;
  return {
    input: rate("input"),
    output: rate("output"),
    cacheRead: rate("cacheRead"),
    cacheWrite,
    cacheWrite1h: cacheWrite * hourFactor,
  };
}

/** The object in `seen` that holds the same rates, so that callers can group by identity. */
export function shareRates(seen: Rates[], rates: Rates): Rates {
  for (const other of seen) {
    const equal =
      same(other.input, rates.input) &&
      same(other.output, rates.output) &&
      same(other.cacheRead, rates.cacheRead) &&
      same(other.cacheWrite, rates.cacheWrite) &&
      same(other.cacheWrite1h, rates.cacheWrite1h);
    if (equal) return other;
  }
  if (seen.push(rates) > MAX_SHARED_RATES) seen.shift();
  return rates;
}
