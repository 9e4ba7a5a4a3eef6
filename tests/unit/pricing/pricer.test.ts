import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { costOf } from "@/lib/ledger/money";
import { createPricer, priceSheet } from "@/lib/pricing/pricer";
import { parseUserPrice } from "@/lib/pricing/user-price";

const SONNET = "anthropic/claude-sonnet-4-6";
const LIST = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const USAGE = { input: 1000, output: 200, cacheRead: 70_000, cacheWrite: 2000 };
const LIST_USD = 0.0345;
const JUNE = Date.parse("2026-06-01T12:00Z");

const times = (price, factor) => Object.fromEntries(Object.entries(price).map(([key, value]) => [key, value * factor]));

function costAt(price, usage = USAGE) {
  const parts = Object.fromEntries(Object.keys(LIST).map((key) => [key, (usage[key] * price[key]) / 1e6]));
  return { ...parts, total: parts.input + parts.output + parts.cacheRead + parts.cacheWrite, billed: false };
}

function call(ref, fields = {}) {
  const [provider, ...model] = ref.split("/");
  return { provider, model: model.join("/"), time: JUNE, usage: USAGE, cacheWrite1h: null, cost: null, ...fields };
}

const configured = (ref, price, tiers = []) => ({ models: { [ref]: { cost: { ...price, tiers } } } });
const sources = (given = {}) => ({ userPrices: {}, models: {}, ...given });
const pricer = (given) => createPricer(sources(given));
const billed = (usd, origin, repriced = false) => ({ usd: expect.closeTo(usd, 9), origin, repriced });

describe("the order of prices", () => {
  const all = { userPrices: { [SONNET]: times(LIST, 2) }, ...configured(SONNET, times(LIST, 3)) };

  test("a recorded cost, then the user's price, the config's and the catalogue's", () => {
    const recorded = call(SONNET, { cost: costAt(times(LIST, 0.5)) });
    expect(pricer(all).bill(recorded, false)).toMatchObject(billed(LIST_USD / 2, "recorded"));
    expect(pricer(all).bill(call(SONNET), false)).toMatchObject(billed(LIST_USD * 2, "user"));
    expect(pricer({ models: all.models }).bill(call(SONNET), false)).toMatchObject(billed(LIST_USD * 3, "config"));
    expect(pricer().bill(call(SONNET), false)).toMatchObject(billed(LIST_USD, "catalogue"));
  });

  test("zeros in the log and in the config are not a price", () => {
    const zero = times(LIST, 0);
    const bill = pricer(configured(SONNET, zero)).bill(call(SONNET, { cost: costAt(zero) }), false);
    expect(bill).toMatchObject(billed(LIST_USD, "catalogue"));
  });

  test.each(["relay/house-model", "ollama/qwen3-32b", "openai/gemma-4-31b-it", "openrouter/auto"])(
    "%s is unpriced, not free",
    (ref) => {
      expect(pricer().bill(call(ref), false).origin).toBe("unpriced");
      expect(pricer().rates(ref, JUNE, 0)).toBeNull();
    },
  );

  test("the user can say that a model is free", () => {
    const userPrices = { "ollama/qwen3-32b": times(LIST, 0) };
    expect(pricer({ userPrices }).bill(call("ollama/qwen3-32b"), false)).toMatchObject(billed(0, "user"));
  });

  test("a total that the provider stated stands, even at zero", () => {
    for (const total of [0, 9]) {
      const cost = { ...costAt(LIST), total, billed: true };
      expect(pricer().bill(call(SONNET, { cost }), true)).toMatchObject(billed(total, "recorded"));
    }
  });
});

describe("impossible costs", () => {
  test.each([1e-6, 1e-3, 100, 1e6, -1])("a rate times %d is replaced, with the config that caused it", (factor) => {
    const wrong = times(LIST, factor);
    const bill = pricer(configured(SONNET, wrong)).bill(call(SONNET, { cost: costAt(wrong) }), false);
    expect(bill).toMatchObject(billed(LIST_USD, "catalogue", true));
    expect(priceSheet(SONNET, sources(configured(SONNET, wrong))).configIgnored).toBe(true);
  });

  test("one wrong rate among right ones is found", () => {
    const cost = costAt({ ...LIST, input: 3000 });
    expect(pricer().bill(call(SONNET, { cost }), false)).toMatchObject(billed(LIST_USD, "catalogue", true));
  });

  test.each([0.1, 7])("a reseller's rate of %d times the list stands", (factor) => {
    const cost = costAt(times(LIST, factor));
    expect(pricer().bill(call(SONNET, { cost }), false)).toMatchObject(billed(LIST_USD * factor, "recorded"));
  });

  test("an unknown model's cost stands unless no model costs that", () => {
    const bill = (factor) => pricer().bill(call("relay/house", { cost: costAt(times(LIST, factor)) }), false);
    expect(bill(1)).toMatchObject(billed(LIST_USD, "recorded"));
    expect(bill(1e6)).toMatchObject(billed(0, "unpriced", true));
  });
});

describe("one-hour cache writes", () => {
  const surcharge = (2000 * (6 - 3.75)) / 1e6;

  test.each([1, 0.5])("are raised from the five-minute rate, at %d times the list", (factor) => {
    const bill = pricer().bill(call(SONNET, { cost: costAt(times(LIST, factor)) }), true);
    expect(bill).toMatchObject({ ...billed((LIST_USD + surcharge) * factor, "recorded"), cacheWrite1h: 2000 });
  });

  test.each([1, 0.5])("are not raised twice, at %d times the list", (factor) => {
    const cost = costAt(times({ ...LIST, cacheWrite: 6 }, factor));
    const bill = pricer().bill(call(SONNET, { cost, cacheWrite1h: 2000 }), true);
    expect(bill.usd).toBeCloseTo((LIST_USD + surcharge) * factor, 9);
    expect(bill.rates.cacheWrite * 1e6).toBeCloseTo(3.75 * factor, 9);
  });

  test("the log's own count beats the config", () => {
    expect(pricer().bill(call(SONNET, { cacheWrite1h: 0 }), true).usd).toBeCloseTo(LIST_USD, 9);
  });

  test("cost no more on a model that has none", () => {
    const minimax = call("minimax/MiniMax-M2.5");
    expect(pricer().bill(minimax, true).usd).toBeCloseTo(pricer().bill(minimax, false).usd, 12);
  });
});

describe("tiers and dates", () => {
  const perMillion = (ref, time, prompt, given) => times(pricer(given).rates(ref, Date.parse(time), prompt), 1e6);

  test("the whole prompt picks the tier for every class of token", () => {
    const usage = { input: 1, output: 1000, cacheRead: 200_000, cacheWrite: 0 };
    const bill = pricer().bill(call("anthropic/claude-sonnet-4-5", { usage }), false);
    expect(bill.usd).toBeCloseTo((6 + 1000 * 22.5 + 200_000 * 0.6) / 1e6, 9);
    expect(perMillion("anthropic/claude-sonnet-4-5", "2026-06-01", 200_000).input).toBeCloseTo(3);
  });

  test("the config's tiers count", () => {
    const given = configured("relay/house", LIST, [{ ...times(LIST, 2), from: 32_000 }]);
    expect(perMillion("relay/house", "2026-06-01", 31_999, given).output).toBeCloseTo(15);
    expect(perMillion("relay/house", "2026-06-01", 32_000, given).output).toBeCloseTo(30);
  });

  test("a request has the price of its day and hour", () => {
    expect(perMillion(SONNET, "2026-03-12", 300_000).input).toBeCloseTo(6);
    expect(perMillion(SONNET, "2026-03-13", 300_000).input).toBeCloseTo(3);
    expect(perMillion("deepseek/deepseek-v4-pro", "2026-09-01T02:00Z", 0).input).toBeCloseTo(1.32);
    expect(perMillion("deepseek/deepseek-v4-pro", "2026-09-01T05:00Z", 0).input).toBeCloseTo(0.66);
    expect(perMillion("deepseek/deepseek-v4-pro", "2026-07-01T02:00Z", 0).input).toBeCloseTo(0.435);
  });
});

test.each([
  ["zai/glm-5", "zhipuai/GLM-5"],
  ["zai/glm-4.6", "openrouter/z-ai/glm-4.6"],
  ["kimi-coding/k2p5", "moonshotai/kimi-k2.5"],
  ["kimi/k3-256k", "moonshotai/kimi-k3"],
  ["minimax-portal/MiniMax-M2.7", "minimax/MiniMax-M2.7"],
  ["relay/MiniMax/MiniMax-M2.7", "minimax/MiniMax-M2.7"],
  ["bailian/qwen3-max-2026-01-23", "openrouter/qwen/qwen3-max"],
  ["qwen/qwen3.5-plus", "openrouter/qwen/qwen3.5-plus-02-15"],
  ["volcengine/doubao-seed-2-0-lite-260215", "openrouter/bytedance-seed/seed-2.0-lite"],
  ["xiaomi/mimo-v2-flash", "openrouter/xiaomi/mimo-v2-flash"],
  ["openrouter/anthropic/claude-sonnet-4.6", "openrouter/anthropic/claude-sonnet-4.6"],
  ["openrouter/z-ai/glm-5:free", "openrouter/z-ai/glm-5:free"],
  ["vercel-ai-gateway/anthropic/claude-opus-4.6", "anthropic/claude-opus-4-6"],
  ["amazon-bedrock/us.anthropic.claude-opus-4-6-v1", "aws/regional.anthropic.claude-opus-4-6-v1:0"],
  ["anthropic-vertex/claude-sonnet-4-5@20250929", "google/claude-sonnet-4-5"],
  ["claude-cli/opus-4.6", "anthropic/claude-opus-4-6"],
  ["openai-codex/gpt-5.5", "openai/gpt-5.5"],
  ["google-gemini-cli/gemini-3.1-pro-preview", "google/gemini-3.1-pro-preview"],
])("%s is listed as %s", (ref, listedAs) => {
  expect(priceSheet(ref, sources())).toMatchObject({ origin: "catalogue", listedAs });
});

test("a sheet quotes recorded rates where those count", () => {
  const sheet = priceSheet(SONNET, sources(), call(SONNET, { cost: costAt(times(LIST, 2)) }));
  expect(sheet).toMatchObject({ origin: "recorded", tiers: [{ ...times(LIST, 2), cacheWrite1h: 12 }] });
});

test("calls at the same rates share one object", () => {
  const shared = pricer();
  const [first, second] = [USAGE, { ...USAGE, input: 0, output: 77 }].map(
    (usage) => shared.bill(call(SONNET, { usage, cost: costAt(times(LIST, 0.7), usage) }), false).rates,
  );
  expect(second).toBe(first);
});

test("any recorded cost gives finite rates that add up to the bill", () => {
  const count = fc.oneof(fc.constant(0), fc.nat(500_000));
  const usd = fc.oneof(fc.constant(0), fc.double({ min: -1, max: 50, noNaN: true }), fc.constant(Number.NaN));
  const buckets = (value) => ({ input: value, output: value, cacheRead: value, cacheWrite: value });
  const fields = fc.record({
    usage: fc.record(buckets(count)),
    cost: fc.record({ ...buckets(usd), total: usd, billed: fc.boolean() }),
    cacheWrite1h: fc.option(count),
  });
  const shared = pricer({ userPrices: { "a/free": times(LIST, 0) } });
  const models = fc.constantFrom(SONNET, "relay/house", "a/free");
  const holds = (ref, given, long) => {
    const bill = shared.bill(call(ref, given), long);
    for (const value of [bill.usd, ...Object.values(bill.rates)]) expect(value >= 0 && value < Infinity).toBe(true);
    expect(costOf(given.usage, bill.cacheWrite1h, bill.rates)).toBe(bill.usd);
  };
  fc.assert(fc.property(models, fields, fc.boolean(), holds), { seed: 3, numRuns: 3000 });
});

test("a typed price is read as people type it", () => {
  const price = parseUserPrice({ input: " $3 ", output: "１５", cacheRead: "0。3", cacheWrite: "" });
  expect(price).toEqual({ ...LIST, cacheWrite: 3 });
  for (const input of ["", "-1", "1,5", "¥20"])
    expect(() => parseUserPrice({ input, output: 1 })).toThrow("not a price");
});
