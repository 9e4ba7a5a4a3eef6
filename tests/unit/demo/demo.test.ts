import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareDemo } from "@/lib/demo/demo";
import { addHome, setupsOf } from "@/lib/store/homes";
import { queryReport } from "@/lib/store/report";
import { openStore, type Store } from "@/lib/store/store";
import { sync } from "@/lib/store/sync";
import { scratchDir } from "@/tests/support/shared";

const DAY = 86_400_000;
const NOW = new Date(2026, 8, 16, 18).getTime();
let store: Store;
let home: number;

beforeAll(async () => {
  const dataDir = scratchDir();
  const { stateDir } = await prepareDemo(dataDir, NOW);
  store = await openStore(dataDir);
  home = await addHome(store, stateDir);
  await sync(store);
});
afterAll(() => store.close());

const tokensOf = ({ sources }, ...kinds) =>
  sources.reduce((sum, { kind, tokens }) => sum + (kinds.length === 0 || kinds.includes(kind) ? tokens : 0), 0);

test("the month ends today, and is explained with next to nothing left over", async () => {
  const report = await queryReport(store, {});
  expect(report).toMatchObject({ warnings: [], unpricedRequests: 0, repairedRequests: 0 });
  expect(tokensOf(report, "unattributed") / tokensOf(report)).toBeLessThan(0.01);
  expect((await queryReport(store, { since: NOW - DAY / 2 })).requests).toBeGreaterThan(0);
  expect((await queryReport(store, { since: NOW })).requests).toBe(0);
  for (const trigger of ["chat", "heartbeat", "cron", "subagent"]) {
    expect((await queryReport(store, { trigger })).requests).toBeGreaterThan(0);
  }
});

test("its version is certain, so that a profile can be applied without asking", async () => {
  for (const { version } of await setupsOf(store, home))
    expect(version).toEqual({ version: "2026.6.11", basis: "recorded" });
});

test("the coder pays for MCP schemas and tool results", async () => {
  const report = await queryReport(store, { agent: "coder" });
  expect(tokensOf(report, "mcp-schema", "tool-result") / tokensOf(report)).toBeGreaterThan(0.7);
});

test("the shop pays about $800 in two weeks for images and heartbeats, with its persona cut", async () => {
  const filter = { agent: "shop", since: NOW - 14 * DAY };
  const report = await queryReport(store, filter);
  expect(Math.abs(report.usd - 800)).toBeLessThan(50);
  expect(report.sources[0].kind).toBe("image");
  expect((await queryReport(store, { ...filter, trigger: "heartbeat" })).usd).toBeGreaterThan(report.usd / 2);
  const shop = (await setupsOf(store, home)).find(({ agent }) => agent === "shop");
  expect(shop.bootstrap.find(({ name }) => name === "SOUL.md").text).toHaveLength(27_673);
});

test("the butler lists 95 skills in every request", async () => {
  const report = await queryReport(store, { agent: "butler" });
  expect(report.sources.filter(({ kind }) => kind === "skill")).toHaveLength(95);
  expect(tokensOf(report, "skill") / report.requests).toBeGreaterThan(5000);
});

test("changes last for the day, and the next day starts afresh", async () => {
  const dataDir = scratchDir();
  const config = join((await prepareDemo(dataDir, NOW)).stateDir, "openclaw.json");
  const original = readFileSync(config, "utf8");
  writeFileSync(config, "{}");
  await prepareDemo(dataDir, NOW + 1000);
  expect(readFileSync(config, "utf8")).toBe("{}");
  await prepareDemo(dataDir, NOW + DAY);
  expect(readFileSync(config, "utf8")).toBe(original);
});
