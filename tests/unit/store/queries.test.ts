// Filters, days, lists and several homes.
import { cpSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addDays, dayOf, startOfDay } from "@/lib/store/days";
import { deleteEverything, forgetHome, setUserVersion } from "@/lib/store/edits";
import { loadHistory } from "@/lib/store/history";
import { addFoundHomes, listHomes } from "@/lib/store/homes";
import { queryMonth } from "@/lib/store/month";
import { queryOverview } from "@/lib/store/overview";
import { queryReport } from "@/lib/store/report";
import { querySession } from "@/lib/store/session-detail";
import { queryFilterChoices, querySessions } from "@/lib/store/session-list";
import { conversation } from "@/tests/support/conversation";
import { writeFiles, writeHome } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import { expectSourcesToAddUp, expectTotals, reportOf, scratchStore, sumTotals } from "@/tests/support/store";

const DAY_MINUTES = 1440;
const DOLLARS = (usd) => ({ usage: { output: Math.round((usd / 15) * 1e6), input: 1 } });

async function storeOf(home) {
  const store = await scratchStore();
  await reportOf(writeHome(home), store);
  return store;
}

test.each([
  ["America/New_York", "2026-02-12"],
  ["UTC", "2026-02-13"],
  ["Asia/Kathmandu", "2026-02-13"],
])("a request at 02:00 UTC on 13 February falls on its day in %s", async (zone, day) => {
  const store = await storeOf({
    sessions: [
      conversation({ start: Date.parse("2026-02-13T02:00Z") })
        .user("Hi")
        .reply("Hello"),
    ],
  });
  const { days } = await queryOverview(store, {}, zone);
  expect(days).toMatchObject([{ day, requests: 1 }]);
  expect((await queryReport(store, { since: days[0].since, until: days[0].until })).requests).toBe(1);
});

test("days follow the clocks when they change", () => {
  const hours = (day, zone) => (startOfDay(addDays(day, 1), zone) - startOfDay(day, zone)) / 3_600_000;
  expect([hours("2026-03-08", "America/New_York"), hours("2026-11-01", "America/New_York")]).toEqual([23, 25]);
  expect(startOfDay("2026-09-06", "America/Santiago")).toBe(Date.parse("2026-09-06T04:00Z"));
  expect(dayOf(Date.parse("2026-01-01T18:15Z"), "Asia/Kathmandu")).toBe("2026-01-02");
});

test("filters that cut through a session split its totals exactly", async () => {
  const session = conversation().user("Hi").reply("Hello");
  const [early, cut] = [structuredClone(session.totals), session.now()];
  session.heartbeat().switchModel("anthropic/claude-sonnet-4-5").user("More").reply("Sure");
  const store = await storeOf({ sessions: [session] });
  expectTotals(await queryReport(store, { until: cut }), early);
  for (const halves of [
    [{ until: cut }, { since: cut }],
    [{ trigger: "chat" }, { trigger: "heartbeat" }],
    [{ model: "anthropic/claude-sonnet-4-6" }, { model: "anthropic/claude-sonnet-4-5" }],
  ]) {
    const reports = await Promise.all(halves.map((filter) => queryReport(store, filter)));
    reports.forEach(expectSourcesToAddUp);
    expect(reports.map((report) => report.requests).sort()).toEqual([1, 2]);
    expect(sumTotals(...reports).tokens).toEqual(session.totals.tokens);
  }
});

test("the overview stacks each day four ways, names cron jobs and marks an unusual day", async () => {
  const main = conversation();
  for (const usd of [1, 1, 1, 1, 1, 1.2]) main.user("Hi").reply("x", DOLLARS(usd)).wait(DAY_MINUTES);
  const cron = conversation({ key: "agent:ops:cron:j1", start: main.now() + 86_400_000 })
    .user("[cron:j1 digest] Go")
    .reply("x", DOLLARS(1.5));
  cron.user("Again").reply("y", DOLLARS(1.5)).user("Again").reply("z", DOLLARS(1.5));
  const store = await storeOf({ sessions: [main], agents: { ops: { sessions: [cron] } } });
  const { days, stacks, cronJobs, dearest, report } = await queryOverview(store, {}, "UTC");
  expect(days.map((day) => [day.requests, day.unusual]).slice(4)).toEqual([
    [1, false],
    [1, false],
    [0, false],
    [3, true],
  ]);
  for (const stack of Object.values(stacks))
    expect(stack.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(report.usd, 9);
  expect(stacks.trigger.map(({ key }) => key)).toEqual(["chat", "cron:j1"]);
  expect(cronJobs).toEqual({ j1: "digest" });
  expect(dearest.map((session) => session.agent)).toEqual(["main", "ops"]);
  expectTotals(await queryReport(store, { cronJob: "j1" }), cron.totals);
  expect((await queryFilterChoices(store)).agents).toEqual(["main", "ops"]);
});

test("the month is projected at the pace of the last week", async () => {
  const session = conversation({ start: Date.parse("2026-08-25T12:00Z") });
  for (let day = 0; day < 17; day++) session.user("Hi").reply("x", DOLLARS(1)).wait(DAY_MINUTES);
  const month = await queryMonth(await storeOf({ sessions: [session] }), {}, "UTC", Date.parse("2026-09-11T00:00Z"));
  expect(month).toMatchObject({ month: "2026-09", usd: expect.closeTo(10, 2), projectedUsd: expect.closeTo(30, 2) });
});

test("the list sorts, searches and puts sub-agents under their parents", async () => {
  const main = conversation().user("Plan the garden").reply("x", DOLLARS(1));
  const other = conversation().user("整理发票").tool("read", { path: "a" }, "text").reply("x");
  const child = conversation({ key: "agent:main:subagent:1" }).user("Count seeds").reply("x", DOLLARS(0.1));
  const grandchild = conversation({ key: "agent:main:subagent:2" }).user("Count more").reply("x", DOLLARS(0.05));
  const entries = {
    [child.key]: { spawnedBy: "agent:main:main", label: "seeds" },
    [grandchild.key]: { spawnedBy: child.key },
  };
  const store = await storeOf({ sessions: [main, other, child, grandchild], entries });
  const names = async (query) =>
    (await querySessions(store, {}, query)).rows.map((row) => [row.name, ...row.children.map(({ name }) => name)]);
  expect(await names({})).toEqual([["Plan the garden", "seeds", "Count more"], ["整理发票"]]);
  expect(await names({ ascending: true, limit: 1 })).toEqual([["整理发票"]]);
  expect(await names({ search: "SEEDS" })).toEqual([["seeds"]]);
  expect(await names({ source: { kind: "tool-result", name: "read" } })).toEqual([["整理发票"]]);
  const [{ children }] = (await querySessions(store)).rows;
  const detail = await querySession(store, children[0].id);
  expect(detail).toMatchObject({
    summary: { triggers: ["subagent"] },
    parent: { name: "Plan the garden" },
    children: [{ name: "Count more" }],
  });
});

test("a copy of a home counts once beside it, in full alone, and takes over when the other is forgotten", async () => {
  const [shared, grown] = [conversation().user("Hi").reply("Hello"), conversation().user("Private words").reply("Yes")];
  const [original, copy, store] = [writeHome({ sessions: [shared, grown] }), scratchDir(), await scratchStore()];
  const copied = sumTotals(shared.totals, grown.totals);
  cpSync(original, copy, { recursive: true });
  writeHome({ dir: original, sessions: [shared, grown.user("Only in the original").reply("So")] });
  await reportOf(copy, store);
  const all = sumTotals(shared.totals, grown.totals);
  expectTotals(await reportOf(original, store), all);
  expectTotals(await reportOf(copy, store), copied);
  expectTotals(await queryReport(store), all);
  expect((await loadHistory(store)).sessions).toHaveLength(2);

  await forgetHome(store, (await listHomes(store))[1].id);
  expectTotals(await queryReport(store), copied);
  expect(readFileSync(join(store.dataDir, "clawback.db"), "latin1")).not.toContain("Only in the original");
  await addFoundHomes(store, { OPENCLAW_STATE_DIR: original, HOME: scratchDir() });
  expect(await listHomes(store)).toHaveLength(1);

  await deleteEverything(store);
  expect(await queryReport(store)).toMatchObject({ requests: 0, sources: [] });
  expect(readFileSync(join(store.dataDir, "clawback.db"), "latin1")).not.toContain("Private words");
});

test("every setup and report is kept, so an old request is explained by the files of its own time", async () => {
  const session = conversation().user("Hi").reply("Hello");
  const [home, store] = [scratchDir(), await scratchStore()];
  function save(files, time) {
    writeHome({ dir: home, sessions: [session], files });
    for (const path of ["openclaw.json", "workspace", ...Object.keys(files).map((name) => `workspace/${name}`)]) {
      utimesSync(join(home, path), time / 1000, time / 1000);
    }
  }
  save({ "SOUL.md": "Be kind." }, session.now() - 60_000);
  await reportOf(home, store);
  const changedAt = session.wait(60).now();
  session.wait(60).user("Again").reply("Yes");
  save({ "SOUL.md": "Be kind.", "USER.md": "Likes tea. ".repeat(90) }, changedAt);
  const later = await reportOf(home, store, { since: changedAt });

  const [{ record }] = (await loadHistory(store)).sessions;
  expect([record.setups.length, record.reports.length]).toEqual([2, 2]);
  const userTokens = (report) => report.sources.find(({ name }) => name === "USER.md")?.tokens ?? 0;
  expect(userTokens(await queryReport(store, { until: changedAt }))).toBeLessThan(userTokens(later) / 5);
});

test("a history keeps its identity, and its unchanged sessions keep theirs", async () => {
  const [quiet, busy] = [conversation().user("a").reply("b"), conversation().user("c").reply("d")];
  const [home, store] = [writeHome({ sessions: [quiet, busy] }), await scratchStore()];
  await reportOf(home, store);
  const before = await loadHistory(store);
  expect(await loadHistory(store)).toBe(before);
  writeFiles({ [`agents/main/sessions/${busy.id}.jsonl`]: busy.user("e").reply("f").jsonl() }, home);
  await reportOf(home, store);
  const after = await loadHistory(store);
  expect(after.sessions.map((session) => before.sessions.includes(session))).toEqual([true, false]);
});

test("the user's version holds until it is taken back", async () => {
  const store = await storeOf({ sessions: [conversation().user("Hi").reply("Hello", { responseId: "r" })] });
  const version = async () => (await loadHistory(store)).sessions[0].record.version;
  await setUserVersion(store, 1, "OpenClaw 2026.9.6 (eb377ac)");
  expect(await version()).toEqual({ version: "2026.9.6", basis: "user" });
  await setUserVersion(store, 1, null);
  expect((await version()).version).toBe("2026.6.11");
  await expect(setUserVersion(store, 1, "latest")).rejects.toThrow(/not an OpenClaw version/);
});
