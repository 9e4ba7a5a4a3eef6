// Lays out what was dropped as an OpenClaw home in our own data folder, where the store reads it like any other.
import { constants, existsSync } from "node:fs";
import { chmod, copyFile, mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { readConfig } from "../openclaw/config/read";
import { readText } from "../openclaw/home/files";
import { CONFIG_NAMES } from "../openclaw/home/locate";
import { homeAt } from "../openclaw/home/relocate";
import { AGENT_DATABASE, classifySessionFile, sessionIdOfName } from "../openclaw/transcripts/file-names";
import type { Input, LooseFile } from "./gather";
import { chunksOf } from "./recognise";
import { readRecords } from "./records";
import { PRIVATE_FILE, PRIVATE_FOLDER, pathWithin, writeStream } from "./staging";
import { bootstrapName, segmentsOf } from "./wanted";

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** The file keeps its time, which says from when a config or a bootstrap file held. */
async function put({ path, staged }: Omit<Input, "name">, target: string): Promise<void> {
  await mkdir(dirname(target), PRIVATE_FOLDER);
  if (staged) return rename(path, target);
  const { mtime } = await stat(path);
  await copyFile(path, target, constants.COPYFILE_FICLONE);
  await chmod(target, PRIVATE_FILE.mode);
  await utimes(target, mtime, mtime);
}

export async function placeHome(home: Input, dir: string): Promise<void> {
  for (const path of await filesUnder(home.path))
    await put({ path, staged: true }, join(dir, relative(home.path, path)));
}

const agentOf = (path: string): string =>
  /[\\/]agents[\\/]([\w-]+)[\\/](sessions|agent)[\\/]/.exec(path)?.[1] ?? "main";

/** Another agent's workspace keeps its name. */
const workspaceOf = (name: string): string =>
  segmentsOf(name).findLast((part) => part.startsWith("workspace-")) ?? "workspace";

function skillName({ path }: Input): string {
  return /^name: *["']?([\w.-]+)/m.exec(readText(path) ?? "")?.[1] ?? basename(dirname(path));
}

/** Where in a home the file belongs; null for a log whose sessions have to be rebuilt. */
export function placeOf(file: LooseFile): string | null {
  const { path, name, is } = file;
  const agent = `agents/${agentOf(path)}`;
  switch (is.kind) {
    case "transcript":
      return `${agent}/sessions/${sessionIdOfName(basename(path))}.jsonl${is.zstd && is.layout === "lines" ? ".zst" : ""}`;
    case "session-index":
      return `${agent}/sessions/sessions.json`;
    case "database":
      return `agents/${is.agent}/agent/${AGENT_DATABASE}`;
    case "models":
      return `${agent}/agent/models.json`;
    case "config":
      return CONFIG_NAMES[0];
    case "cron-jobs":
      return "cron/jobs.json";
    case "bootstrap":
      return `${workspaceOf(name)}/${bootstrapName(basename(path))}`;
    case "skill":
      return `${workspaceOf(name)}/skills/${skillName(file)}/SKILL.md`;
    default:
      return null;
  }
}

/** A transcript that was saved as an array or indented goes back to an entry a line. */
async function* asLines(path: string, zstd: boolean): AsyncGenerator<Buffer> {
  for (const record of readRecords(chunksOf(path, zstd), "document")) {
    // What could not be parsed stays a damaged line, which the store then names.
    yield Buffer.from(`${"fields" in record ? JSON.stringify(record.fields) : "{"}\n`);
  }
}

/** Throws if the config cannot be parsed, so that it never replaces one that can. */
function includedFiles(config: Input): string[] {
  const folder = dirname(config.path);
  const env = { OPENCLAW_STATE_DIR: folder, OPENCLAW_CONFIG_PATH: config.path };
  return readConfig(homeAt(folder, { env, dropped: true }))?.files.filter((file) => file !== config.path) ?? [];
}

/** Returns the path that the file now has. */
export async function placeFile(file: LooseFile, dir: string, place: string): Promise<string> {
  const { is, path, staged } = file;
  // The store goes by names, and a transcript may have been given one that it skips.
  const skipped = is.kind === "transcript" && classifySessionFile(basename(place)) !== "transcript";
  const target = pathWithin(dir, skipped ? place.replace(/\.(?=.*\.jsonl)/g, "-") : place);
  if (is.kind === "transcript" && is.layout === "document") {
    await writeStream(target, asLines(path, is.zstd), (await stat(path)).mtime);
    return target;
  }
  if (is.kind === "config") {
    for (const included of includedFiles(file)) {
      await put({ path: included, staged: false }, pathWithin(dir, relative(dirname(path), included)));
    }
  }
  if (is.kind === "database") {
    await rm(`${target}-wal`, { force: true });
    if (existsSync(`${path}-wal`)) await put({ path: `${path}-wal`, staged }, `${target}-wal`);
  }
  await put(file, target);
  return target;
}
