// Real OpenClaw in a sandbox, for tests: a scratch home, a mock provider and a virtual clock.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { has, KNOWN_VERSIONS } from "@/lib/openclaw/versions";
import { install } from "./install";
import { baseConfig, mergePatch } from "./scenarios/kit/config";

export const NEWEST = KNOWN_VERSIONS.newest;
/** The releases to test. */
export const VERSIONS = process.env.CLAWBACK_LIVE_NEWEST ? [NEWEST] : [NEWEST, KNOWN_VERSIONS.middle];

const REPO = resolve(import.meta.dirname, "../..");
const MEMORY_FLUSH = { kind: "memoryFlush", match: "Pre-compaction memory flush", replies: [{ text: "NO_REPLY" }] };

/** Starts the sandbox once no other runs on this machine: two gateways at once would starve each other. */
function enterSandbox(version, scratch) {
  const namespaces = ["--net", "--mount", "--uts", "--pid", "--kill-child", "--mount-proc"];
  if (process.getuid() !== 0) namespaces.push("--map-root-user");
  const command = ["unshare", ...namespaces, "sh", join(REPO, "tests/live/sandbox/enter.sh")];
  const child = spawn("flock", [join(tmpdir(), "clawback-live.lock"), ...command], {
    cwd: scratch,
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, REPO, ...install(version) },
  });
  const exited = once(child, "exit");
  const waiting = [];
  child.on("message", ({ id, result, error }) =>
    error ? waiting[id].reject(new Error(error)) : waiting[id].resolve(result),
  );
  child.on("exit", (code) => {
    for (const { reject } of waiting) reject(new Error(`The sandbox ended with code ${code}`));
  });
  return {
    ask: (action, ...args) =>
      new Promise((resolve, reject) => child.send({ id: waiting.push({ resolve, reject }) - 1, action, args })),
    leave() {
      if (child.connected) child.disconnect();
      return exited;
    },
  };
}

function controls(scratch, ask) {
  const home = join(scratch, "home/demo/.openclaw");
  const run = (command, ...args) => ask("run", command, args);
  const play = async (...steps) => {
    const requests = [];
    for (const step of steps) requests.push(...(await ask("play", step)));
    return requests;
  };
  return {
    /** The state directory as the test sees it. Inside the sandbox it is `STATE_DIR`. */
    home,
    /** Writes files, by path from the state directory. */
    write(files) {
      for (const [path, data] of Object.entries(files)) {
        mkdirSync(dirname(join(home, path)), { recursive: true });
        writeFileSync(join(home, path), data);
      }
    },
    /** Plays steps, starting the gateway if need be, and returns the requests that they caused. */
    play,
    /** Plays one chat turn and returns its requests, without heartbeats and recaps. */
    say: async (say, replies = [{ text: "Done." }]) =>
      (await play({ say, replies })).filter(({ kind }) => kind === "chat"),
    rpc: (method, params = {}) => ask("rpc", method, params),
    /** The next step starts the gateway again. */
    stopGateway: () => ask("stop"),
    /** Runs a command in the sandbox, where `openclaw` is on the path: `{ ok, stdout, stderr }`. */
    run,
    /** Runs a Clawback command in the sandbox and returns its JSON. */
    async clawback(...args) {
      const { ok, stdout, stderr } = await run(
        "/opt/clawback/node_modules/.bin/tsx",
        "/opt/clawback/lib/cli/main.ts",
        ...args,
        "--json",
      );
      if (!ok) throw new Error(`clawback ${args.join(" ")} failed: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** OpenClaw's verdict on its config: `{ valid, issues }`. */
    validate: async () => JSON.parse((await run("openclaw", "config", "validate", "--json")).stdout),
    wire: () => ask("wire"),
    truth: () => ask("truth"),
    gatewayLog: () => readFileSync(join(scratch, "tmp/gateway.log"), "utf8"),
    /** Stops the gateway and writes `home/`, `wire.jsonl` and `truth.json` into `folder`. */
    async save(folder) {
      await ask("save", "/tmp/recording");
      rmSync(folder, { recursive: true, force: true });
      cpSync(join(scratch, "tmp/recording"), folder, { recursive: true });
    },
  };
}

/** Sets up the scenario's home and hands `use` the controls. The scratch folder is kept when `use` fails. */
export async function withOpenClaw(version, scenario, use) {
  const { start = "2026-12-14T09:05:00Z", config = {}, files = {}, background = [], checklist } = scenario;
  const scratch = mkdtempSync(join(tmpdir(), "clawback-live-"));
  for (const folder of ["home/demo", "tmp"]) mkdirSync(join(scratch, folder), { recursive: true });
  const { ask, leave } = enterSandbox(version, scratch);
  const live = controls(scratch, ask);
  const heartbeatScratch = has(version, "slimBootstrap") ? checklist : undefined;
  const workspace = { ...files, ...(checklist && !heartbeatScratch && { "HEARTBEAT.md": checklist }) };
  live.write({
    "openclaw.json": `${JSON.stringify(mergePatch(baseConfig(version), config), null, 2)}\n`,
    ...Object.fromEntries(Object.entries(workspace).map(([path, data]) => [`workspace/${path}`, data])),
  });
  try {
    await ask("open", version, { start, background: [MEMORY_FLUSH, ...background], heartbeatScratch });
    await use(live);
  } catch (error) {
    console.error(`The home and tmp/gateway.log are kept in ${scratch}`);
    throw error;
  } finally {
    await leave();
  }
  rmSync(scratch, { recursive: true });
}
