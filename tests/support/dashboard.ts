// Starts the built `clawback` as a user would, apart from the real home and data of whoever runs the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { scratchDir } from "./shared";

/** Set CLAWBACK_BIN to test an installed copy. */
export const BIN = process.env.CLAWBACK_BIN ?? resolve(import.meta.dirname, "../../lib/cli/bin.mjs");

/** An environment in which no OpenClaw is found. */
export function isolatedEnv(extra = {}) {
  const home = scratchDir();
  const inherited = Object.entries(process.env).filter(([name]) => !/^(OPENCLAW|CLAWDBOT)_|^CLAWBACK_DATA/.test(name));
  return { ...Object.fromEntries(inherited), HOME: home, USERPROFILE: home, CLAWBACK_LANG: "en", ...extra };
}

export async function startDashboard({
  stateDir = "",
  dataDir = join(scratchDir(), "data"),
  args = [],
  env = {},
} = {}) {
  const options = ["--no-open", "--port", "0", "--data-dir", dataDir, ...(stateDir ? ["--state-dir", stateDir] : [])];
  const server = spawn(process.execPath, [BIN, ...options, ...args], {
    env: isolatedEnv(env),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const url = await new Promise((found, failed) => {
    server.stdout.on("data", (text) => {
      const link = /http:\S+key=\w+/.exec(text);
      if (link) found(link[0]);
    });
    exited.then(([code]) => failed(new Error(`clawback exited with ${code}`)));
  });
  async function stop() {
    server.kill();
    await exited;
  }
  return { url, origin: new URL(url).origin, dataDir, stateDir, stop };
}
