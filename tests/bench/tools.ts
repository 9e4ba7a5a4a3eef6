// What the groups of measurements share: homes, peers, timing and the rows of the table.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { KNOWN_VERSIONS } from "@/lib/openclaw/versions";
import { install } from "../live/install";
import { BIN, isolatedEnv } from "../support/dashboard";

/** A row of the results. With a target, `met` says whether the figure reaches it. */
export interface Row {
  work: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export interface Options {
  seed: number;
  /** Each time is the median of this many runs. */
  runs: number;
  /** Also measure at 5 GB. */
  large: boolean;
}

/** Homes and peers are kept here from one run to the next. */
const cache = process.env.CLAWBACK_BENCH_CACHE ?? join(tmpdir(), "clawback-bench");
const PLATFORM = `${process.platform}-${process.arch}`;
const MEMORY_SAMPLE_MS = 20;

/** A folder in the cache, made the first time. One whose making was interrupted is not mistaken for it. */
export function cachedFolder(name, make) {
  const folder = join(cache, name);
  if (existsSync(folder)) return folder;
  console.error(`Preparing ${folder}`);
  mkdirSync(cache, { recursive: true });
  const staging = mkdtempSync(`${folder}.partial-`);
  make(staging);
  renameSync(staging, folder);
  return folder;
}

function installed(name, version) {
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const folder = cachedFolder(`${basename(name)}-${version}`, (prefix) =>
    execFileSync("npm", ["install", "--prefix", prefix, ...flags, `${name}@${version}`], { stdio: ["ignore", 2, 2] }),
  );
  return join(folder, "node_modules", name);
}

/** OpenClaw and llm-usage-metrics need Node 24. */
export function newestOpenClaw() {
  const { NODE, OPENCLAW } = install(KNOWN_VERSIONS.newest);
  return { node: join(NODE, "bin", "node"), openclaw: join(OPENCLAW, "node_modules", "openclaw", "openclaw.mjs") };
}

/** `userHome` holds `.openclaw`, which is where the peers look. */
export function homeIn(userHome) {
  const stateDir = join(userHome, ".openclaw");
  return { userHome, stateDir, expected: JSON.parse(readFileSync(join(stateDir, "expected.json"), "utf8")) };
}

export function benchHome(megabytes, seed) {
  const generator = join(import.meta.dirname, "home", "make-home.ts");
  return homeIn(
    cachedFolder(`home-${megabytes}-${seed}`, (folder) => {
      const options = ["--out", join(folder, ".openclaw"), "--mb", String(megabytes), "--seed", String(seed)];
      execFileSync(process.execPath, ["--import", "tsx", generator, ...options], { stdio: ["ignore", 2, 2] });
    }),
  );
}

/** The kernel's own high-water mark, which only Linux shows. */
function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1000;
  } catch {
    return 0;
  }
}

/** Runs a program to its end, and gives its wall time, peak memory and output. */
export async function timed(command, args, env = {}) {
  const options = { env: isolatedEnv(env) };
  const started = performance.now();
  const child = spawn(command, args, options);
  let megabytes = 0;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, peakMegabytes(child.pid));
  }, MEMORY_SAMPLE_MS);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stderr}`);
  return { seconds: (performance.now() - started) / 1000, megabytes, stdout };
}

/** The run with the median time, with the highest memory of them all. */
export async function median(runs, run) {
  const results = [];
  for (let count = 0; count < runs; count++) results.push(await run());
  const middle = results.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
  return { ...middle, megabytes: Math.max(...results.map((result) => result.megabytes)) };
}

export const clawback = (home, dataDir, ...args) =>
  timed(process.execPath, [BIN, ...args, "--json", "--state-dir", home.stateDir, "--data-dir", dataDir]);

export function ccusage(home) {
  const binary = join(installed(`@ccusage/ccusage-${PLATFORM}`, "20.0.24"), "bin", "ccusage");
  chmodSync(binary, 0o755);
  return timed(binary, ["openclaw", "daily", "--offline", "--json"], { HOME: home.userHome });
}

/** It keeps a store too, in `cacheDir`. */
export function llmUsageMetrics(home, cacheDir) {
  const folder = installed("llm-usage-metrics", "0.8.0");
  const script = join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin["llm-usage"]);
  const env = {
    HOME: home.userHome,
    XDG_CACHE_HOME: cacheDir,
    XDG_DATA_HOME: cacheDir,
    LLM_USAGE_SKIP_UPDATE_CHECK: "1",
  };
  return timed(newestOpenClaw().node, [script, "monthly", "--source", "openclaw", "--pricing-offline", "--json"], env);
}

export const folderBytes = (folder) =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

export const seconds = (run) => `${run.seconds.toFixed(2)} s`;
