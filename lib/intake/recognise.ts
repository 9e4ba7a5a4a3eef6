// Tells from its content what a file is, or what it looks like and what to bring instead.
import { statSync } from "node:fs";
import JSON5 from "json5";
import { isObject } from "../openclaw/config/json";
import { readText } from "../openclaw/home/files";
import { CONFIG_NAMES } from "../openclaw/home/locate";
import { type Fields, fieldsOf, listOf, textOf } from "../openclaw/transcripts/fields";
import { decompressed, fileChunks } from "../openclaw/transcripts/lines";
import { type Lookalike, lookalikeMessage, lookalikeOf } from "../openclaw/transcripts/lookalikes";
import { openReadOnly } from "../openclaw/transcripts/read-only-database";
import type { Text } from "../text/text";
import { unreadableLog } from "./failure";
import { bodyOf } from "./logs/request-body";
import { type Layout, layoutOf, readRecords } from "./records";
import { bootstrapName } from "./wanted";

export type ArchiveKind = "zip" | "tar" | "gzip";
type SetupKind = "config" | "bootstrap" | "skill" | "models" | "cron-jobs" | "session-index";
type LogKind = "transcript" | "branch-export" | "trajectory" | "cache-trace" | "requests";

export interface Log {
  kind: LogKind;
  layout: Layout;
  zstd: boolean;
}

export type Recognised =
  | { kind: ArchiveKind }
  | { kind: SetupKind }
  | { kind: "database"; agent: string }
  | Log
  | { kind: "other"; message: Text };

const HEAD_BYTES = 4096;
/** A log may begin with damage, or with records of no interest. */
const RECORDS_TRIED = 200;
const MAX_CONFIG_BYTES = 4 * 2 ** 20;
const CONFIG_SECTIONS = ["agents", "gateway", "channels", "models", "mcp", "skills", "plugins", "wizard"];

const other = (lookalike: Lookalike): Recognised => ({ kind: "other", message: lookalikeMessage(lookalike) });

export const chunksOf = (path: string, zstd: boolean): Iterable<Buffer> =>
  zstd ? decompressed(fileChunks(path)) : fileChunks(path);

/** One character for each byte. */
function headOf(chunks: Iterable<Buffer>): string {
  for (const chunk of chunks) if (chunk.length > 0) return chunk.toString("latin1", 0, HEAD_BYTES);
  return "";
}

export const isTar = (head: string): boolean => head.startsWith("ustar", 257);

function kindOfRecord(record: Fields): LogKind | SetupKind | undefined {
  const { type, stage } = record;
  if (record.traceSchema === "openclaw-trajectory" && type) return "trajectory";
  if (typeof stage === "string" && /^(session|prompt|stream|cache):/.test(stage)) return "cache-trace";
  if (type === "session" || (type === "message" && isObject(record.message))) return "transcript";
  if (record.kind === "event" && isObject(record.row)) return "transcript";
  if (Array.isArray(record.entries) && "leafId" in record) return "branch-export";
  if ([record, ...listOf(record.requests)].some(bodyOf)) return "requests";
  if (Object.values(record).some((entry) => fieldsOf(entry).sessionId && fieldsOf(entry).updatedAt))
    return "session-index";
  if (Object.values(fieldsOf(record.providers)).some((provider) => fieldsOf(provider).models)) return "models";
  return listOf(record.jobs).some((job) => job.schedule) ? "cron-jobs" : undefined;
}

function isConfig(path: string): boolean {
  try {
    const config = fieldsOf(JSON5.parse(readText(path, MAX_CONFIG_BYTES) ?? ""));
    const sections = CONFIG_SECTIONS.filter((section) => isObject(config[section]));
    return sections.length > 1 || Boolean(fieldsOf(config.agents).defaults ?? fieldsOf(config.meta).lastTouchedVersion);
  } catch {
    return false;
  }
}

async function recogniseDatabase(path: string): Promise<Recognised> {
  const database = openReadOnly(path);
  try {
    if ((await database.columns("transcript_events")).length === 0) return other("database");
    const keyed = (await database.columns("session_nodes")).includes("session_key");
    const [row] = keyed ? await database.query("SELECT session_key FROM session_nodes LIMIT 1") : [];
    return { kind: "database", agent: /^agent:([\w-]+):/.exec(textOf(row?.session_key))?.[1] ?? "main" };
  } finally {
    await database.close();
  }
}

function recogniseText(path: string, head: string, zstd: boolean): Recognised {
  const layout = layoutOf(head.replace(/^\xef\xbb\xbf/, ""));
  let tried = 0;
  let firstFault: Text | undefined;
  const records = readRecords(chunksOf(path, zstd), layout);
  for (const record of records) {
    if (++tried > RECORDS_TRIED) break;
    if ("fault" in record) {
      firstFault ??= record.fault;
      continue;
    }
    const kind = kindOfRecord(record.fields);
    if (kind) return { kind, layout, zstd };
  }
  if (isConfig(path)) return { kind: "config" };
  const lookalike = lookalikeOf(head);
  return lookalike === "json" && firstFault ? { kind: "other", message: unreadableLog(firstFault) } : other(lookalike);
}

/** Only files that are plain prose, or broken, are known by their `name`. */
export async function recognise(path: string, name: string): Promise<Recognised> {
  if (name === "SKILL.md") return { kind: "skill" };
  const raw = headOf(fileChunks(path, 0, HEAD_BYTES));
  if (raw.startsWith("PK\x03\x04") || raw.startsWith("PK\x05\x06")) return { kind: "zip" };
  if (raw.startsWith("\x1f\x8b")) return { kind: "gzip" };
  if (isTar(raw)) return { kind: "tar" };
  if (raw.startsWith("SQLite format 3\0")) return recogniseDatabase(path);
  const zstd = raw.startsWith("\x28\xb5\x2f\xfd");
  const head = zstd ? headOf(chunksOf(path, true)) : raw;
  if (isTar(head)) return other("archive");
  if (head.includes("\0")) return other(lookalikeOf(head));
  if (bootstrapName(name)) return { kind: "bootstrap" };
  if (statSync(path).size === 0) return other("empty");
  if (CONFIG_NAMES.some((configName) => configName === name)) return { kind: "config" };
  return recogniseText(path, head, zstd);
}
