// Once the store has read a dropped home, only the files that describe its setup are kept, with secrets masked.
import { existsSync } from "node:fs";
import { rm, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient, type InStatement, type Value } from "@libsql/client/sqlite3";
import { isObject, type Json } from "../openclaw/config/json";
import { readConfig } from "../openclaw/config/read";
import { parseJson, readJson, readText } from "../openclaw/home/files";
import { configPathOf } from "../openclaw/home/locate";
import { type Home, homeAt } from "../openclaw/home/relocate";
import { knownSecrets } from "../openclaw/home/secrets";
import { isUserError } from "../text/errors";
import { maskSecrets, redactConfig } from "../text/secrets";
import { filesUnder } from "./place";
import { bootstrapName } from "./wanted";

/** Of the gateway's own database, which also holds tokens and keys. */
const KEPT_COLUMNS = {
  cron_jobs: ["job_json"],
  cron_job_scratch: ["job_id", "content"],
  workspace_setup_state: ["workspace_path", "setup_completed_at"],
};

const gatewayDatabase = (dir: string): string => join(dir, "state", "openclaw.sqlite");

const droppedHome = (dir: string): Home => homeAt(dir, { env: {}, dropped: true });

const maskedJson = (json: Json, secrets: string[]): string =>
  JSON.stringify(json, (_, value) => (typeof value === "string" ? maskSecrets(value, secrets) : value));

function maskedCell(cell: Value, secrets: string[]): Value {
  if (typeof cell !== "string") return cell;
  const json = parseJson(cell);
  return isObject(json) ? maskedJson(json, secrets) : maskSecrets(cell, secrets);
}

/** Replaces our copy of the gateway's database with one that has only what a setup reads. */
export async function slimGatewayDatabase(dir: string): Promise<void> {
  const path = gatewayDatabase(dir);
  if (!existsSync(path)) return;
  const secrets = knownSecrets(droppedHome(dir));
  const client = createClient({ url: pathToFileURL(path).href });
  try {
    const { rows } = await client.execute("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rootpage");
    const tables = rows.map(({ name }) => String(name)).filter((name) => !name.startsWith("sqlite_"));
    const refill: InStatement[] = [];
    for (const [table, columns] of Object.entries(KEPT_COLUMNS).filter(([table]) => tables.includes(table))) {
      const kept = await client.execute(`SELECT * FROM ${table}`);
      const sql = `INSERT INTO ${table} VALUES (${columns.map(() => "?")})`;
      refill.push(`CREATE TABLE ${table} (${columns})`);
      for (const row of kept.rows)
        refill.push({ sql, args: columns.map((name) => maskedCell(row[name] ?? null, secrets)) });
    }
    const drops = tables.map((name) => `DROP TABLE IF EXISTS "${name.replaceAll('"', '""')}";`);
    await client.executeMultiple(`PRAGMA foreign_keys = OFF; PRAGMA journal_mode = DELETE; ${drops.join("")} VACUUM;`);
    await client.batch(refill, "write");
  } finally {
    client.close();
  }
}

/** With its includes merged in. Null where it can't be parsed, and so can't be masked by its keys. */
function maskedConfig(home: Home): string | null {
  try {
    const config = readConfig(home);
    return config && JSON.stringify(redactConfig(config.raw));
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** What may stay of a file; null for nothing. */
function maskedText(path: string, secrets: string[]): string | null {
  const name = basename(path);
  const isModels = name === "models.json" && basename(dirname(path)) === "agent";
  if (isModels || name === "sessions.json" || name === "jobs.json") {
    const json = readJson(path);
    return json === undefined ? null : maskedJson(isModels ? redactConfig(json) : json, secrets);
  }
  const isPrompt = name === "SKILL.md" || bootstrapName(name) !== null || path.includes("skills-prompts");
  const text = isPrompt ? readText(path) : null;
  return text && maskSecrets(text, secrets);
}

/** The file keeps its time, which says from when it held. */
async function replace(path: string, text: string): Promise<void> {
  if (text === readText(path)) return;
  const { mtime } = await stat(path);
  await writeFile(path, text);
  await utimes(path, mtime, mtime);
}

/** Returns the secrets that the files held. */
export async function tidyDroppedHome(dir: string): Promise<string[]> {
  const home = droppedHome(dir);
  const [configPath, config, secrets] = [configPathOf(dir, {}), maskedConfig(home), knownSecrets(home)];
  for (const path of await filesUnder(dir)) {
    if (path === gatewayDatabase(dir)) continue;
    const text = path === configPath ? config : maskedText(path, secrets);
    await (text === null ? rm(path) : replace(path, text));
  }
  return secrets;
}
