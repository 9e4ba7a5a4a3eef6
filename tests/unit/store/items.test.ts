// What entries become: items with their sizes, triggers and previews.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { estimateText } from "@/lib/ledger/estimate";
import { countTokens } from "@/lib/ledger/tokenizer";
import { querySession } from "@/lib/store/session-detail";
import { querySessions } from "@/lib/store/session-list";
import { conversation } from "@/tests/support/conversation";
import { writeFiles, writeHome } from "@/tests/support/home";
import { jsonl, reportOf, SESSIONS, scratchStore } from "@/tests/support/store";

async function read(session, home = writeHome({ sessions: [session] })) {
  const store = await scratchStore();
  await reportOf(home, store);
  const { record, previews, summary } = await querySession(store, (await querySessions(store)).rows[0].id);
  return { ...record.conversation, record, previews, summary, store };
}

const lines = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("\n");
const FRUIT = ["apple", "lemon", "cherry", "orange", "melon"];

test.each([
  [
    "English",
    "The agent reads its memory file every morning, then checks the calendar and writes a short summary. ".repeat(200),
  ],
  [
    "Chinese",
    "今天早上我检查了服务器的日志，发现数据库备份没有按时完成。请提醒同事在下午开会之前重新运行任务，并把结果发到群里。".repeat(
      200,
    ),
  ],
  ["code", readFileSync(join(import.meta.dirname, "../../../lib/ledger/facts.ts"), "utf8")],
  [
    "a log",
    lines(
      500,
      (at) =>
        `${new Date(1.8e12 + at * 7919).toISOString()} INFO worker-${at % 9} sent ${FRUIT[at % 5]} in ${at * 3}ms`,
    ),
  ],
  ["CSV", lines(900, (at) => `${1000 + at},${FRUIT[at % 5]},${at % 37},${(at * 1.37).toFixed(2)}`)],
  [
    "JSON",
    JSON.stringify(
      Array.from({ length: 300 }, (_, id) => ({ id, name: FRUIT[id % 5], inStock: id % 2 > 0 })),
      null,
      2,
    ),
  ],
  ["base64", randomBytes(30_000).toString("base64")],
])("the estimate of %s is within a tenth of o200k", (_, text) => {
  expect(Math.abs(estimateText(text).tokens / countTokens(text) - 1)).toBeLessThan(0.1);
});

test("wide characters are counted in short texts and estimated in long ones", () => {
  expect(estimateText("OK，你好 こんにちは").wideChars).toBe(8);
  expect(estimateText("中文 text ".repeat(10_000)).wideChars / 20_000).toBeCloseTo(1, 1);
});

test.each([
  ["[Thu 2026-12-17 08:02 UTC] Please edit HEARTBEAT.md", {}, "chat"],
  ["System: [2026-12-17 09:47:00 UTC] Model switched.\n\n[Thu 2026-12-17 09:48 UTC] Go on", {}, "chat"],
  ["[OpenClaw heartbeat poll]", {}, "heartbeat"],
  ["System: [09:47] Exec finished\n\nRead HEARTBEAT.md if it exists (workspace context).", {}, "heartbeat"],
  ["看看邮箱有没有新邮件。\nCurrent time: Thursday, December 17th, 2026 — 8:30 AM (UTC)", {}, "heartbeat"],
  ["Anything new?", { provenance: { kind: "internal_system", sourceTool: "heartbeat" } }, "heartbeat"],
  ["[cron:42 digest] Write it.\nCurrent time: Thursday", {}, "cron"],
  ["[Thu 2026-12-17 09:46 UTC] [Subagent Context] You are running as a subagent (depth 1/1).", {}, "subagent"],
  ["[Thu 2026-12-17 09:46 UTC] [System Message] A subagent task just completed.", {}, "system"],
  ["Pre-compaction memory flush. Store durable memories now.\nCurrent time: Friday", {}, "system"],
  ["From another session", { provenance: { kind: "inter_session" } }, "system"],
])("the turn opened by %j has its trigger", async (content, fields, trigger) => {
  const session = conversation().entry({ type: "message", message: { role: "user", content, ...fields } });
  const { calls } = await read(session.tool("exec", { command: "ls" }, "a").reply("Done"));
  expect(calls.map((call) => call.trigger)).toEqual([trigger, trigger]);
});

test("a reply after a finished turn is an announce, and a slash command reaches no model", async () => {
  const notice = { provider: "openclaw", model: "gateway-injected", usage: {} };
  const session = conversation()
    .user("/model opus")
    .reply("Model set.", notice)
    .user("Start")
    .reply("Started")
    .reply("It is done")
    .heartbeat();
  const { items, summary } = await read(session);
  expect(items.map(({ kind, trigger, quiet }) => `${kind} ${trigger}${quiet ? " quiet" : ""}`)).toEqual([
    "user chat quiet",
    "notice chat",
    "user chat",
    "assistant chat",
    "assistant system",
    "user heartbeat",
    "assistant heartbeat quiet",
  ]);
  expect(summary.name).toBe("Start");
});

test("a result knows its tool, skill, arguments and failure", async () => {
  const session = conversation()
    .user("Look", [[750, 100]])
    .tool("read", { path: "~/skills/weather/SKILL.md" }, "# Weather")
    .tool("exec", { command: "mcporter call linear.list_issues" }, "no", { details: { exitCode: 1 } })
    .tool("exec", { command: "mcporter call linear.list_issues" }, "yes")
    .tool("tool_call", { id: "x" }, "found");
  const details = { parentToolCallId: session.entries.at(-1).message.toolCallId, toolName: "memory__search" };
  const nested = { role: "custom", customType: "openclaw.nested-tool.v1", excludeFromContext: true, details };
  session.entries.splice(-1, 0, { type: "message", id: "nested", message: nested });
  const { items, previews } = await read(session);
  const results = items.filter((item) => item.kind === "result");
  expect(items).toHaveLength(9);
  expect(items[0]).toMatchObject({ images: 1, imageTokens: 100, chars: 4 });
  expect(results).toMatchObject([
    { tool: "read", skill: "weather", error: false },
    { tool: "exec", skill: "mcporter:linear", error: true, detailChars: 14 },
    { argHash: results[1].argHash, error: false },
    { tool: "memory__search", deferred: true },
  ]);
  expect(results[0].argHash).not.toBe(results[1].argHash);
  expect(previews[2]).toEqual({ text: "# Weather", label: "~/skills/weather/SKILL.md" });
});

test("injected text, summaries, resets and moved leaves take their place in the tree", async () => {
  const session = conversation()
    .user("Hi")
    .entry({ type: "custom", customType: "note" })
    .reply("Hello")
    .entry({ type: "custom_message", content: "Reminder" })
    .entry({ type: "message", message: { role: "bashExecution", command: "ls", output: "a" } })
    .entry({ type: "compaction", summary: "So far", firstKeptEntryId: "e2" })
    .entry({ type: "leaf", targetId: "e3" })
    .entry({ type: "branch_summary", summary: "Tried ls" })
    .entry({ type: "reset" });
  expect((await read(session)).items.map(({ kind, parent, keptFrom }) => [kind, parent, keptFrom])).toEqual([
    ["user", -1, -1],
    ["assistant", 0, -1],
    ["user", 1, -1],
    ["user", 2, -1],
    ["summary", 3, 1],
    ["summary", 1, -1],
    ["reset", 5, -1],
  ]);
});

test.each([
  [{}, "2026.9.6", { version: "2026.2.26", basis: "inferred" }],
  [{ responseId: "r" }, "2026.9.6", { version: "2026.6.11", basis: "inferred" }],
  [{ responseId: "r" }, "2026.4.15", { version: "2026.4.15", basis: "inferred" }],
  [{ responseId: "r", __openclaw: { runId: "x" } }, "2026.2.26", { version: "2026.9.6", basis: "inferred" }],
])("a reply with %j in a home of %s dates its session", async (fields, version, expected) => {
  const session = conversation().user("Hi").reply("Hello", fields);
  expect((await read(session, writeHome({ version, sessions: [session] }))).record.version).toEqual(expected);
});

test("a trajectory's head gives an archived session its key and version", async () => {
  const session = conversation({ id: "s" }).user("Hi").reply("Hello");
  const event = { sessionId: "s", sessionKey: "agent:main:main:heartbeat" };
  const trajectory = jsonl([event, { ...event, data: { harness: { version: "2026.6.35" } } }]);
  const home = writeFiles({ [`${SESSIONS}/s.jsonl`]: session.jsonl(), [`${SESSIONS}/s.trajectory.jsonl`]: trajectory });
  const { record, calls } = await read(session, home);
  expect(record.version).toEqual({ version: "2026.6.35", basis: "recorded" });
  expect(calls[0].trigger).toBe("heartbeat");
});

test("no secret reaches the store, even where a preview's cut falls inside one", async () => {
  const [shaped, known] = ["sk-ant-api03-Zx81QpLm4TtYw0aB7cDe", "plain-looking-gateway-word"];
  const session = conversation()
    .user(`My key is ${shaped}`)
    .tool("exec", { command: `login ${known}` }, `${"x ".repeat(42)}${known} and more`)
    .reply(`${"y ".repeat(40)}${shaped} and more`);
  const home = writeHome({
    sessions: [session],
    config: { gateway: { auth: { token: known } } },
    entries: { "agent:main:main": { label: known } },
  });
  const { store, previews } = await read(session, home);
  expect(previews[0].text).toMatch(/^My key is sk-•+$/);
  await store.db.$client.execute("PRAGMA wal_checkpoint(TRUNCATE)");
  const stored = readdirSync(store.dataDir)
    .map((name) => readFileSync(join(store.dataDir, name), "latin1"))
    .join("");
  expect(stored).toContain("My key is");
  expect(stored).not.toMatch(/api03|plain-looking/);
});
