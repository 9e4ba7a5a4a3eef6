// The simulator, the plan and the findings on the benchmark's homes.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare } from "@/lib/replay/compare";
import { importHome } from "../support/history";
import { scratchDir } from "../support/shared";
import { benchHome, clawback, median, type Options, type Row, seconds } from "./tools";

const requestsOf = ({ sessions }) => sessions.reduce((sum, { record }) => sum + record.conversation.calls.length, 0);

let scenarios = 0;

/** Milliseconds for a scenario that cuts history, moves heartbeats and changes the prompt, so that nothing is reused. */
async function replayTime(history, runs) {
  const replay = () => {
    const values = {
      pruning: "cache-ttl",
      keepLastResults: 20,
      heartbeatMinutes: 60,
      bootstrapMaxChars: 5000 + scenarios++,
    };
    const started = performance.now();
    compare(history, { changes: [{ type: "settings", values }] });
    return { seconds: (performance.now() - started) / 1000, megabytes: 0 };
  };
  // The first one also measures the history, which a page does once.
  replay();
  return (await median(Math.max(5, runs), replay)).seconds * 1000;
}

async function* replays(seed, runs): AsyncGenerator<Row> {
  const { history } = await importHome(benchHome(500, seed).stateDir);
  const byLength = history.sessions.toSorted((a, b) => requestsOf({ sessions: [b] }) - requestsOf({ sessions: [a] }));
  const parts = [
    { what: "every session", sessions: history.sessions, target: 1000 },
    { what: "every fourth session", sessions: byLength.filter((_, at) => at % 4 === 0) },
    { what: "the longest session", sessions: byLength.slice(0, 1), target: 50 },
  ];
  for (const { what, sessions, target } of parts) {
    const requests = requestsOf({ sessions });
    const time = await replayTime({ sessions, filter: {} }, runs);
    yield {
      work: `Replay of ${what}, ${requests.toLocaleString("en-US")} requests`,
      measured: `${time.toFixed(0)} ms, ${((1000 * time) / requests).toFixed(1)} µs a request`,
      ...(target && { target: `under ${target} ms`, met: time < target }),
    };
  }
}

export async function* measure({ seed, runs }: Options): AsyncGenerator<Row> {
  for (const megabytes of [50, 500]) {
    const home = benchHome(megabytes, seed);
    const dataDir = scratchDir();
    const patch = join(dataDir, "patch.json");
    writeFileSync(patch, JSON.stringify({ agents: { defaults: { contextPruning: { mode: "cache-ttl" } } } }));
    await clawback(home, dataDir, "report");
    for (const args of [["plan"], ["findings"], ["simulate", "--patch", patch], ["bootstrap"], ["profile", "list"]]) {
      const run = await median(runs, () => clawback(home, dataDir, ...args));
      const target = args[0] === "plan" && megabytes === 500 && { target: "under 10 s", met: run.seconds < 10 };
      yield { work: `\`${args[0]}\`, ${megabytes} MB`, measured: seconds(run), ...target };
    }
    rmSync(dataDir, { recursive: true });
  }
  yield* replays(seed, runs);
}
