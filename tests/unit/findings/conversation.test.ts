import { describe, expect, test } from "vitest";
import { conversation } from "@/tests/support/conversation";
import { chat, defaults, findingOf, OPUS, pasted, prose, repeat, valuesOf } from "./findings-of";

const reading = (tokens, options = {}) =>
  conversation(options).user("Read it").tool("read", { path: "a.md" }, prose(tokens)).reply("Done");

describe("what is paid for again", () => {
  test("a long result links to the request that it entered", async () => {
    const finding = await findingOf("results-resent", { sessions: [chat(9, 120, reading(10_000))] });
    expect(finding.title.en).toBe("1 long tool result paid for 10 times");
    expect(finding.evidence).toMatchObject([{ request: 2, sessionKey: "agent:main:main" }]);
    expect(await findingOf("results-resent", { sessions: [chat(2, 120, reading(10_000))] })).toBeUndefined();
  });

  test.each([
    ["2026.2.26", []],
    ["2026.6.11", [{ toolResultMaxChars: 16_000 }]],
    ["2026.9.6", [{ toolResultCaps: { "*": 4000 } }]],
  ])("its cap fits %s", async (version, values) => {
    const { fixes, basis } = await findingOf("results-resent", { version, sessions: [chat(9, 120, reading(10_000))] });
    expect(fixes.map(valuesOf)).toEqual(values);
    expect(basis).toBe(values.length > 0 ? "saving" : "spent");
  });

  test("images that ride through a tool loop, and not those answered at once", async () => {
    const photos = Array.from({ length: 10 }, () => [1200, 900]);
    const working = (calls) =>
      repeat(calls, conversation(OPUS).user("Sort these", photos), (each, at) => each.tool("exec", { at }, "ok")).reply(
        "Done",
      );
    const finding = await findingOf("images-resent", { sessions: [working(9)] });
    expect(finding.title.en).toBe("10 images sent again and again, up to 10 times");
    expect(valuesOf(finding.fixes[0])).toEqual({ imageMaxPixels: 800 });
    expect(await findingOf("images-resent", { sessions: [working(2)] })).toBeUndefined();
  });

  test("a file read again, unless it had changed", async () => {
    const home = (growth) => ({
      sessions: [
        repeat(5, conversation(), (each, at) =>
          each
            .wait(120)
            .user("Look")
            .tool("read", { path: "a.md" }, prose(4000 + at * growth))
            .reply("Done"),
        ),
      ],
    });
    expect((await findingOf("repeated-reads", home(0))).title.en).toContain("4 reads");
    expect(await findingOf("repeated-reads", home(100))).toBeUndefined();
  });
});

describe("loops", () => {
  const turn = (calls, step) => ({ sessions: [repeat(calls, pasted(20_000).user("Deploy"), step).reply("Done")] });
  const fail = (each) => each.tool("exec", { command: "deploy" }, "Denied", { isError: true });

  test("a failing call is limited by the plugin, where that can run", async () => {
    const finding = await findingOf("failing-call", turn(10, fail));
    expect(finding.title.en).toContain("10 times");
    expect(finding.fixes).toMatchObject([{ needsPlugin: true }]);
    expect(await findingOf("failing-call", { ...turn(10, fail), version: "2026.2.26" })).toMatchObject({
      fixes: [],
      basis: "spent",
    });
  });

  test("a test that fails between edits is no retry", async () => {
    const mend = (each, at) => fail(each).tool("edit", { at }, "Edited");
    expect(await findingOf("failing-call", turn(10, mend))).toBeUndefined();
    expect(await findingOf("failing-call", turn(3, fail))).toBeUndefined();
  });

  test("a turn that repeats itself, and not one that makes headway", async () => {
    const finding = await findingOf(
      "tool-loop",
      turn(30, (each) => each.tool("process", { action: "poll" }, "Running")),
    );
    expect(finding).toMatchObject({ names: ["process"], evidence: [{ request: 2 }] });
    expect(
      await findingOf(
        "tool-loop",
        turn(30, (each, at) => each.tool("edit", { at }, "Edited")),
      ),
    ).toBeUndefined();
  });
});

describe("cache misses", () => {
  const billed = (usage) =>
    repeat(8, conversation(), (each) => each.user("Next").reply("Done", { usage: { output: 2, ...usage } }));

  test("pauses under an hour are met with the longer cache", async () => {
    const { fixes } = await findingOf("cache-expired", { sessions: [chat(10, 20, pasted(10_000))] });
    expect(valuesOf(fixes[0])).toEqual({ cacheRetention: "long" });
    expect(await findingOf("cache-expired", { sessions: [chat(10, 4, pasted(10_000))] })).toBeUndefined();
  });

  test("longer pauses get advice in a long chat, and pass in a short one", async () => {
    const finding = await findingOf("cache-expired", { sessions: [chat(10, 120, pasted(30_000))] });
    expect(finding).toMatchObject({ fixes: [], basis: "spent" });
    expect(await findingOf("cache-expired", { sessions: [chat(10, 120, pasted(2000))] })).toBeUndefined();
  });

  test("a changed prefix costs the write price less the read price", async () => {
    const finding = await findingOf("cache-prefix-changed", {
      sessions: [billed({ cacheRead: 5000, cacheWrite: 20_000 })],
    });
    expect(finding.usd).toBeCloseTo((7 * 20_000 * (3.75 - 0.3)) / 1e6);
    expect(
      await findingOf("cache-prefix-changed", { sessions: [billed({ cacheRead: 24_000, cacheWrite: 1000 })] }),
    ).toBeUndefined();
  });

  test("caching that the config turns off is turned on", async () => {
    const config = defaults({ models: { "anthropic/claude-sonnet-4-6": { params: { cacheRetention: "none" } } } });
    const { fixes } = await findingOf("cache-off", { config, sessions: [billed({ input: 25_000 })] });
    expect(valuesOf(fixes[0])).toEqual({ cacheRetention: "short" });
    expect(await findingOf("cache-off", { sessions: [billed({ input: 25_000 })] })).toMatchObject({ fixes: [] });
    expect(await findingOf("cache-off", { sessions: [billed({ input: 100, cacheRead: 24_900 })] })).toBeUndefined();
  });

  test("frequent changes of model, and not one", async () => {
    const home = (switches) => ({
      sessions: [
        repeat(switches, pasted(30_000), (each, at) =>
          chat(1, 1, each.switchModel(at % 2 ? "anthropic/claude-sonnet-4-6" : OPUS.model)),
        ),
      ],
    });
    expect((await findingOf("cache-model-switch", home(4))).evidence).toHaveLength(4);
    expect(await findingOf("cache-model-switch", home(1))).toBeUndefined();
  });

  test("frequent compactions, and not one", async () => {
    const home = (compactions) => ({
      sessions: [
        repeat(compactions, pasted(30_000), (each, at) => chat(1, 1, each.compact(prose(15_000, `valve ${at}`)))),
      ],
    });
    expect((await findingOf("cache-compaction", home(4))).evidence).toHaveLength(4);
    expect(await findingOf("cache-compaction", home(1))).toBeUndefined();
  });
});

describe("pruning", () => {
  test("is reported as inert for Gemini only on a release that never prunes it", async () => {
    const home = (version) => ({
      version,
      config: defaults({ contextPruning: { mode: "cache-ttl" } }),
      sessions: [chat(9, 120, reading(5000, { model: "google/gemini-3-pro-preview" }))],
    });
    expect((await findingOf("pruning-inert", home("2026.2.26"))).title.en).toContain("gemini-3-pro-preview");
    expect(await findingOf("pruning-inert", home("2026.6.11"))).toBeUndefined();
  });

  test("is turned off where it sends one request short and the next one whole again", async () => {
    const session = repeat(6, conversation().user("Read them"), (each, at) => each.tool("read", { at }, prose(10_000)));
    chat(3, 0, session.reply("Done").user(prose(20_000)).reply("Noted."));
    const { totalTokens } = JSON.parse(JSON.stringify(session.entries.at(-1))).message.usage;
    repeat(4, session, (each) => {
      each
        .wait(10)
        .user("More")
        .reply("Done", { usage: { output: 2, cacheWrite: 28_000 } });
      each.user("And more").reply("Done", { usage: { output: 2, cacheRead: 5000, cacheWrite: totalTokens - 5000 } });
    });
    const config = defaults({ contextTokens: 200_000, contextPruning: { mode: "cache-ttl", ttl: "5m" } });
    const { fixes } = await findingOf("pruning-costly", { version: "2026.2.26", sessions: [session], config });
    expect(valuesOf(fixes[0])).toEqual({ pruning: "off" });
  });

  test("that has nothing to cut costs nothing", async () => {
    const home = {
      config: defaults({ contextPruning: { mode: "cache-ttl" } }),
      sessions: [chat(9, 120, reading(5000))],
    };
    expect(await findingOf("pruning-costly", home)).toBeUndefined();
  });
});

describe("sessions", () => {
  test("one that runs for days is reset each night, unless the config does so", async () => {
    const home = (config) => ({ version: "2026.9.6", config, sessions: [chat(12, 8 * 60, pasted(10_000))] });
    expect(valuesOf((await findingOf("never-resets", home({}))).fixes[0])).toEqual({ dailyResetHour: 4 });
    expect(await findingOf("never-resets", home({ session: { reset: { mode: "daily" } } }))).toBeUndefined();
    expect(
      await findingOf("never-resets", { version: "2026.9.6", sessions: [chat(12, 60, pasted(10_000))] }),
    ).toBeUndefined();
  });

  test("scheduled runs inside the chat, and not in a session of their own", async () => {
    const runs = (session) =>
      repeat(4, session, (each) => each.wait(60).user("[cron:j1 Report] Send the report").reply("Sent"));
    const finding = await findingOf("background-in-chat", { sessions: [runs(pasted(20_000))] });
    expect(finding.title.en).toContain("4 scheduled runs");
    const apart = [pasted(20_000), runs(pasted(20_000, { key: "agent:main:cron:j1" }))];
    expect(await findingOf("background-in-chat", { sessions: apart })).toBeUndefined();
  });
});
