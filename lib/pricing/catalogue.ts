// List prices from @pydantic/genai-prices. Its own calculator is too slow for a replay, so it only finds the model.
import { type ConditionalPrice, calcPrice, type ModelInfo, type ModelPrice } from "@pydantic/genai-prices";
import { catalogueNames } from "./aliases";
import { type Card, toCard } from "./card";

const DAY_MS = 86_400_000;

interface Period {
  since: number;
  /** Milliseconds into the UTC day at which a peak price starts and ends. */
  hours: { start: number; end: number } | null;
  card: Card;
}

export interface Listing {
  /** The catalogue's own `provider/model`. */
  name: string;
  contextWindow: number | null;
  /** The last one that applies wins. */
  periods: Period[];
}

function priceAt(price: ModelPrice[string], promptTokens: number): number | undefined {
  if (typeof price !== "object") return price;
  return price.tiers.findLast((tier) => promptTokens > tier.start)?.price ?? price.base;
}

function cardOf(model: string, prices: ModelPrice): Card {
  const starts = Object.values(prices).flatMap((price) => (typeof price === "object" ? price.tiers : []));
  const tiers = [...new Set([0, ...starts.map((tier) => tier.start + 1)])].map((from) => {
    const input = priceAt(prices.input_mtok, from) ?? 0;
    return {
      from,
      input,
      output: priceAt(prices.output_mtok, from) ?? 0,
      cacheRead: priceAt(prices.cache_read_mtok, from) ?? input,
      cacheWrite: priceAt(prices.cache_write_mtok, from) ?? input,
      cacheWrite1h: priceAt(prices.cache_write_1h_mtok, from),
    };
  });
  return toCard(model, tiers);
}

const datedPrices = (model: ModelInfo): ConditionalPrice[] =>
  Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }];

function periodsOf(model: ModelInfo): Period[] {
  const timeOfDay = (time: string) => Date.parse(`1970-01-01T${time}`);
  let firstChange: number | undefined;
  return datedPrices(model).map(({ constraint, prices }) => {
    const card = cardOf(model.id, prices);
    if (!constraint) return { since: -Infinity, hours: null, card };
    if (constraint.type === "start_date") {
      const since = Date.parse(constraint.start_date);
      firstChange ??= since;
      return { since, hours: null, card };
    }
    // The catalogue cannot date peak hours. Its notes say that they came with the first dated price.
    const hours = { start: timeOfDay(constraint.start_time), end: timeOfDay(constraint.end_time) };
    return { since: firstChange ?? -Infinity, hours, card };
  });
}

function search(ref: string): Listing | null {
  if (/^openrouter\/.+:free$/.test(ref)) {
    return { name: ref, contextWindow: null, periods: [{ since: -Infinity, hours: null, card: cardOf(ref, {}) }] };
  }
  for (const { provider, model } of catalogueNames(ref)) {
    const found = calcPrice({}, model, { providerId: provider });
    // An entry without a price is a free tier of one host, which says nothing of this one.
    if (!found?.model_price.input_mtok) continue;
    return {
      name: `${found.provider.id}/${found.model.id}`,
      contextWindow: found.model.context_window ?? null,
      periods: periodsOf(found.model),
    };
  }
  return null;
}

const listings = new Map<string, Listing | null>();

export function findListing(ref: string): Listing | null {
  if (!listings.has(ref)) listings.set(ref, search(ref));
  return listings.get(ref) ?? null;
}

function applies({ since, hours }: Period, time: number): boolean {
  if (time < since) return false;
  if (!hours) return true;
  const now = time % DAY_MS;
  return hours.end < hours.start ? now >= hours.start || now < hours.end : now >= hours.start && now < hours.end;
}

export function cardAt(listing: Listing | null, time: number): Card | null {
  if (!listing) return null;
  let card: Card | null = null;
  for (const period of listing.periods) if (applies(period, time)) card = period.card;
  return card;
}
