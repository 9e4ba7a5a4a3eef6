// From a reply's usage, in every shape that logs give it, to totals and dollars.
import { expect, test } from "vitest";
import { readUsage } from "@/lib/openclaw/transcripts/usage";
import { setUserPrices } from "@/lib/store/edits";
import { queryOverview } from "@/lib/store/overview";
import { queryReport } from "@/lib/store/report";
import { conversation } from "@/tests/support/conversation";
import { writeFiles, writeHome } from "@/tests/support/home";
import { expectSourcesToAddUp, expectTotals, reportOf, scratchStore } from "@/tests/support/store";

const usage = (input, output, cacheRead = 0, cacheWrite = 0) => ({ input, output, cacheRead, cacheWrite });
const notesOf = (report) => report.notes.map((note) => note.en).join("\n");

test.each([
  [{ input: 3, cacheRead: 70_000, cacheWrite: 2000 }, usage(3, 0, 70_000, 2000)],
  [{ input: 1000, cacheRead: 800, output: 50, totalTokens: 1050 }, usage(200, 50, 800)],
  [{ input: 1000, cacheRead: 800, output: 50, totalTokens: 1850 }, usage(1000, 50, 800)],
  [{ inputTokens: 7, outputTokens: 2, cache_read: 5, cache_write: 1 }, usage(7, 2, 5, 1)],
  [
    { input_tokens: 7, output_tokens: 2, cache_read_input_tokens: 5, cache_creation_input_tokens: 1 },
    usage(7, 2, 5, 1),
  ],
  [{ promptTokens: 7, completionTokens: 2 }, usage(7, 2)],
  [{ prompt_tokens: 900, completion_tokens: 2, cached_tokens: 800 }, usage(100, 2, 800)],
  [
    { prompt_tokens: 900, completion_tokens: 2, total_tokens: 902, prompt_tokens_details: { cached_tokens: 800 } },
    usage(100, 2, 800),
  ],
  [{ input_tokens: 900, output_tokens: 2, input_tokens_details: { cached_tokens: 800 } }, usage(100, 2, 800)],
])("reads %j", (raw, expected) => {
  expect(readUsage(raw)).toMatchObject({ usage: expected, repaired: false });
});

test("negative counts and impossible costs are flagged and priced again", async () => {
  const session = conversation()
    .user("a")
    .reply("x", { usage: { input: -500, output: 1000, cost: { total: -3 } } })
    .user("b")
    .reply("y", { usage: { input: 1000, cost: { input: 3000, total: 3000 } } });
  const report = await reportOf(writeHome({ sessions: [session] }));
  expectTotals(report, { requests: 2, tokens: usage(1000, 1000), usd: 0.018 });
  expect(report.repairedRequests).toBe(2);
  expect(report.warnings[0].message.en).toMatch(/^Line 3 has a negative/);
  expect(notesOf(report)).toMatch(/impossible count or cost/);
});

test("usage summed over a tool loop is spend, not context growth", async () => {
  const session = conversation()
    .user("Fix it")
    .reply("Done", { api: "cli", usage: { input: 150_000, output: 900 } });
  const report = await reportOf(writeHome({ sessions: [session] }));
  expectTotals(report, session.totals);
  expect(report.sources[0]).toMatchObject({ name: "whole turns", tokens: 150_000 });
});

test("replies with all-zero usage are estimated apart, with the hint that fixes them", async () => {
  const report = await reportOf(
    writeHome({ sessions: [conversation().user("Hi").reply("Hello there", { usage: {} })] }),
  );
  expect(report).toMatchObject({
    requests: 0,
    usd: 0,
    sessions: 1,
    estimated: { byReason: [{ reason: "unreported", requests: 1 }] },
  });
  expect(notesOf(report)).toMatch(/not reported.*compat\.supportsUsageInStreaming/);
});

test("mirrors and unbilled errors are no requests, and a billed error is one", async () => {
  const session = conversation()
    .user("Hi")
    .reply("", { usage: {}, stopReason: "error" })
    .reply("Half", { stopReason: "error" })
    .reply("Hello");
  const totals = structuredClone(session.totals);
  session.reply("Hello", { provider: "openclaw", model: "delivery-mirror", usage: { input: 10 } });
  const report = await reportOf(writeHome({ sessions: [session] }));
  expectTotals(report, totals);
  expect(report).toMatchObject({ requests: 2, estimated: { requests: 0 } });
});

test("stored spend follows the catalogue, the config and the user's own price, zero included", async () => {
  const spend = (model) =>
    conversation({ model, price: null })
      .user("Hi")
      .reply("x", { usage: { input: 100_000 } });
  const home = writeHome({ sessions: [spend("anthropic/claude-sonnet-4-6"), spend("lab/secret-model")] });
  const store = await scratchStore();
  const origins = async () =>
    (await queryOverview(store, {}, "UTC")).models.map(({ model, origins }) => [model, origins]).sort();
  const unknown = await reportOf(home, store);
  expect(unknown).toMatchObject({ unpricedRequests: 1, usd: expect.closeTo(0.3) });
  expect(notesOf(unknown)).toMatch(/no known price/);
  expect(await origins()).toEqual([
    ["anthropic/claude-sonnet-4-6", { catalogue: 1 }],
    ["lab/secret-model", { unpriced: 1 }],
  ]);

  const providers = { lab: { models: [{ id: "secret-model", cost: usage(2, 4) }] } };
  writeFiles({ "openclaw.json": JSON.stringify({ models: { providers } }) }, home);
  expect(await reportOf(home, store)).toMatchObject({ unpricedRequests: 0, usd: expect.closeTo(0.5) });
  expect((await origins())[1][1]).toEqual({ config: 1 });

  await setUserPrices(store, { "lab/secret-model": usage(0, 0) });
  const free = await queryReport(store);
  expect(free).toMatchObject({ unpricedRequests: 0, usd: expect.closeTo(0.3) });
  expectSourcesToAddUp(free);
});

test.each([
  ["2026.2.26", /erases heartbeats/, /recaps/],
  ["2026.9.6", /recaps/, /erases heartbeats/],
])("the report says what the totals leave out on %s", async (version, says, doesNotSay) => {
  const session = conversation()
    .user("Hi")
    .reply("Hello", { api: "other" })
    .compact("Greeted.")
    .user("And?")
    .reply("Nothing", { api: "other" });
  const report = await reportOf(writeHome({ version, sessions: [session] }));
  expectTotals(report, session.totals);
  expect(report.estimated.byReason).toMatchObject([{ reason: "compaction", requests: 1 }]);
  expect(notesOf(report)).toMatch(says);
  expect(notesOf(report)).not.toMatch(doesNotSay);
});
