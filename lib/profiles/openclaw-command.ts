// Runs the user's own `openclaw` command, never through a shell.
import spawn from "cross-spawn";
import { findInstall } from "../openclaw/home/install";
import type { Env } from "../openclaw/home/locate";
import { versionRank } from "../openclaw/versions";
import type { Target } from "./target";

/** In `undo`, this stands for the `id` in the JSON that the command printed, such as a new cron job's. */
export const PRINTED_ID = "{id}";

export interface OpenClawCommand {
  args: string[];
  /** The arguments that reverse it, if any do. */
  undo: string[] | null;
}

export interface CommandOutput {
  ok: boolean;
  stdout: string;
  stderr: string;
}

const TIMEOUT_MS = 120_000;

/** Another release's command would judge the config by other rules. */
export function hasMatchingCommand({ home, version }: Target): boolean {
  const install = findInstall(home.env);
  return install !== null && versionRank(install.version) === versionRank(version.version);
}

/** A copied home's commands would reach this machine's gateway, which is not its own. */
export const canRunCommands = (target: Target): boolean => target.home.kind === "live" && hasMatchingCommand(target);

export function runOpenClaw(target: Target, args: string[], configPath = target.configPath): Promise<CommandOutput> {
  const env: Env = {
    ...target.home.env,
    OPENCLAW_STATE_DIR: target.home.stateDir,
    OPENCLAW_CONFIG_PATH: configPath,
    NO_COLOR: "1",
  };
  const child = spawn("openclaw", args, {
    env: env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
    });
  }
  return new Promise((resolve) => {
    child.on("error", (error) => resolve({ ...output, ok: false, stderr: error.message }));
    child.on("close", (code) => resolve({ ...output, ok: code === 0 }));
  });
}

/** Words as one line for a POSIX shell, or for PowerShell on Windows. */
export function shellLine(words: string[]): string {
  const escaped = (word: string) =>
    process.platform === "win32" ? word.replace(/['\u2018-\u201b]/g, "$&$&") : word.replaceAll("'", "'\\''");
  return words.map((word) => (/^[\w./:=+-]+$/.test(word) ? word : `'${escaped(word)}'`)).join(" ");
}
