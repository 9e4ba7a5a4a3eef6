// OpenClaw's own config lock: a file beside the config, created exclusively, that names the process holding it.
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../text/text";
import { errorCode } from "./files";

const RETRY_MS = 50;
const WAIT_MS = 15_000;
/** A holder writes its process id at once, so a lock this old without one is from a writer that was killed. */
const STALE_MS = 5000;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

function removeIfAbandoned(lockPath: string): void {
  try {
    const held = readFileSync(lockPath, "utf8");
    const pid = Number(/"pid":\s*(\d+)/.exec(held)?.[1]);
    const age = Date.now() - statSync(lockPath).mtimeMs;
    const abandoned = pid > 0 ? !isRunning(pid) : age > STALE_MS;
    if (abandoned && readFileSync(lockPath, "utf8") === held) rmSync(lockPath);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

function tryToTake(lockPath: string): boolean {
  const holder = JSON.stringify({ pid: process.pid, createdAt: new Date().toISOString() }, null, 2);
  try {
    writeFileSync(lockPath, `${holder}\n`, { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    removeIfAbandoned(lockPath);
    return false;
  }
}

export async function withConfigLock<T>(configPath: string, work: () => T, waitMs = WAIT_MS): Promise<T> {
  const lockPath = `${configPath}.lock`;
  const deadline = Date.now() + waitMs;
  while (!tryToTake(lockPath)) {
    if (Date.now() > deadline) {
      throw new UserError({
        en: `Another program is writing the config and holds ${lockPath}. Nothing was changed; try again in a moment.`,
        zh: `另一个程序正在写入配置并持有 ${lockPath}。未做任何更改，请稍后重试。`,
      });
    }
    await sleep(RETRY_MS);
  }
  try {
    return work();
  } finally {
    rmSync(lockPath, { force: true });
  }
}
