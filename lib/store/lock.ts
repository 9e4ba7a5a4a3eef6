// Lets one process at a time bring the store up to date. The lock is SQLite's own, so it ends with a killed process.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createClient, LibsqlError } from "@libsql/client/sqlite3";

const RETRY_MS = 40;

/** Creates the file for its owner alone; SQLite gives its journals the same mode. */
export function privateDatabaseUrl(dataDir: string, name: string): string {
  const path = join(dataDir, name);
  // Closing any handle on a file drops this process's locks on it, so one that exists is left alone.
  if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
  return pathToFileURL(path).href;
}

export async function withLock<T>(dataDir: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const client = createClient({ url: privateDatabaseUrl(dataDir, "sync.lock"), concurrency: 1 });
  try {
    for (;;) {
      const lock = await client.transaction("deferred");
      try {
        await lock.executeMultiple("ROLLBACK; PRAGMA journal_mode = OFF; BEGIN IMMEDIATE");
      } catch (error) {
        lock.close();
        if (!(error instanceof LibsqlError && error.code.startsWith("SQLITE_BUSY"))) throw error;
        onWait?.();
        await setTimeout(RETRY_MS);
        continue;
      }
      try {
        return await work();
      } finally {
        lock.close();
      }
    }
  } finally {
    client.close();
  }
}
