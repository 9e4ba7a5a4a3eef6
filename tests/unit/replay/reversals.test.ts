// Changes that undo a saving, and routes or patches that the plain levers would get wrong.
import { describe, expect, test } from "vitest";
import { promptTokens } from "@/lib/ledger/facts";
import { countTokens } from "@/lib/ledger/tokenizer";
import { applyEdits, editsFor } from "@/lib/openclaw/config/edits";
import { scenarioFromPatch } from "@/lib/openclaw/config/patch";
import { agentsOf } from "@/lib/replay/agents";
import { compare } from "@/lib/replay/compare";
import { compareInDetail } from "@/lib/replay/detail";
import { planOptions } from "@/lib/replay/plan-options";
import { conversation, START } from "@/tests/support/conversation";
import { importWritten } from "@/tests/support/history";

const PAGE = "The north bench needs water before the doors open. ".repeat(400);
const [SONNET, OPUS] = ["anthropic/claude-sonnet-4-6", "anthropic/claude-opus-4-6"];
const MINUTE = 60_000;

const homeOf = (sessions, defaults = {}, more = {}, config = {}) =>
  importWritten({
    version: "2026.9.6",
    config: { agents: { defaults: { userTimezone: "UTC", ...defaults } }, ...config },
    sessions: [sessions].flat(),
    ...more,
  });
const set = (values) => ({ changes: [{ type: "settings" as const, values }] });
const repeat = (times, session, add) => Array.from({ length: times }).reduce((built) => add(built), session);
const chat = (turns, minutes, session = conversation(), fields = {}) =>
  repeat(turns, session, (built) => built.user("Go on").reply("Yes", fields).wait(minutes));
const reading = (options = {}) => conversation(options).user("Read").tool("read", { path: "a" }, PAGE).reply("Read it");
const growth = ({ before, after }) => promptTokens(after.tokens) - promptTokens(before.tokens);
const patched = ({ history, config, setups }, patch) =>
  compare(history, scenarioFromPatch(patch, config, setups).scenario);
const saidIn = ({ notes }) => notes.map(({ text }) => text.en).join("\n");

describe("heartbeats", () => {
  test("back in the chat's session, they carry it", async () => {
    const beats = repeat(1, conversation({ key: "agent:main:main:heartbeat", start: START + 30 * MINUTE }), (built) =>
      built.heartbeat(),
    );
    const { history } = await homeOf([reading().wait(60).user("Back").reply("Good"), beats], {
      heartbeat: { isolatedSession: true },
    });
    const comparison = compareInDetail(history, set({ heartbeatIsolated: false }));
    expect(comparison.after.requests).toBe(comparison.before.requests);
    expect(growth(comparison) / countTokens(PAGE)).toBeCloseTo(1, 1);
    expect(comparison.sources.after.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(comparison.after.usd, 8);
  });

  test("switched on, they run through the quiet hours, and leave the chat as it was", async () => {
    const { history } = await homeOf(reading().wait(245).user("Back").reply("Good"), { heartbeat: { every: "0m" } });
    const on = set({ heartbeatMinutes: 30 });
    const comparison = compare(history, on);
    expect(comparison.after.requests - comparison.before.requests).toBe(8);
    expect(growth(comparison)).toBeGreaterThan(8 * countTokens(PAGE));
    expect(growth(compare({ ...history, filter: { trigger: "chat" } }, on))).toBe(0);
    const apart = compare(history, set({ heartbeatMinutes: 30, heartbeatIsolated: true }));
    expect((growth(comparison) - growth(apart)) / (8 * countTokens(PAGE))).toBeCloseTo(1, 1);
  });

  test("longer hours add beats like the recorded ones", async () => {
    const day = repeat(4, reading(), (built) => built.wait(30).heartbeat())
      .wait(125)
      .user("Back")
      .reply("Good");
    const { history } = await homeOf(day, {
      heartbeat: { every: "30m", activeHours: { start: "09:00", end: "11:15" } },
    });
    const { before, after } = compare(history, set({ heartbeatHours: null }));
    expect(after.requests - before.requests).toBe(4);
  });

  test("a new interval is even, so 55 minutes stay within the one-hour cache where 65 did not", async () => {
    const day = repeat(11, reading(), (built) => built.wait(65).heartbeat());
    const { history } = await homeOf(day, { heartbeat: { every: "65m" } });
    const beats = { ...history, filter: { trigger: "heartbeat" as const } };
    const { after } = compare(beats, set({ heartbeatMinutes: 55, cacheRetention: "long" }));
    expect(after.requests).toBe(13);
    expect(after.tokens.cacheRead).toBeGreaterThan(12 * 2500);
  });
});

describe("resets", () => {
  const daily = { session: { reset: { mode: "daily", atHour: 4 } } };

  test("without the daily one, the next day's session carries the first", async () => {
    const next = chat(2, 1, conversation({ key: "agent:main:main", start: START + 1440 * MINUTE }));
    const { history } = await homeOf([reading({ key: "agent:main:main" }), next], {}, {}, daily);
    const comparison = compare(history, set({ dailyResetHour: null }));
    expect(comparison.after.requests).toBe(4);
    expect(growth(comparison) / (2 * countTokens(PAGE))).toBeCloseTo(1, 1);
    expect(compare(history, set({ dailyResetHour: 5 })).saving).toBeCloseTo(0, 9);
  });

  test("one that the user asked for stays", async () => {
    const next = chat(2, 1, conversation({ key: "agent:main:main", start: START + 60 * MINUTE }));
    const { history } = await homeOf([reading({ key: "agent:main:main" }), next], {}, {}, daily);
    expect(compare(history, set({ dailyResetHour: null })).saving).toBeCloseTo(0, 9);
  });

  test("one within a session is undone too", async () => {
    const session = reading()
      .wait(1440)
      .entry({ type: "reset" })
      .user("Morning")
      .reply("Hello", { usage: { cacheWrite: 5002, output: 1 } });
    const { history } = await homeOf(session, {}, {}, daily);
    expect(growth(compare(history, set({ dailyResetHour: null }))) / countTokens(PAGE)).toBeCloseTo(1, 1);
  });
});

describe("the cache", () => {
  const long = { params: { cacheRetention: "long" } };

  test("a route that caches nothing gains nothing from an hour", async () => {
    const { history } = await homeOf(chat(6, 20, conversation(), { usage: { input: 9000, output: 1 } }));
    const comparison = compare(history, set({ cacheRetention: "long" }));
    expect(comparison.saving).toBeCloseTo(0, 9);
    expect(saidIn(comparison)).toContain("caches nothing");
  });

  test("a heartbeat shares the chat's system text only on the release where their tools agree", async () => {
    const read = async (version) => {
      const { history } = await homeOf(chat(1, 30, conversation({ fixedTokens: 20_000 })).heartbeat(), {}, { version });
      return compare(history, set({ cacheRetention: "long" })).after.tokens.cacheRead;
    };
    expect(await read("2026.6.11")).toBeGreaterThan(18_000);
    expect(await read("2026.9.6")).toBe(0);
  });

  test("OpenRouter gets the setting only from the newest releases", async () => {
    const saving = async (version) => {
      const model = "openrouter/anthropic/claude-sonnet-4.6";
      const { history } = await homeOf(
        chat(6, 20, conversation({ model })),
        { model: { primary: model } },
        { version },
      );
      return compare(history, set({ cacheRetention: "long" })).saving;
    };
    expect(await saving("2026.6.11")).toBeCloseTo(0, 9);
    expect(await saving("2026.9.6")).toBeGreaterThan(0.01);
  });

  test("an hour for the chat's model does not raise another model's bill", async () => {
    const session = chat(3, 20, conversation({ model: OPUS }));
    const { report } = await homeOf(session, { models: { [SONNET]: long, [OPUS]: {} } }, { version: "2026.6.11" });
    expect(report.usd).toBeCloseTo(session.totals.usd, 9);
  });

  test("a patch moves only the models that it names, and is written so", async () => {
    const home = await homeOf(chat(6, 20, conversation({ model: OPUS })), { models: { [SONNET]: {}, [OPUS]: {} } });
    const patchFor = (model) => ({ agents: { defaults: { models: { [model]: long } } } });
    expect(patched(home, patchFor(SONNET)).saving).toBeCloseTo(0, 9);
    expect(patched(home, patchFor(OPUS)).saving).toBeGreaterThan(0.01);
    const { scenario } = scenarioFromPatch(patchFor(OPUS), home.config, home.setups);
    const { edits } = editsFor(scenario, home.config, home.setups, "2026.9.6");
    expect(applyEdits(home.config, edits)).toMatchObject(patchFor(OPUS));
  });
});

describe("tools", () => {
  const tools = { read: 400, db__query: 4300, db__drop: 2150 };
  const homeWith = (config) =>
    homeOf(chat(1, 0, conversation({ fixedTokens: 3400 })), {}, { version: "2026.6.11", tools }, config);
  const filter = (toolFilter) => ({ mcp: { servers: { db: { toolFilter } } } });

  test("an include list acts on a server that was never measured, and is written so", async () => {
    const home = await homeWith({});
    const patch = filter({ include: ["query"] });
    expect(growth(patched(home, patch))).toBe(growth(patched(home, filter({ exclude: ["drop"] }))));
    expect(growth(patched(home, patch))).toBeLessThan(-450);
    const { edits } = editsFor(
      scenarioFromPatch(patch, home.config, home.setups).scenario,
      home.config,
      home.setups,
      "2026.6.11",
    );
    expect(applyEdits(home.config, edits)).toMatchObject(patch);
  });

  test.each([
    ["a denied tool", { tools: { deny: ["cron"] } }, { tools: { deny: null } }, 2500],
    ["a filtered tool", filter({ exclude: ["dump"] }), filter(null), 80],
    ["a new server", {}, { mcp: { servers: { mail: { command: "mail" } } } }, 1000],
  ])("%s costs again once it is on, as a labelled estimate", async (_name, config, patch, tokens) => {
    const comparison = patched(await homeWith(config), patch);
    expect(growth(comparison)).toBeGreaterThan(tokens);
    expect(saidIn(comparison)).toContain("usual size");
  });

  test("under Tool Search, a denied tool leaves the directory", async () => {
    const { history } = await homeOf(chat(1, 0), {}, { tools: { read: 400, tool_search: 1100 } });
    expect(growth(compare(history, { changes: [{ type: "tool", name: "browser", enabled: false }] }))).toBeLessThan(0);
  });
});

test("a guess is labelled: a raised cap, and a tokenizer that no bill shows", async () => {
  const { history } = await homeOf(reading(), {}, { version: "2026.6.11" });
  expect(saidIn(compare(history, set({ toolResultMaxChars: 100_000 })))).toContain("can't be brought back");
  expect(saidIn(compare(history, set({ toolResultMaxChars: 1000 })))).toBe("");
  expect(saidIn(compare(history, set({ chatModel: "google/gemini-3-flash-preview" })))).toContain("111%");
});

describe("the plan", () => {
  const optionsOf = ({ history }) =>
    Object.fromEntries(
      planOptions(agentsOf(history), agentsOf(history)).map(({ kind, alternatives }) => [kind, alternatives]),
    );

  test("keeps the user's own caps and reset hour", async () => {
    const config = {
      session: { reset: { mode: "daily", atHour: 0 } },
      plugins: { entries: { clawback: { config: { guard: { resultCaps: { exec: 500 } } } } } },
    };
    const options = optionsOf(await homeOf(reading(), {}, {}, config));
    expect(options["daily-reset"]).toEqual([]);
    expect(options["plugin-result-cap"][0][0].values.toolResultCaps).toEqual({ "*": 4000, exec: 500 });
  });

  test("calls nothing unused where the transcripts hold no tool calls", async () => {
    const skills = { weather: "Rain or shine" };
    expect(optionsOf(await homeOf(chat(2, 1), {}, { skills }))["unused-skills"]).toHaveLength(1);
    expect(
      optionsOf(await homeOf(chat(2, 1, conversation(), { api: "cli" }), {}, { skills }))["unused-skills"],
    ).toEqual([]);
  });

  test("moves only the cron jobs that run on a dearer model", async () => {
    const run = (job, options) => chat(1, 0, conversation({ key: `agent:main:cron:${job}`, ...options }));
    const sessions = [chat(1, 0), run("dear", {}), run("local", { model: "ollama/tiny", price: null })];
    const jobs = JSON.stringify({
      jobs: ["dear", "local"].map((id) => ({ id, name: id, enabled: true, payload: { kind: "agentTurn" } })),
    });
    const more = { version: "2026.2.26", files: { "../cron/jobs.json": jobs } };
    const options = optionsOf(await homeOf(sessions, { models: { "anthropic/claude-haiku-4-5": {} } }, more));
    expect(options["cron-model"][0].map(({ job }) => job)).toEqual(["dear"]);
  });
});
