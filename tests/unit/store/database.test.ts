// Reading the agent database of newer releases, beside a writer that keeps it open.
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { listHomes } from "@/lib/store/homes";
import { querySessions } from "@/lib/store/session-list";
import { conversation } from "@/tests/support/conversation";
import { writeFiles } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import {
  agentDatabase,
  coldArchive,
  expectTotals,
  reportOf,
  SESSIONS,
  scratchStore,
  sumTotals,
  zstd,
} from "@/tests/support/store";

const DATABASE = "agents/main/agent/openclaw-agent.sqlite";
const chat = (options = {}) => conversation(options).user("Hi").reply("Hello").user("Again").reply("Yes");

test("plain and compressed rows in the WAL are counted, and the gateway's files stay as they were", async () => {
  const [home, store, session] = [scratchDir(), await scratchStore(), chat({ key: "agent:main:main" })];
  const database = await agentDatabase(home);
  await database.save(session, { label: "Greenhouse" });
  const snapshot = () =>
    ["", "-wal"].map((suffix) => statSync(database.path + suffix)).map(({ size, mtimeMs }) => [size, mtimeMs]);
  const before = snapshot();
  expectTotals(await reportOf(home, store), session.totals);
  expect(snapshot()).toEqual(before);
  expect((await querySessions(store)).rows).toMatchObject([{ key: "agent:main:main", name: "Greenhouse" }]);
  expect((await listHomes(store))[0].version).toEqual({ version: "2026.9.6", basis: "recorded" });

  await database.save(session.user("More").reply("Sure"));
  expectTotals(await reportOf(home, store), session.totals);
  const [checkpoint] = (await database.client.execute("PRAGMA wal_checkpoint(TRUNCATE)")).rows;
  expect(checkpoint.busy).toBe(0);
});

test("a leftover WAL is read and not checkpointed, and nothing is left beside a database at rest", async () => {
  const session = chat();
  const database = await agentDatabase(scratchDir());
  await database.save(session);
  const crashed = writeFiles({ [DATABASE]: "" });
  for (const suffix of ["", "-wal"]) copyFileSync(database.path + suffix, join(crashed, DATABASE + suffix));
  const before = readFileSync(join(crashed, DATABASE));
  expectTotals(await reportOf(crashed), session.totals);
  expect(readFileSync(join(crashed, DATABASE)).equals(before)).toBe(true);

  await database.client.execute("PRAGMA wal_checkpoint(TRUNCATE)");
  const resting = writeFiles({ [DATABASE]: readFileSync(database.path) }, join(scratchDir(), "100% my #home?"));
  expectTotals(await reportOf(resting), session.totals);
  expect(readdirSync(dirname(join(resting, DATABASE)))).toEqual(["openclaw-agent.sqlite"]);
});

test("a session in the database and in leftover, imported or archived JSONL counts once", async () => {
  const session = chat();
  const home = writeFiles({
    [`${SESSIONS}/${session.id}.jsonl`]: session.jsonl(),
    [`${SESSIONS}/${session.id}.jsonl.reset.2026-09-14T10-00-00.000Z.zst`]: zstd(session.jsonl()),
    [`agents/main/session-sqlite-import-archive/${session.id}.jsonl.imported-17`]: session.jsonl(),
  });
  await (await agentDatabase(home)).save(session.user("Only in the database").reply("Yes"));
  const report = await reportOf(home);
  expectTotals(report, session.totals);
  expect(report.sessions).toBe(1);
});

test("archives and cold storage inside the database are counted", async () => {
  const [home, plain, packed, cold] = [scratchDir(), chat(), chat(), chat()];
  const { client } = await agentDatabase(home);
  const archive = "INSERT INTO session_transcript_archives VALUES (?, 'agent:main:main', ?, ?, ?)";
  await client.execute(archive, [plain.id, "identity", Buffer.from(plain.jsonl()), "a"]);
  await client.execute(archive, [packed.id, "zstd", zstd(packed.jsonl()), "b"]);
  await client.execute("INSERT INTO session_transcript_cold_archives VALUES (?, 'c', ?)", [cold.id, coldArchive(cold)]);
  expectTotals(await reportOf(home), sumTotals(plain.totals, packed.totals, cold.totals));
});

test("rows that are rewritten or deleted lose and double nothing", async () => {
  const [home, store, session] = [scratchDir(), await scratchStore(), chat()];
  const database = await agentDatabase(home);
  await database.save(session);
  await reportOf(home, store);
  await database.client.execute("DELETE FROM transcript_events");
  session.entries.splice(1, 2);
  await database.save(session.user("After the rewrite").reply("Fine").user("And").reply("So"));
  expectTotals(await reportOf(home, store), session.totals);
  await database.client.execute("DELETE FROM transcript_events");
  expectTotals(await reportOf(home, store), session.totals);
});

test("a damaged row is named, and the rest is counted", async () => {
  const [home, session] = [scratchDir(), chat()];
  const database = await agentDatabase(home);
  await database.save(session);
  await database.client.execute("UPDATE transcript_events SET event_zstd = x'0102030405060708' WHERE seq = 1");
  await database.client.execute("INSERT INTO transcript_events VALUES (?, 9, CAST(x'7bff' AS TEXT), NULL, 1)", [
    session.id,
  ]);
  const report = await reportOf(home);
  expectTotals(report, session.totals);
  const named = { file: database.path, message: { en: expect.stringContaining(session.id) } };
  expect(report.warnings).toMatchObject([named, named]);
});

test("a database that can't be read is reported, and read once it can be", async () => {
  const [store, session] = [await scratchStore(), chat()];
  const home = writeFiles({ [DATABASE]: "not a database, though long enough to have a header".repeat(20) });
  expect((await reportOf(home, store)).warnings).toMatchObject([
    { message: { en: expect.stringMatching(/could not be read/) } },
  ]);
  writeFiles({ [DATABASE]: "" }, home);
  await (await agentDatabase(home)).save(session);
  const report = await reportOf(home, store);
  expectTotals(report, session.totals);
  expect(report.warnings).toEqual([]);
});
