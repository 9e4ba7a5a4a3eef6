// Finding and reading JSONL transcripts in all the states that users' homes hold them in.
import { appendFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MAX_LINE_BYTES, MAX_NESTING } from "@/lib/openclaw/transcripts/lines";
import { querySession } from "@/lib/store/session-detail";
import { querySessions } from "@/lib/store/session-list";
import { querySources } from "@/lib/store/sources";
import { revisionOf } from "@/lib/store/store";
import { conversation } from "@/tests/support/conversation";
import { writeFiles } from "@/tests/support/home";
import {
  coldArchive,
  expectTotals,
  jsonl,
  reportOf,
  SESSIONS,
  scratchStore,
  sumTotals,
  zstd,
} from "@/tests/support/store";

const STAMP = "2026-09-14T10-00-00.000Z";
const chat = (options = {}) =>
  conversation(options).user("Hi").reply("Hello").user("List").tool("exec", { command: "ls" }, "a").reply("One");
const homeWith = (files) =>
  writeFiles(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${SESSIONS}/${name}`, text])));
const pathIn = (home, name = "s.jsonl") => join(home, SESSIONS, name);

test("reset and deleted archives, compressed or not, and cold storage are counted", async () => {
  const sessions = Array.from({ length: 5 }, () => chat());
  const report = await reportOf(
    homeWith({
      [`a.jsonl.reset.${STAMP}`]: sessions[0].jsonl(),
      [`b.jsonl.deleted.${STAMP}`]: sessions[1].jsonl(),
      [`c.jsonl.reset.${STAMP}.zst`]: zstd(sessions[2].jsonl()),
      [`d.jsonl.deleted.${STAMP}.${"ab".repeat(16)}.zst`]: zstd(sessions[3].jsonl()),
      [`cold/${"0".repeat(64)}.jsonl.zst`]: coldArchive(sessions[4]),
    }),
  );
  expectTotals(report, sumTotals(...sessions.map((session) => session.totals)));
  expect(report).toMatchObject({ sessions: 5, warnings: [] });
});

test("a transcript beside its checkpoint, backups and trajectory is one session, once", async () => {
  const session = chat({ id: "s" });
  const copies = ["s.checkpoint.1f0c.jsonl", `s.jsonl.bak.${STAMP}`, "s.jsonl.bak-12-34", "s.jsonl.migrated"];
  const trajectory = jsonl([{ traceSchema: "openclaw-trajectory", sessionId: "s", data: { usage: { input: 9 } } }]);
  const files = Object.fromEntries(["s.jsonl", ...copies].map((name) => [name, session.jsonl()]));
  const store = await scratchStore();
  const report = await reportOf(homeWith({ ...files, "s.trajectory.jsonl": trajectory }), store);
  expectTotals(report, session.totals);
  expect(report.sessions).toBe(1);
  const [{ files: listed }] = await querySources(store);
  expect(listed.filter((file) => file.state === "skipped" && file.reasons.length === 1)).toHaveLength(5);
});

test.each(["parent", "fork"])("a fork's copy is context, not spend, with the %s read first", async (first) => {
  const parent = conversation({ id: "z-parent" }).user("Hi").reply("Hello");
  const own = conversation({ id: "a-fork", start: parent.now() + 60_000 })
    .user("More")
    .reply("Sure", { usage: { input: 5100, output: 2 } });
  const [header, ...added] = own.entries;
  const fork = [
    header,
    ...parent.entries.slice(1),
    ...added.map(({ parentId: _, ...entry }) => ({ ...entry, id: `f${entry.id}` })),
  ];
  const files = { parent: parent.jsonl(), fork: jsonl(fork) };
  const store = await scratchStore();
  const home = homeWith({ [`${first}.jsonl`]: files[first] });
  await reportOf(home, store);
  for (const [name, text] of Object.entries(files)) writeFileSync(pathIn(home, `${name}.jsonl`), text);

  expectTotals(await reportOf(home, store), sumTotals(parent.totals, own.totals));
  const { rows } = await querySessions(store, {}, { search: "a-fork" });
  expect(rows[0].tokens).toEqual(own.totals.tokens);
  const { conversation: read } = (await querySession(store, rows[0].id)).record;
  expect(read.calls.map((call) => call.status)).toEqual(["copy", "counted"]);
  expect(read.items.map((item) => item.parent)).toEqual([-1, 0, 1, 2]);
});

test("a fork that keeps its parent's header time still leaves the copied spend with the parent", async () => {
  const parent = conversation({ id: "z-parent" }).user("Hi").reply("Hello");
  const [header, ...entries] = parent.entries;
  const fork = [{ ...header, id: "a-fork", parentSession: "/old/z-parent.jsonl" }, ...entries];
  const store = await scratchStore();
  await reportOf(homeWith({ "z.jsonl": parent.jsonl(), "a.jsonl": jsonl(fork) }), store);
  expect((await querySessions(store, {}, { search: "z-parent" })).rows[0].tokens).toEqual(parent.totals.tokens);
});

test("two runs with one time, one usage and no response id both count", async () => {
  const same = { responseId: undefined, usage: { input: 100, output: 5 } };
  const [a, b] = ["Rain", "Snow"].map((text) =>
    conversation({ start: Date.UTC(2026, 1, 13) })
      .user("Weather?")
      .reply(text, same),
  );
  expectTotals(await reportOf(homeWith({ "a.jsonl": a.jsonl(), "b.jsonl": b.jsonl() })), sumTotals(a.totals, b.totals));
});

test("a branch appended again under new ids, and an abandoned one, count each real call once", async () => {
  const session = chat();
  const again = session.entries.slice(3).map((entry, at) => ({
    ...entry,
    id: `again${at}`,
    parentId: at === 0 ? "e2" : `again${at - 1}`,
    timestamp: "2026-09-15T00:00:00Z",
  }));
  session.entries.push(...again);
  session.user("Try another way").reply("Done");
  session.entries.at(-2).parentId = "e2";
  expectTotals(await reportOf(homeWith({ "s.jsonl": session.jsonl() })), session.totals);
});

test("different calls with the same entry id, response id and usage all count", async () => {
  const same = { responseId: "msg_1", usage: { input: 100, output: 5 } };
  const sessions = [1, 2].map(() => conversation().user("a").reply("x", same).user("b").reply("x", same));
  for (const entry of sessions[0].entries.slice(1)) entry.id = "same";
  const report = await reportOf(homeWith({ "a.jsonl": sessions[0].jsonl(), "b.jsonl": sessions[1].jsonl() }));
  expect(report).toMatchObject({ requests: 4, tokens: { input: 400 } });
});

test("history stays when its transcript is removed", async () => {
  const session = chat();
  const [home, store] = [homeWith({ "s.jsonl": session.jsonl() }), await scratchStore()];
  await reportOf(home, store);
  rmSync(join(home, "agents"), { recursive: true });
  expectTotals(await reportOf(home, store), session.totals);
  expect((await querySources(store))[0].files).toMatchObject([{ state: "gone" }]);
});

test("no request is lost or doubled when a transcript grows, is cut short, is rewritten or is renamed", async () => {
  const session = chat();
  const [home, store] = [homeWith({ "s.jsonl": session.jsonl() }), await scratchStore()];
  const check = async () => expectTotals(await reportOf(home, store), session.totals);
  await check();
  writeFileSync(pathIn(home), session.heartbeat().jsonl());
  await check();
  session.entries.splice(-2);
  writeFileSync(pathIn(home), session.jsonl());
  await check();
  writeFileSync(pathIn(home), session.user("After the erased heartbeat, at greater length").reply("Yes").jsonl());
  await check();
  writeFileSync(pathIn(home), session.user("And").reply("So").jsonl().replaceAll('"type":', '"type": '));
  await check();
  renameSync(pathIn(home), pathIn(home, `s.jsonl.reset.${STAMP}`));
  await check();
  const next = chat();
  writeFileSync(pathIn(home), next.jsonl());
  expectTotals(await reportOf(home, store), sumTotals(session.totals, next.totals));
});

test("a sync that finds nothing new changes nothing, and a grown file is read only from where it ended", async () => {
  const session = chat();
  const [home, store] = [homeWith({ "s.jsonl": session.jsonl() }), await scratchStore()];
  await reportOf(home, store);
  const revision = await revisionOf(store);
  await reportOf(home, store);
  expect(await revisionOf(store)).toBe(revision);

  // Damage to the part that has been read would be reported if it were read again.
  writeFileSync(pathIn(home), session.user("More").reply("Sure").jsonl().replace('"Hello"', "!Hello!"));
  const report = await reportOf(home, store);
  expectTotals(report, session.totals);
  expect(report.warnings).toEqual([]);
});

test("damage is named with file and line, and a torn last line is picked up once it is complete", async () => {
  const session = chat();
  const lines = session.jsonl().split(/(?<=\n)/);
  lines.splice(2, 0, '{"type":"message","mess\0\0\n');
  const text = lines.join("");
  const [home, store] = [homeWith({ "s.jsonl": text.slice(0, -30) }), await scratchStore()];
  const torn = await reportOf(home, store);
  expect(torn.requests).toBe(2);
  expect(torn.warnings.map(({ file, message }) => [file, message.en])).toEqual([
    [pathIn(home), expect.stringMatching(/^Line 3 is not valid JSON/)],
    [pathIn(home), expect.stringMatching(/^Line 8, the last, is incomplete/)],
  ]);
  appendFileSync(pathIn(home), text.slice(-30));
  const whole = await reportOf(home, store);
  expectTotals(whole, session.totals);
  expect(whole.warnings).toHaveLength(1);
});

test("a file over 512 MiB with a line of 30 MB is streamed", async () => {
  const session = conversation().user("Read").tool("read", { path: "big.log" }, "BIG");
  const home = homeWith({ "s.jsonl": session.jsonl().replace('"BIG"', `"${"a line\\n".repeat(3_750_000)}"`) });
  onTestFinished(() => rmSync(home, { recursive: true }));
  const filler = Buffer.from(`${" ".repeat(2 ** 22)}\n`);
  while (statSync(pathIn(home)).size <= 2 ** 29) appendFileSync(pathIn(home), filler);
  appendFileSync(pathIn(home), jsonl(session.reply("Done").entries.slice(-1)));
  const report = await reportOf(home);
  expectTotals(report, session.totals);
  expect(report.warnings).toEqual([]);
});

test("a line past the limits of length or nesting is refused by name, and the rest is counted", async () => {
  const session = chat();
  const nested = (depth) => `{"type":"custom","data":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}\n`;
  const extra = [nested(MAX_NESTING), nested(MAX_NESTING + 1), nested(5_000_000), `"${"x".repeat(MAX_LINE_BYTES)}"\n`];
  const [header, ...rest] = session.jsonl().split(/(?<=\n)/);
  const home = homeWith({ "s.jsonl": [header, ...extra, ...rest].join("") });
  onTestFinished(() => rmSync(home, { recursive: true }));
  const report = await reportOf(home);
  expectTotals(report, session.totals);
  expect(report.warnings.map(({ message }) => message.en)).toEqual([
    expect.stringMatching(/^Line 3 .* 1,000 levels/),
    expect.stringMatching(/^Line 4 .* 1,000 levels/),
    expect.stringMatching(/^Line 5 .* 64 MB/),
  ]);
});

test("raw U+2028, a byte order mark, CRLF, blank lines and no last line feed read as the clean file", async () => {
  const session = chat().user("one\u2028two").reply("三\u2029四");
  const clean = await reportOf(homeWith({ "s.jsonl": session.jsonl() }));
  const saved = `\ufeff${session.jsonl().trimEnd().replaceAll("\n", "\r\n \r\n")}`;
  expect(await reportOf(homeWith({ "s.jsonl": saved }))).toEqual(clean);
  expectTotals(clean, session.totals);
});

test("several headers in one file, and entries with no ids, are all counted", async () => {
  const sessions = [chat(), chat(), chat()];
  const withoutIds = sessions[2].entries.map(({ id: _, parentId: __, ...entry }) => entry);
  const home = homeWith({ "both.jsonl": sessions[0].jsonl() + sessions[1].jsonl(), "old.jsonl": jsonl(withoutIds) });
  expectTotals(await reportOf(home), sumTotals(...sessions.map((session) => session.totals)));
});

test.each([
  ['{"0":"listening","_meta":{"logLevelName":"INFO"}}\n', "the gateway's own log"],
  ["<!DOCTYPE html>\n<html></html>\n", "a web page"],
  ["Shopping list", "plain text"],
  [Buffer.from([0x1f, 0x8b, 8, 0, 0, 0xff]), "not a text file"],
  [Buffer.from(`\ufeff${chat().jsonl()}`, "utf16le"), "UTF-16"],
])("a file that is no log says what it looks like and what to bring (%#)", async (content, looksLike) => {
  const session = chat();
  const report = await reportOf(homeWith({ "s.jsonl": session.jsonl(), "other.jsonl": content }));
  expectTotals(report, session.totals);
  expect(report.warnings).toHaveLength(1);
  expect(report.warnings[0].message.en).toMatch(new RegExp(`${looksLike}.*Bring`));
});

test("a cut-off archive and a broken sessions.json are named, and the rest goes on", async () => {
  const session = chat();
  const files = {
    "s.jsonl": session.jsonl(),
    [`a.jsonl.reset.${STAMP}.zst`]: zstd(chat().jsonl()).subarray(0, 90),
    "sessions.json": "{",
  };
  const report = await reportOf(homeWith(files));
  expectTotals(report, session.totals);
  expect(report.warnings.map(({ file }) => file.split(".").at(-1)).sort()).toEqual(["json", "zst"]);
});
