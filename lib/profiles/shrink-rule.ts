// OpenClaw takes a config that fell below half of its last good size for damaged, and puts its own backup in its place.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { openReadOnly } from "../openclaw/transcripts/read-only-database";
import type { Target } from "./target";

const SMALLEST_GUARDED_BYTES = 512;
const HEALTH_TABLE = "config_health_entries";

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function recordedBytes({ home, configPath }: Target): Promise<number> {
  const path = join(home.stateDir, "state", "openclaw.sqlite");
  if (!existsSync(path)) return 0;
  const database = await openReadOnly(path);
  try {
    if ((await database.columns(HEALTH_TABLE)).length === 0) return 0;
    // A gateway in a container knows its config by another path.
    const [row] = await database.query(
      `SELECT json_extract(last_known_good_json, '$.bytes') AS bytes FROM ${HEALTH_TABLE}
       WHERE config_path NOT LIKE '%candidate-%' ORDER BY config_path = ? DESC, updated_at_ms DESC LIMIT 1`,
      [configPath],
    );
    return Number(row?.bytes ?? 0);
  } finally {
    await database.close();
  }
}

/** The size that OpenClaw would compare a new config with; 0 where it has no backup to go back to. */
export async function lastGoodBytes(target: Target): Promise<number> {
  const backup = sizeOf(`${target.configPath}.bak`);
  if (backup === 0) return 0;
  return (await recordedBytes(target)) || Math.max(backup, sizeOf(`${target.configPath}.last-good`));
}

/** Adds a line of spaces where the text would be too short, which any JSON reader accepts. */
export function padAgainstRevert(text: string, lastGood: number): string {
  const missing = Math.ceil(lastGood / 2) - Buffer.byteLength(text);
  if (lastGood < SMALLEST_GUARDED_BYTES || missing <= 0) return text;
  return text + " ".repeat(missing) + (text.includes("\r\n") ? "\r\n" : "\n");
}
