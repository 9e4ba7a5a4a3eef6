// The order of prices: a valid recorded cost, the user's own price, OpenClaw's config, the catalogue, unpriced.
// This loads the catalogue, so import it late on paths that may not need it.
import { type Call, modelRef, promptTokens } from "../ledger/facts";
import { type Bill, costOf, type PriceOrigin, type Pricer, type Rates } from "../ledger/money";
import type { ConfiguredModel } from "../openclaw/setup";
import { type Card, MILLION, type QuotedTier, quote, tierFor, toCard } from "./card";
import { cardAt, findListing, type Listing } from "./catalogue";
import { isPlausibleCost, isPlausibleRate, isWellFormed, recoverRates, shareRates, wasRecordedAt } from "./recorded";
import type { UserPrices } from "./user-price";

interface PriceSources {
  userPrices: UserPrices;
  /** `AgentSetup.models`. */
  models: Record<string, ConfiguredModel>;
}

/** A model's price, for showing to the user. */
export interface PriceSheet {
  model: string;
  origin: PriceOrigin;
  /** Dollars per million tokens, in rising order of prompt size; empty when unpriced. */
  tiers: Required<QuotedTier>[];
  /** The catalogue entry that the model was matched to. */
  listedAs: string | null;
  /** The config gives a price that cannot be right, and it was passed over. */
  configIgnored: boolean;
}

interface ModelPrices {
  /** The user's or the config's price; it does not change with time. */
  own: Card | null;
  listing: Listing | null;
  origin: PriceOrigin;
  configIgnored: boolean;
  /** Usual proportions between the rates, to divide the recorded cost of a model with no known price. */
  shape: Card;
  recovered: Rates[];
}

const NO_RATES: Rates = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0 };
const USUAL_PROPORTIONS: QuotedTier = { from: 0, input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };

function resolve(model: string, { userPrices, models }: PriceSources): ModelPrices {
  const listing = findListing(model);
  const base = { listing, shape: toCard(model, [USUAL_PROPORTIONS]), recovered: [], configIgnored: false };
  const userPrice = userPrices[model];
  if (userPrice) return { ...base, own: toCard(model, [{ ...userPrice, from: 0 }]), origin: "user" };

  const listed: ModelPrices = { ...base, own: null, origin: listing ? "catalogue" : "unpriced" };
  const cost = models[model]?.cost;
  // OpenClaw writes zeros where it knows no price.
  if (!cost || (cost.input === 0 && cost.output === 0)) return listed;
  const list = tierFor(cardAt(listing, Date.now()), 0);
  const plausible =
    [cost, ...cost.tiers].every((tier) => Math.min(tier.input, tier.output, tier.cacheRead, tier.cacheWrite) >= 0) &&
    (cost.input === 0 || isPlausibleRate(cost.input / MILLION, list?.input)) &&
    (cost.output === 0 || isPlausibleRate(cost.output / MILLION, list?.output));
  if (!plausible) return { ...listed, configIgnored: true };
  return { ...base, own: toCard(model, [{ ...cost, from: 0 }, ...cost.tiers]), origin: "config" };
}

const cardFor = (prices: ModelPrices, time: number): Card | null => prices.own ?? cardAt(prices.listing, time);

/** The rates behind the call's recorded cost, or null if that cost cannot be right. */
function recordedRates(call: Call, hourWrites: number, known: Rates | null, prices: ModelPrices): Rates | null {
  const { cost, usage } = call;
  if (!cost || !isWellFormed(cost)) return null;
  if (known && wasRecordedAt(cost, usage, hourWrites, known)) return known;
  if (!cost.billed && !isPlausibleCost(cost, usage, known)) {
    // A mistyped price of the user's own must not overturn costs that the catalogue bears out.
    const listed = tierFor(cardAt(prices.listing, call.time), promptTokens(usage));
    if (!listed || !isPlausibleCost(cost, usage, listed)) return null;
  }
  const usable = known?.input && costOf(usage, 0, known) > 0;
  const shape = (usable ? known : tierFor(prices.shape, 0)) ?? NO_RATES;
  return shareRates(prices.recovered, recoverRates(cost, usage, hourWrites, shape));
}

function billCall(call: Call, longCache: boolean, prices: ModelPrices): Bill {
  const { usage, cost } = call;
  const prompt = promptTokens(usage);
  const known = tierFor(cardFor(prices, call.time), prompt);
  const hourWrites = Math.min(call.cacheWrite1h ?? (longCache ? usage.cacheWrite : 0), usage.cacheWrite);
  // A cost of zero means that OpenClaw knew no price, unless the provider itself stated it.
  const stated = cost !== null && (cost.total !== 0 || cost.billed) && prompt + usage.output > 0;
  const recorded = stated ? recordedRates(call, hourWrites, known, prices) : null;
  const rates = recorded ?? known ?? NO_RATES;
  return {
    usd: costOf(usage, hourWrites, rates),
    rates,
    cacheWrite1h: hourWrites,
    origin: recorded ? "recorded" : prices.origin,
    repriced: stated && !recorded,
  };
}

export function createPricer(sources: PriceSources): Pricer {
  const byRef = new Map<string, ModelPrices>();
  function pricesOf(model: string): ModelPrices {
    let prices = byRef.get(model);
    if (!prices) {
      prices = resolve(model, sources);
      byRef.set(model, prices);
    }
    return prices;
  }

  // Calls come in long runs of one model, and joining its name is the dearest step of a bill.
  let last: { provider: string; model: string; prices: ModelPrices } | undefined;
  return {
    bill(call, longCache) {
      if (last?.model !== call.model || last.provider !== call.provider) {
        last = { provider: call.provider, model: call.model, prices: pricesOf(modelRef(call)) };
      }
      return billCall(call, longCache, last.prices);
    },
    rates: (model, time, prompt) => tierFor(cardFor(pricesOf(model), time), prompt),
    contextWindow: (model) => pricesOf(model).listing?.contextWindow ?? null,
  };
}

/** Today's price of a model. With its newest call, the sheet says so if the logs' own costs are what counts. */
export function priceSheet(model: string, sources: PriceSources, newestCall?: Call): PriceSheet {
  const prices = resolve(model, sources);
  const bill = newestCall && billCall(newestCall, false, prices);
  const recorded = bill?.origin === "recorded" && prices.origin !== "user";
  const card = recorded ? [{ from: 0, rates: bill.rates }] : (cardFor(prices, Date.now()) ?? []);
  return {
    model,
    origin: recorded ? "recorded" : prices.origin,
    tiers: card.map((tier) => quote(tier.from, tier.rates)),
    listedAs: prices.listing?.name ?? null,
    configIgnored: prices.configIgnored,
  };
}
