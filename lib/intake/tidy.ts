// Once the store has read a dropped home, only the files that describe its setup are kept.
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client/sqlite3";
import { isObject } from "../openclaw/config/json";
import { readConfig } from "../openclaw/config/read";
import { readJson } from "../openclaw/home/files";
import { configPathOf } from "../openclaw/home/locate";
import { homeAt } from "../openclaw/home/relocate";
import { isUserError } from "../text/errors";
import { redactConfig } from "../text/secrets";
import { filesUnder } from "./place";
import { bootstrapName } from "./wanted";

const KEPT_NAMES = ["SKILL.md", "sessions.json", "jobs.json"];
/** Of the gateway's own database, which also holds tokens and keys. */
const KEPT_TABLES = ["cron_jobs", "cron_job_scratch", "workspace_setup_state"];

const gatewayDatabase = (dir: string): string => join(dir, "state", "openclaw.sqlite");

/** Replaces our copy of the gateway's database with one that has only the tables that a setup reads. */
export async function slimGatewayDatabase(dir: string): Promise<void> {
  const path = gatewayDatabase(dir);
  if (!existsSync(path)) return;
  const client = createClient({ url: pathToFileURL(path).href });
  try {
    const { rows } = await client.execute("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rootpage");
    const others = rows
      .map(({ name }) => String(name))
      .filter((name) => !KEPT_TABLES.includes(name) && !name.startsWith("sqlite_"));
    const drops = others.map((name) => `DROP TABLE IF EXISTS "${name.replaceAll('"', '""')}";`);
    await client.executeMultiple(`PRAGMA foreign_keys = OFF; PRAGMA journal_mode = DELETE; ${drops.join("")} VACUUM;`);
  } finally {
    client.close();
  }
}

function configFiles(dir: string): string[] {
  const files = [configPathOf(dir, {})];
  try {
    readConfig(homeAt(dir, { env: {}, dropped: true }), (file) => files.push(file));
  } catch (error) {
    if (!isUserError(error)) throw error;
  }
  return files;
}

/** The config stays as it came, secrets and all, because a patched copy of it can be downloaded. */
export async function tidyDroppedHome(dir: string): Promise<void> {
  const kept = [...configFiles(dir), gatewayDatabase(dir)];
  for (const path of await filesUnder(dir)) {
    const name = basename(path);
    if (kept.includes(path) || KEPT_NAMES.includes(name) || bootstrapName(name)) continue;
    const models = name === "models.json" && basename(dirname(path)) === "agent" ? readJson(path) : undefined;
    if (isObject(models)) await writeFile(path, JSON.stringify(redactConfig(models)));
    else if (!path.includes("skills-prompts")) await rm(path);
  }
}
