// A model's price as people quote it, and as the ledger uses it.
import type { Usage } from "../ledger/facts";
import type { Rates } from "../ledger/money";

export const MILLION = 1_000_000;

/** Dollars per million tokens, for prompts of at least `from` tokens. */
export interface QuotedTier extends Usage {
  from: number;
  cacheWrite1h?: number;
}

/** Tiers in rising order, the first from zero. */
export type Card = { from: number; rates: Rates }[];

/** Anthropic charges twice the input price for a cache write that is kept for an hour. No other maker sells one. */
const HOUR_WRITE_FACTOR = 2;
const sellsHourCache = (model: string): boolean => /claude|opus|sonnet|haiku/i.test(model);

export function toCard(model: string, tiers: QuotedTier[]): Card {
  const card = tiers.map((tier) => {
    // Where writing to the cache has no price of its own, those tokens are ordinary input.
    const cacheWrite = tier.cacheWrite || tier.input;
    const hourWrite = sellsHourCache(model) ? Math.max(cacheWrite, tier.input * HOUR_WRITE_FACTOR) : cacheWrite;
    const rates = {
      input: tier.input / MILLION,
      output: tier.output / MILLION,
      cacheRead: tier.cacheRead / MILLION,
      cacheWrite: cacheWrite / MILLION,
      cacheWrite1h: (tier.cacheWrite1h ?? hourWrite) / MILLION,
    };
    return { from: tier.from, rates };
  });
  return card.sort((a, b) => a.from - b.from);
}

/** The whole prompt picks the tier, for every class of token. */
export function tierFor(card: Card | null, promptTokens: number): Rates | null {
  if (!card) return null;
  let rates: Rates | null = null;
  for (const tier of card) if (promptTokens >= tier.from) rates = tier.rates;
  return rates;
}

/** Back to dollars per million, without the noise of the division. */
export function quote(from: number, rates: Rates): Required<QuotedTier> {
  const perMillion = (rate: number) => Number((rate * MILLION).toPrecision(6));
  return {
    from,
    input: perMillion(rates.input),
    output: perMillion(rates.output),
    cacheRead: perMillion(rates.cacheRead),
    cacheWrite: perMillion(rates.cacheWrite),
    cacheWrite1h: perMillion(rates.cacheWrite1h),
  };
}
