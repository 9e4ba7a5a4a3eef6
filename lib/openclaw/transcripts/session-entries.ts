// What OpenClaw notes about a session outside its transcript: in sessions.json, the database or a trajectory.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PromptReport, VersionGuess } from "../setup";
import { KNOWN_VERSIONS } from "../versions";
import { type Fields, fieldsOf, listOf, sizeOf, textOf, timeOf } from "./fields";
import { fileChunks, parseLine, splitLines } from "./lines";
import { previewOf } from "./previews";
import type { ReadOnlyDatabase } from "./read-only-database";

export interface SessionEntry {
  key: string;
  /** Masked. */
  label: string;
  /** The key of the session that started this sub-agent. */
  parentKey: string;
  updatedAt: number;
  heartbeat: boolean;
  recap: boolean;
  /** The version that its trajectory names. */
  version: string;
}

export const EMPTY_ENTRY: SessionEntry = {
  key: "",
  label: "",
  parentKey: "",
  updatedAt: 0,
  heartbeat: false,
  recap: false,
  version: "",
};

export interface SkillsSnapshot {
  time: number;
  catalogue: string;
  skillNames: string[];
}

export interface SessionIndex {
  entries: { sessionId: string; entry: Partial<SessionEntry> }[];
  reports: { sessionId: string; report: PromptReport }[];
  /** The newest one. */
  skills: SkillsSnapshot | null;
  version: VersionGuess | null;
}

const NODES_PER_PAGE = 100;
const VERSION = /^\d{4}\.\d+\.\d+[\w.-]{0,30}$/;

const emptyIndex = (): SessionIndex => ({ entries: [], reports: [], skills: null, version: null });

/** Falls back to `time` where the report has none. */
export function readPromptReport(raw: Fields, time: number): PromptReport | null {
  const systemChars = sizeOf(fieldsOf(raw.systemPrompt).chars);
  if (systemChars === 0) return null;
  const skills = fieldsOf(raw.skills);
  return {
    time: timeOf(raw.generatedAt) || time,
    systemChars,
    files: listOf(raw.injectedWorkspaceFiles).map((file) => ({
      name: textOf(file.name),
      missing: file.missing === true,
      rawChars: sizeOf(file.rawChars),
      injectedChars: sizeOf(file.injectedChars),
    })),
    skillsChars: sizeOf(skills.promptChars),
    skills: listOf(skills.entries).map((skill) => ({ name: textOf(skill.name), chars: sizeOf(skill.blockChars) })),
    tools: listOf(fieldsOf(raw.tools).entries).map((tool) => ({
      name: textOf(tool.name),
      summaryChars: sizeOf(tool.summaryChars),
      schemaChars: sizeOf(tool.schemaChars),
    })),
  };
}

/** Newer releases keep the catalogue in a file named after its hash. */
function catalogueOf(snapshot: Fields, sessionsDir: string): string {
  const hash = textOf(fieldsOf(snapshot.promptRef).hash);
  if (!/^[\da-f]{64}$/.test(hash)) return textOf(snapshot.prompt);
  try {
    return readFileSync(join(sessionsDir, "skills-prompts", "sha256", hash.slice(0, 2), `${hash}.txt`), "utf8");
  } catch {
    return textOf(snapshot.prompt);
  }
}

function addToIndex(
  index: SessionIndex,
  key: string,
  raw: Fields,
  sessionsDir: string,
  secrets: readonly string[],
): void {
  const sessionId = textOf(raw.sessionId);
  if (!sessionId) return;
  const updatedAt = timeOf(raw.updatedAt);
  const { label, provider, from } = fieldsOf(raw.origin);
  const heartbeat = [label, provider, from, raw.lastTo].includes("heartbeat") || raw.lastHeartbeatSentAt !== undefined;
  const name = raw.label ?? raw.displayName ?? raw.subject ?? (label === "heartbeat" ? "" : label);
  const entry = {
    key,
    label: previewOf(textOf(name), secrets),
    parentKey: textOf(raw.spawnedBy),
    updatedAt,
    heartbeat,
    recap: raw.activitySummary !== undefined,
  };
  index.entries.push({ sessionId, entry });

  const rawReport = fieldsOf(raw.systemPromptReport);
  const report = readPromptReport(rawReport, updatedAt);
  // After a reset, the entry still holds the report of the session before.
  if (report) index.reports.push({ sessionId: textOf(rawReport.sessionId) || sessionId, report });

  const snapshot = fieldsOf(raw.skillsSnapshot);
  if (snapshot.skills !== undefined && updatedAt >= (index.skills?.time ?? 0)) {
    const skillNames = listOf(snapshot.skills).map((skill) => textOf(skill.name));
    index.skills = { time: updatedAt, catalogue: catalogueOf(snapshot, sessionsDir), skillNames };
  }
}

/** Throws if the file is not JSON. */
export function readSessionsJson(path: string, secrets: readonly string[]): SessionIndex {
  const index = emptyIndex();
  const entries = Object.entries(fieldsOf(parseLine(readFileSync(path, "utf8"))));
  for (const [key, raw] of entries) addToIndex(index, key, fieldsOf(raw), dirname(path), secrets);
  const newer = entries.some(([, raw]) => fieldsOf(raw).sessionStartedAt !== undefined);
  if (entries.length > 0) index.version = { version: KNOWN_VERSIONS[newer ? "middle" : "oldest"], basis: "inferred" };
  return index;
}

/** Entries that OpenClaw has not touched since `since` are left out. */
export async function readDatabaseIndex(
  database: ReadOnlyDatabase,
  path: string,
  since: number,
  secrets: readonly string[],
): Promise<SessionIndex> {
  const index = emptyIndex();
  if ((await database.columns("transcript_events")).length === 0) return index;
  index.version = { version: KNOWN_VERSIONS.newest, basis: "inferred" };
  if ((await database.columns("schema_meta")).includes("app_version")) {
    const [meta] = await database.query("SELECT app_version FROM schema_meta ORDER BY app_version IS NULL LIMIT 1");
    const version = textOf(meta?.app_version);
    if (VERSION.test(version)) index.version = { version, basis: "recorded" };
  }
  for (const table of ["session_transcript_archives", "session_windows"]) {
    const columns = await database.columns(table);
    if (!columns.includes("session_key")) continue;
    const parent = columns.includes("spawned_by") ? "spawned_by" : "NULL";
    for (const row of await database.query(`SELECT session_id, session_key, ${parent} AS parent FROM ${table}`)) {
      const entry = { key: textOf(row.session_key), parentKey: textOf(row.parent) };
      index.entries.push({ sessionId: textOf(row.session_id), entry });
    }
  }

  const columns = await database.columns("session_nodes");
  const page = `SELECT session_key, CAST(entry_json AS BLOB) AS entry FROM session_nodes
    WHERE session_key > ? ${columns.includes("updated_at") ? `AND updated_at >= ${since}` : ""}
    AND json_valid(entry_json) ORDER BY session_key LIMIT ${NODES_PER_PAGE}`;
  const sessionsDir = join(dirname(path), "..", "sessions");
  for (let after = "", more = columns.length > 0; more; ) {
    const rows = await database.query(page, [after]);
    more = rows.length === NODES_PER_PAGE;
    for (const row of rows) {
      after = textOf(row.session_key);
      addToIndex(
        index,
        after,
        fieldsOf(JSON.parse(Buffer.from(row.entry as ArrayBuffer).toString())),
        sessionsDir,
        secrets,
      );
    }
  }
  return index;
}

const TRAJECTORY_HEAD_LINES = 3;

/** Only the head is read. It names the session's key and OpenClaw's version; the rest repeats the transcript. */
export function readTrajectoryHead(path: string): SessionIndex {
  const index = emptyIndex();
  try {
    for (const { text, ended } of splitLines(fileChunks(path, 0, 2 ** 16))) {
      if (!ended || index.version || index.entries.length === TRAJECTORY_HEAD_LINES) break;
      const event = fieldsOf(parseLine(text));
      const version = textOf(fieldsOf(fieldsOf(event.data).harness).version);
      if (VERSION.test(version)) index.version = { version, basis: "recorded" };
      const entry = { key: textOf(event.sessionKey), version: index.version?.version ?? "" };
      if (!textOf(event.sessionId)) break;
      index.entries.push({ sessionId: textOf(event.sessionId), entry });
    }
  } catch {
    // A trajectory only adds detail, so a damaged one gives what it can.
  }
  return index;
}
