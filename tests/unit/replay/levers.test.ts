import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { promptTokens } from "@/lib/ledger/facts";
import { countTokens } from "@/lib/ledger/tokenizer";
import { compare } from "@/lib/replay/compare";
import { compareInDetail } from "@/lib/replay/detail";
import { conversation } from "@/tests/support/conversation";
import { importWritten } from "@/tests/support/history";

const PAGE = "The north bench needs water before the doors open. ".repeat(400);
const HEARTBEATS = { agents: { defaults: { userTimezone: "UTC", heartbeat: { every: "30m" } } } };

const historyOf = async (sessions, home = {}) =>
  (await importWritten({ version: "2026.9.6", config: HEARTBEATS, sessions: [sessions].flat(), ...home })).history;
const set = (values) => ({ changes: [{ type: "settings", values }] });
const repeat = (times, session, add) => Array.from({ length: times }).reduce((built, _, at) => add(built, at), session);
const chat = (turns, minutes, options = {}) =>
  repeat(turns, conversation(options), (session) => session.user("Go on").reply("Yes").wait(minutes));
const reading = () => conversation().user("Read").tool("read", { path: "a" }, PAGE).reply("Read it");
const tokensOf = ({ tokens }) => promptTokens(tokens) + tokens.output;
const saidIn = ({ notes }) => notes.map(({ text }) => text.en).join("\n");

describe("worked examples", () => {
  test("turns of 66,000 cached and 23,000 fresh tokens cost 75% less on Gemini 3 Flash than on Pro", async () => {
    const [pro, flash] = ["google/gemini-3-pro-preview", "google/gemini-3-flash-preview"];
    const usage = { input: 23_000, cacheRead: 66_000, output: 500 };
    const session = repeat(6, conversation({ model: pro, price: null }), (built) =>
      built.user("Next").reply("Done", { usage }),
    );
    const { before, after } = compare(
      await historyOf(session, { config: { agents: { defaults: { model: { primary: pro } } } } }),
      set({ chatModel: flash }),
    );
    expect(after.tokens).toEqual(before.tokens);
    expect(1 - after.usd / before.usd).toBeCloseTo(0.75, 6);
  });

  test("24 heartbeats that spend 379,200 tokens on tools become a digest of 69,600", async () => {
    const [FIXED, model] = [5000, "openai/gpt-5.2"];
    // A heartbeat's tool call costs one more request, and its result: 15,800 tokens in all.
    const beat = (session) => {
      session.user("[OpenClaw heartbeat poll]");
      const call = { type: "toolCall", id: "call", name: "exec", arguments: { command: "calendar" } };
      session.reply("", { content: [call], stopReason: "toolUse", usage: { input: FIXED, output: 10 } });
      session.entry({
        type: "message",
        message: {
          role: "toolResult",
          toolCallId: "call",
          toolName: "exec",
          content: [{ type: "text", text: PAGE.repeat(2) }],
        },
      });
      return session.reply("HEARTBEAT_OK", { usage: { input: 15_790, output: 3 } }).wait(20);
    };
    const heartbeats = repeat(24, conversation({ key: "agent:main:main:heartbeat", model }), beat);
    const history = await historyOf([chat(50, 5, { model }), heartbeats]);
    const { before, after } = compare(history, set({ heartbeatDigest: { jobTokens: 40_000, digestTokens: 0 } }));
    // The request that remains also loses the few tokens of the call itself.
    expect((tokensOf(before) - tokensOf(after) + 40_000) / 379_200).toBeCloseTo(1, 3);
    const { sources } = compareInDetail(history, set({ heartbeatDigest: { jobTokens: 40_000, digestTokens: 400 } }));
    expect(40_000 + sources.after.find(({ name }) => name === "today/AGENTS.md").tokens).toBeCloseTo(69_600, 3);
  });
});

describe("the cache", () => {
  test("an hour pays where pauses are between five minutes and an hour, and says why where it does not", async () => {
    const pays = compare(await historyOf(chat(8, 20)), set({ cacheRetention: "long" }));
    expect(pays.saving).toBeGreaterThan(pays.before.usd / 2);
    const costs = compare(await historyOf(chat(8, 90)), set({ cacheRetention: "long" }));
    expect(costs.after.usd / costs.before.usd).toBeCloseTo(6 / 3.75, 1);
    expect(saidIn(costs)).toMatch(/costs more.*one-hour cache/);
  });

  test("with none, every token is fresh input", async () => {
    const { before, after } = compare(await historyOf(chat(4, 1)), set({ cacheRetention: "none" }));
    expect(after.tokens).toMatchObject({ input: promptTokens(before.tokens), cacheRead: 0, cacheWrite: 0 });
  });

  test("sessions of one agent share the fixed prompt", async () => {
    const start = Date.parse("2026-09-14T09:00:00Z");
    const sessions = [0, 20, 40].map((minutes) => chat(1, 0, { start: start + minutes * 60_000, fixedTokens: 20_000 }));
    const { before, after } = compare(await historyOf(sessions), set({ cacheRetention: "long" }));
    expect(before.tokens.cacheRead).toBe(0);
    expect(after.tokens.cacheRead).toBeGreaterThan(2 * 18_000);
  });
});

describe("heartbeats", () => {
  const day = () =>
    repeat(8, reading(), (session) => session.wait(30).heartbeat())
      .user("Back")
      .reply("Good");

  test("the interval and the active hours set their number", async () => {
    const history = await historyOf(day());
    const beats = (values) => compare(history, set(values)).after.requests - 3;
    expect([0, 15, 30, 60, 120].map((heartbeatMinutes) => beats({ heartbeatMinutes }))).toEqual([0, 16, 8, 4, 2]);
    expect(beats({ heartbeatHours: { start: "09:00", end: "11:00" } })).toBe(3);
    expect(beats({ heartbeatHours: { start: "17:00", end: "19:00", timezone: "Asia/Shanghai" } })).toBe(3);
  });

  test("isolated, they no longer carry the chat", async () => {
    const { before, after } = compare(await historyOf(day()), set({ heartbeatIsolated: true }));
    expect((promptTokens(before.tokens) - promptTokens(after.tokens)) / (8 * countTokens(PAGE))).toBeCloseTo(1, 1);
  });

  test("an hourly beat finds the one-hour cache about every other time, and a quicker one always", async () => {
    const history = { ...(await historyOf(day())), filter: { trigger: "heartbeat" } };
    const readShare = (heartbeatMinutes) => {
      const { tokens, requests } = compare(
        history,
        set({ heartbeatMinutes, heartbeatIsolated: true, cacheRetention: "long" }),
      ).after;
      return tokens.cacheRead / (requests - 1);
    };
    expect(readShare(60) / readShare(55)).toBeGreaterThan(0.1);
    expect(readShare(60) / readShare(55)).toBeLessThan(0.7);
    expect(readShare(65)).toBe(0);
  });

  test("their own model leaves the chat alone", async () => {
    const history = await historyOf(day());
    const scenario = set({ heartbeatModel: "anthropic/claude-haiku-4-5" });
    const beats = compare({ ...history, filter: { trigger: "heartbeat" } }, scenario);
    expect(beats.after.usd / beats.before.usd).toBeCloseTo(1 / 3, 2);
    expect(compare({ ...history, filter: { trigger: "chat" } }, scenario).saving).toBeCloseTo(0, 9);
  });
});

describe("models", () => {
  test("tokens convert between families, and a model that the user switched to stays", async () => {
    const session = chat(3, 1).switchModel("anthropic/claude-opus-4-6").user("Think").reply("Hm");
    const { sources } = compareInDetail(
      await historyOf(session, { entries: { "agent:main:main": { systemPromptReport: undefined } } }),
      set({ chatModel: "openai/gpt-5.2" }),
    );
    const output = (rows) =>
      Object.fromEntries(rows.filter(({ kind }) => kind === "output").map(({ name, tokens }) => [name, tokens]));
    const before = output(sources.before);
    expect(output(sources.after)).toEqual({
      "openai/gpt-5.2": expect.closeTo(before["anthropic/claude-sonnet-4-6"] / 1.15, 6),
      "anthropic/claude-opus-4-6": before["anthropic/claude-opus-4-6"],
    });
  });

  test("a model with no price is never free", async () => {
    const comparison = compare(await historyOf(chat(3, 1)), set({ chatModel: "home/unknown" }));
    expect(comparison.saving).toBeCloseTo(0, 9);
    expect(saidIn(comparison)).toContain("no known price");
  });

  test("a smaller window overflows where it is too small, and pays for its summaries", async () => {
    const session = repeat(16, conversation(), (built, at) =>
      built.user("Read").tool("read", { at }, PAGE).reply("Read it"),
    );
    const history = await historyOf(session);
    const { before, after, overflows } = compare(history, set({ contextTokens: 50_000 }));
    expect(promptTokens(after.tokens)).toBeLessThan(promptTokens(before.tokens) * 0.9);
    expect(after.estimated.usd).toBeGreaterThan(before.estimated.usd);
    expect(overflows).toEqual([]);
    expect(compare(history, set({ contextTokens: 8000 })).overflows[0]).toMatchObject({ window: 8000 });
  });
});

describe("history", () => {
  test("a reset drops the day before, and says what the model would have missed", async () => {
    const history = await historyOf(
      reading()
        .wait(24 * 60)
        .user("Morning")
        .reply("Hello"),
    );
    for (const values of [{ dailyResetHour: 4 }, { idleResetMinutes: 120 }]) {
      const { before, after, unseen } = compareInDetail(history, set(values));
      expect(promptTokens(before.tokens) - promptTokens(after.tokens)).toBeGreaterThan(countTokens(PAGE));
      expect(unseen.results).toBe(1);
    }
    expect(compare(history, set({ idleResetMinutes: 2000 })).saving).toBe(0);
  });

  test("a retry limit pays for the blocked try and no more", async () => {
    const session = repeat(9, conversation().user("Sync"), (built) =>
      built.tool("exec", { command: "sync" }, "locked", { isError: true }),
    ).reply("Gave up");
    const history = await historyOf(session);
    expect([3, 8, 9].map((maxFailedRepeats) => compare(history, set({ maxFailedRepeats })).after.requests)).toEqual([
      5, 10, 10,
    ]);
  });
});

test("the router's offer breaks no cache where OpenClaw leaves a message as it was", async () => {
  const session = repeat(4, conversation({ key: "agent:main:subagent:a" }), (built, at) =>
    built.user("Next").tool("read", { at }, PAGE).reply("Done"),
  );
  const history = await historyOf(session, { version: "2026.6.11", skills: { weather: PAGE.slice(0, 200) } });
  const { before, after } = compare(history, set({ skillRouter: { topK: 5, namesIndex: true } }));
  expect(promptTokens(after.tokens)).toBeGreaterThan(promptTokens(before.tokens));
  expect(after.tokens.cacheWrite - before.tokens.cacheWrite).toBeLessThan(countTokens(PAGE) / 4);
});

describe("the fixed prompt", () => {
  const home = {
    version: "2026.6.11",
    skills: { weather: PAGE.slice(0, 400), tides: PAGE.slice(0, 400) },
    tools: { read: 400, db__query: 4300 },
  };
  const session = () =>
    conversation({ fixedTokens: 3300 })
      .user("Rain?")
      .tool("read", { path: "skills/weather/SKILL.md" }, "Use curl")
      .reply("No");

  test("a switch saves its size in each request, and warns only if it was used", async () => {
    const history = await historyOf(session(), home);
    const off = (type, name) => compareInDetail(history, { changes: [{ type, name, enabled: false }] });
    for (const [type, name] of [
      ["skill", "tides"],
      ["mcp-server", "db"],
    ]) {
      const { before, after, sources, notes } = off(type, name);
      const size = sources.before.find((source) => source.name === name).tokens;
      expect((promptTokens(before.tokens) - promptTokens(after.tokens)) / size).toBeCloseTo(1, 1);
      expect(notes).toEqual([]);
    }
    expect(saidIn(off("skill", "weather"))).toContain("really used: weather");
  });
});

test("under any scenario the shares sum to the saving, the sources to the cost, and nothing is negative", async () => {
  const session = repeat(10, reading(), (built, at) =>
    built
      .wait(at * 17)
      .heartbeat()
      .user("Look", [[900, 900]])
      .tool("exec", {}, PAGE, { isError: true })
      .reply("Seen"),
  );
  const history = await historyOf(session, { files: { "SOUL.md": PAGE }, tools: { exec: 400, browser: 4000 } });
  const choices = {
    chatModel: ["anthropic/claude-haiku-4-5", "openai/gpt-5.2"],
    cacheRetention: ["none", "long"],
    pruning: ["cache-ttl"],
    contextTokens: [30_000],
    keepLastResults: [0, 2],
    keepLastTurns: [1, 3],
    imageTurns: [0],
    imageMaxPixels: [400],
    toolResultCaps: [{ "*": 100 }],
    toolSearch: [false],
    bootstrapMaxChars: [0, 3000],
    heartbeatMinutes: [0, 10, 90],
    heartbeatIsolated: [true],
    idleResetMinutes: [60],
    maxFailedRepeats: [1],
    thinkingShare: [0],
  };
  const values = fc.record(
    Object.fromEntries(Object.entries(choices).map(([key, options]) => [key, fc.constantFrom(...options)])),
    { requiredKeys: [] },
  );
  const property = fc.property(values, (chosen) => {
    const { after, saving, waterfall, sources, timeline } = compareInDetail(history, set(chosen));
    expect(waterfall.reduce((sum, step) => sum + step.saving, 0)).toBeCloseTo(saving, 9);
    expect(sources.after.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(after.usd, 8);
    expect(timeline.at(-1).afterUsd).toBeCloseTo(after.usd, 8);
    expect(
      [...Object.values(after.tokens), ...sources.after.map(({ tokens }) => tokens)].every((count) => count >= 0),
    ).toBe(true);
  });
  fc.assert(property, { seed: 11, numRuns: 80 });
});
