// First import and repeat report, beside ccusage and llm-usage-metrics. Every run's totals are checked.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../support/shared";
import { sqliteHome } from "./home/sqlite-home";
import {
  benchHome,
  ccusage,
  clawback,
  folderBytes,
  llmUsageMetrics,
  median,
  type Options,
  type Row,
  seconds,
} from "./tools";

const MAX_MEGABYTES = 500;

async function checkedReport(home, dataDir, addedTurns = 0) {
  const run = await clawback(home, dataDir, "report");
  const { sessions, requests, tokens, usd, sources, warnings } = JSON.parse(run.stdout);
  const { input, output, cacheRead, cacheWrite, cost, ...expected } = home.expected;
  assert.deepEqual(
    { sessions, requests, tokens, warnings },
    {
      sessions: expected.sessions,
      requests: expected.requests + addedTurns,
      tokens: { input, output: output + addedTurns, cacheRead, cacheWrite },
      warnings: [],
    },
  );
  assert.ok(addedTurns > 0 || Math.abs(usd - cost) < 1e-6, `$${usd} should be $${cost}`);
  assert.equal(
    sources.reduce((sum, source) => sum + source.tokens, 0),
    input + tokens.output + cacheRead + cacheWrite,
  );
  return run;
}

/** Runs in a folder that is empty each time, and leaves the last run's content in it. */
const firstRuns = (runs, folder, run) =>
  median(runs, () => {
    rmSync(folder, { recursive: true, force: true });
    return run();
  });

/** Appends a turn to the longest session before each report, and takes them all off again. */
async function afterNewTurns(home, dataDir, runs) {
  const folder = join(home.stateDir, "agents", "main", "sessions");
  const { sessionId } = JSON.parse(readFileSync(join(folder, "sessions.json"), "utf8"))["agent:main:main"];
  const path = join(folder, `${sessionId}.jsonl`);
  const { size } = statSync(path);
  let turns = 0;
  const line = (fields) =>
    `${JSON.stringify({ type: "message", id: `${fields.role}${turns}`, message: { timestamp: Date.now(), ...fields } })}\n`;
  try {
    return await median(runs, () => {
      turns++;
      const reply = {
        role: "assistant",
        content: "Yes",
        provider: "anthropic",
        model: "claude-sonnet-4-5",
        usage: { output: 1 },
      };
      appendFileSync(path, line({ role: "user", content: "Still there?" }) + line(reply));
      return checkedReport(home, dataDir, turns);
    });
  } finally {
    truncateSync(path, size);
  }
}

async function measureHome(home, runs) {
  const dataDir = scratchDir();
  // Also brings the files into the page cache.
  await ccusage(home);
  const peer = await median(runs, () => ccusage(home));
  const first = await firstRuns(runs, dataDir, () => checkedReport(home, dataDir));
  const share = folderBytes(dataDir) / home.expected.bytes;
  const again = await median(runs, () => checkedReport(home, dataDir));
  const afterTurn = await afterNewTurns(home, dataDir, runs);
  rmSync(dataDir, { recursive: true });
  return { peer, first, share, again, afterTurn };
}

function asFast(work, run, name, peer, times = undefined): Row {
  const ratio = peer.seconds / run.seconds;
  const measured = `${seconds(run)}, ${ratio.toFixed(1)}× as fast as ${name} (${seconds(peer)})`;
  return { work, measured, ...(times && { target: `${times}×`, met: ratio >= times }) };
}

function asLong(work, run, name, other, times = undefined): Row {
  const ratio = run.seconds / other.seconds;
  const measured = `${seconds(run)}, ${ratio.toFixed(1)}× the time of ${name} (${seconds(other)})`;
  return { work, measured, ...(times && { target: `at most ${times}×`, met: ratio <= times }) };
}

const sizeRows = (size, { first, share }): Row[] => [
  {
    work: `Peak memory, ${size}`,
    measured: `${first.megabytes.toFixed(0)} MB`,
    target: `under ${MAX_MEGABYTES} MB`,
    met: first.megabytes < MAX_MEGABYTES,
  },
  {
    work: `Store, ${size}`,
    measured: `${(100 * share).toFixed(1)}% of the logs`,
    target: "at most 15%",
    met: share <= 0.15,
  },
];

const repeatRows = (size, { peer, again, afterTurn }, times = undefined): Row[] => [
  asFast(`Report again, ${size}`, again, "ccusage", peer, times),
  asFast(`Report after a new turn, ${size}`, afterTurn, "ccusage", peer, times),
];

export async function* measure({ seed, runs, large }: Options): AsyncGenerator<Row> {
  const small = await measureHome(benchHome(50, seed), runs);
  yield asLong("First import, 50 MB", small.first, "ccusage", small.peer);
  yield* [...repeatRows("50 MB", small), ...sizeRows("50 MB", small)];

  const home = benchHome(500, seed);
  const medium = await measureHome(home, runs);
  const folder = scratchDir();
  const keeper = await firstRuns(runs, folder, () => llmUsageMetrics(home, folder));
  yield asLong("First import, 500 MB", medium.first, "ccusage", medium.peer, 3);
  yield asFast("First import, 500 MB", medium.first, "llm-usage-metrics", keeper, 2);
  yield* [...repeatRows("500 MB", medium, 2), ...sizeRows("500 MB", medium)];

  const database = sqliteHome(50, seed);
  const first = await firstRuns(runs, folder, () => checkedReport(database, folder));
  rmSync(folder, { recursive: true });
  yield asFast("First import, 50 MB as SQLite", first, "ccusage", await ccusage(database), 20);

  if (!large) return;
  const huge = await measureHome(benchHome(5000, seed), runs);
  yield asLong("First import, 5 GB", huge.first, "500 MB", medium.first, 11);
  yield* [...repeatRows("5 GB", huge, 10), ...sizeRows("5 GB", huge)];
}
