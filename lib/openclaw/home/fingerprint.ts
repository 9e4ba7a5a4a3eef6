// Tells, from file stats alone, whether a home's setups need reading again.
import { createHash } from "node:crypto";
import { statOf } from "./files";

/** A running gateway writes to these on every turn, though what a setup takes from them seldom changes. */
const BUSY_FILE = /(\.sqlite(-wal)?|jobs\.json)$/;
const BUSY_PERIOD_MS = 10 * 60_000;

function stamp(path: string, now: number): string {
  const stat = statOf(path);
  const busy = BUSY_FILE.test(path);
  // Opening a database read-only can leave an empty log beside it.
  if (!stat || (busy && stat.size === 0)) return "-";
  const period = Math.floor(now / BUSY_PERIOD_MS);
  if (busy && Math.floor(stat.mtimeMs / BUSY_PERIOD_MS) === period) return `busy ${period}`;
  return `${stat.mtimeMs} ${stat.size} ${stat.ino}`;
}

/** `watched` comes from `readSetups`. */
export function setupFingerprint(watched: readonly string[], now = Date.now()): string {
  return createHash("sha1")
    .update(watched.map((path) => stamp(path, now)).join("\n"))
    .digest("hex");
}
