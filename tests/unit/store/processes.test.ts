// The built command: its contract, and what kills, a full disk and other processes do to the store.
import { execFile } from "node:child_process";
import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { addHome } from "@/lib/store/homes";
import { queryReport } from "@/lib/store/report";
import { sync } from "@/lib/store/sync";
import { watchHomes } from "@/lib/store/watch";
import { conversation } from "@/tests/support/conversation";
import { BIN, isolatedEnv } from "@/tests/support/dashboard";
import { writeFiles, writeHome } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import { agentDatabase, expectTotals, jsonl, reportOf, SESSIONS, scratchStore, sumTotals } from "@/tests/support/store";

const onWindows = process.platform === "win32";
const newDataDir = () => join(scratchDir(), "data");

function clawback(args, { prefix = [], env = {}, ...options } = {}) {
  const [command, ...rest] = [...prefix, process.execPath, BIN, ...args];
  return new Promise((done) => {
    execFile(command, rest, { env: isolatedEnv(env), ...options }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, killed: error?.killed ?? false, stdout, stderr }),
    );
  });
}

const reportArgs = (home, dataDir = newDataDir()) => ["report", "--json", "--state-dir", home, "--data-dir", dataDir];

/** Enough bytes for the reader threads, and enough sessions for several transactions. A fifth of them are forks. */
function largeHome() {
  const sessions = Array.from({ length: 900 }, () =>
    conversation().user("Read").tool("read", { path: "a" }, "TEXT").reply("Done"),
  );
  const files = sessions.flatMap(({ id, entries: [header, ...entries] }, at) => {
    const text = (first) => jsonl([first, ...entries]).replace("TEXT", "some words ".repeat(1200));
    const fork = [`${SESSIONS}/fork-${id}.jsonl`, text({ ...header, id: `fork-${id}`, timestamp: "2026-10-01" })];
    return [[`${SESSIONS}/${id}.jsonl`, text(header)], ...(at % 4 === 0 ? [fork] : [])];
  });
  return {
    home: writeFiles(Object.fromEntries(files)),
    totals: sumTotals(...sessions.map((session) => session.totals)),
  };
}
const large = largeHome();

async function expectIntact(dataDir) {
  const store = await scratchStore({}, dataDir);
  expect((await store.db.$client.execute("PRAGMA integrity_check")).rows[0][0]).toBe("ok");
  const report = await reportOf(large.home, store);
  expectTotals(report, large.totals);
  expect(report.sessions).toBe(900);
}

test("killed at 20 random moments, the next run reaches the exact totals", { timeout: 900_000 }, async () => {
  const started = Date.now();
  await clawback(reportArgs(large.home));
  let duration = Date.now() - started;
  let kills = 0;
  for (const percent of fc.sample(fc.noBias(fc.integer({ min: 5, max: 100 })), { seed: 7, numRuns: 80 })) {
    const dataDir = newDataDir();
    const timeout = Math.ceil((duration * percent) / 100);
    const { killed } = await clawback(reportArgs(large.home, dataDir), { timeout, killSignal: "SIGKILL" });
    if (!killed) duration = timeout;
    await expectIntact(dataDir);
    if (killed && ++kills === 20) break;
  }
  expect(kills).toBe(20);
});

test.skipIf(onWindows)("a write that the system refuses gives a clear error and an intact store", async () => {
  const dataDir = newDataDir();
  const prefix = ["sh", "-c", 'ulimit -f 1500; exec "$@"', "sh"];
  const { code, stdout, stderr } = await clawback(reportArgs(large.home, dataDir), { prefix });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/the disk is full/);
  await expectIntact(dataDir);
});

test("a full disk stops a sync, and the same store goes on once there is room", async () => {
  const store = await scratchStore();
  await store.db.$client.execute("PRAGMA max_page_count = 220");
  await expect(reportOf(large.home, store)).rejects.toThrow(/the disk is full/);
  await store.db.$client.execute("PRAGMA max_page_count = 1000000");
  expectTotals(await reportOf(large.home, store), large.totals);
});

test("two commands and a server's thread can fill one new store at once", async () => {
  const dataDir = newDataDir();
  const commands = [1, 2].map(() => clawback(reportArgs(large.home, dataDir)));
  const store = await scratchStore({ background: true }, dataDir);
  expectTotals(await reportOf(large.home, store), large.totals);
  for (const { stdout } of await Promise.all(commands)) expectTotals(JSON.parse(stdout), large.totals);
});

test("a watcher brings new turns in from both stores, and from a home added later", async () => {
  const [inFile, inDatabase] = [conversation().user("a").reply("b"), conversation().user("c").reply("d")];
  const [fileHome, databaseHome] = [writeHome({ sessions: [inFile] }), scratchDir()];
  const database = await agentDatabase(databaseHome);
  await database.save(inDatabase);
  const store = await scratchStore({ background: true });
  await addHome(store, fileHome);
  await sync(store);
  const errors = [];
  onTestFinished(watchHomes(store, { onError: (error) => errors.push(error) }));
  // Shorter than the regular sync's interval, so only an event can satisfy it.
  const requests = () => expect.poll(async () => (await queryReport(store)).requests, { timeout: 12_000 });

  await addHome(store, databaseHome);
  await requests().toBe(2);
  appendFileSync(join(fileHome, SESSIONS, `${inFile.id}.jsonl`), jsonl(inFile.user("e").reply("f").entries.slice(-2)));
  await requests().toBe(3);
  await database.save(inDatabase.user("g").reply("h"));
  await requests().toBe(4);
  expect(errors).toEqual([]);
});

test("report follows the contract, for a whole home or a part of it", async () => {
  const main = conversation({ start: Date.parse("2026-02-13T02:00Z") })
    .user("Hi")
    .reply("Hello");
  const ops = conversation().user("Go").tool("exec\u001b[2J", { command: "ls" }, "a").reply("Done");
  const [home, dataDir] = [writeHome({ sessions: [main], agents: { ops: { sessions: [ops] } } }), newDataDir()];
  const report = async (...args) =>
    JSON.parse((await clawback([...reportArgs(home, dataDir), ...args], { env: { TZ: "America/New_York" } })).stdout);
  const all = await report();
  expectTotals(all, sumTotals(main.totals, ops.totals));
  expect(all).toMatchObject({ sessions: 2, unpricedRequests: 0, warnings: [], estimated: { requests: 0 } });
  expectTotals(await report("--agent", "ops"), ops.totals);
  expectTotals(await report("--session", "agent:main:main"), main.totals);
  expectTotals(await report("--session", ops.id), ops.totals);
  expectTotals(await report("--since", "2026/2/12", "--until", "2026-02-12"), main.totals);

  const { stdout } = await clawback(["report", "--data-dir", dataDir]);
  expect(stdout).toMatch(/^\$0\.\d\d for 3 requests in 2 sessions\./);
  expect(stdout).not.toContain("\u001b");
  const modes = [".", ...readdirSync(dataDir)].map((name) => statSync(join(dataDir, name)).mode & 0o077);
  expect(onWindows || modes.every((mode) => mode === 0)).toBe(true);
});

test("report --budget exits with 2 when the month is over it", async () => {
  const home = writeHome({
    sessions: [
      conversation({ start: Date.now() - 5000 })
        .user("Hi")
        .reply("x", { usage: { output: 100_000 } }),
    ],
  });
  const args = [...reportArgs(home), "--budget"];
  const over = await clawback([...args, "$1"]);
  expect([over.code, JSON.parse(over.stdout).budget]).toMatchObject([
    2,
    { over: true, limit: 1, usd: expect.closeTo(1.5) },
  ]);
  expect((await clawback([...args, "1,000"])).code).toBe(0);
});

test("a failure names its cause", async () => {
  const args = reportArgs(writeHome({ sessions: [conversation().user("Hi").reply("Hello")] }));
  const unreadable = writeFiles({ "agents/main/agent/openclaw-agent.sqlite": "damaged ".repeat(200) });
  for (const [command, cause] of [
    [[...args, "--session", "nope"], /No session has the id or key “nope”/],
    [[...args, "--agent", "nope"], /The agents are: main/],
    [[...args, "--since", "2026-02-30"], /--since takes a date/],
    [[...args, "--budget", "lots"], /--budget takes dollars/],
    [reportArgs(join(scratchDir(), "missing")), /there is no folder/],
    [reportArgs(unreadable), /openclaw-agent\.sqlite: It could not be read/],
    [["report", "--data-dir", newDataDir()], /No OpenClaw home was found/],
    [reportArgs(unreadable, writeFiles({ "clawback.db": "damaged ".repeat(200) })), /The store .* is damaged/],
  ]) {
    expect(await clawback(command)).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(cause) });
  }
});
