// Reads transcripts from an agent's SQLite database. The file also holds credentials: only these tables are touched.
import { decompress } from "fzstd";
import { readLines } from "./jsonl-log";
import { bufferOf, decompressed, MAX_LINE_BYTES } from "./lines";
import { feedLine, newCursor, noteDamage, type Reading } from "./log-reading";
import type { ReadOnlyDatabase } from "./read-only-database";

/** One session's live rows, or one archive. */
export interface DatabaseLog {
  /** `events/<session>`, `archive/<name>` or `cold/<name>`. */
  part: string;
  sessionId: string;
  signature: string;
}

const ROWS_PER_PAGE = 400;
const DAMAGED_ROW = { en: "can't be decompressed", zh: "无法解压" };

/** Hops from session to session along the primary key, where GROUP BY would visit every row. */
const LAST_EVENTS = `
  WITH RECURSIVE ids(id) AS (
    SELECT min(session_id) FROM transcript_events
    UNION ALL SELECT (SELECT min(session_id) FROM transcript_events WHERE session_id > id) FROM ids WHERE id IS NOT NULL)
  SELECT 'events/' || id AS part, id AS sessionId,
    (SELECT seq || ':' || created_at FROM transcript_events WHERE session_id = id ORDER BY seq DESC LIMIT 1) AS signature
  FROM ids WHERE id IS NOT NULL`;

const LOG_QUERIES = {
  transcript_events: LAST_EVENTS,
  session_transcript_archives: `
    SELECT 'archive/' || archive_name AS part, session_id AS sessionId, length(archive_blob) AS signature
    FROM session_transcript_archives`,
  session_transcript_cold_archives: `
    SELECT 'cold/' || archive_name AS part, session_id AS sessionId, length(archive_blob) AS signature
    FROM session_transcript_cold_archives WHERE archive_blob IS NOT NULL`,
};

/** A session's generation changes whenever OpenClaw rewrites its rows. */
async function generations(database: ReadOnlyDatabase): Promise<Map<string, string>> {
  if ((await database.columns("transcript_rewrite_watermarks")).length === 0) return new Map();
  const rows = await database.query("SELECT session_id, generation FROM transcript_rewrite_watermarks");
  return new Map(rows.map((row) => [`events/${row.session_id}`, String(row.generation)]));
}

/** Releases before 2026.8 have the file without these tables. */
export async function listDatabaseLogs(database: ReadOnlyDatabase): Promise<DatabaseLog[]> {
  const generation = await generations(database);
  const logs: DatabaseLog[] = [];
  for (const [table, query] of Object.entries(LOG_QUERIES)) {
    if ((await database.columns(table)).length === 0) continue;
    for (const row of await database.query(query)) {
      const part = String(row.part);
      logs.push({
        part,
        sessionId: String(row.sessionId),
        signature: `${generation.get(part) ?? ""}/${row.signature}`,
      });
    }
  }
  return logs;
}

function eventText(json: unknown, compressed: unknown): string | null {
  if (compressed instanceof ArrayBuffer) return bufferOf(decompress(new Uint8Array(compressed))).toString();
  return json instanceof ArrayBuffer && json.byteLength <= MAX_LINE_BYTES ? Buffer.from(json).toString() : null;
}

async function readEvents(reading: Reading, database: ReadOnlyDatabase, log: DatabaseLog): Promise<void> {
  const checkOf = (seq: number, createdAt: unknown): string => `${log.signature.split("/")[0]}/${seq}:${createdAt}`;
  if (reading.cursor.offset > 0) {
    const seq = reading.cursor.offset - 1;
    const lastRead = "SELECT created_at FROM transcript_events WHERE session_id = ? AND seq = ?";
    const [row] = await database.query(lastRead, [log.sessionId, seq]);
    if (checkOf(seq, row?.created_at) !== reading.cursor.check) reading.cursor = newCursor(0);
  }
  const { cursor } = reading;
  const compressed = (await database.columns("transcript_events")).includes("event_zstd") ? "event_zstd" : "NULL";
  // Text is fetched as bytes, because the driver does not survive invalid UTF-8.
  const page = `SELECT seq, created_at, CAST(event_json AS BLOB) AS event_json, ${compressed} AS event_zstd
    FROM transcript_events WHERE session_id = ? AND seq >= ? ORDER BY seq LIMIT ${ROWS_PER_PAGE}`;
  for (let more = true; more; ) {
    const rows = await database.query(page, [log.sessionId, cursor.offset]);
    more = rows.length === ROWS_PER_PAGE;
    for (const row of rows) {
      const seq = Number(row.seq);
      cursor.position.lastTime ||= Number(row.created_at) || 0;
      cursor.offset = seq + 1;
      cursor.check = checkOf(seq, row.created_at);
      let text: string | null;
      try {
        text = eventText(row.event_json, row.event_zstd);
      } catch {
        noteDamage(cursor, seq, DAMAGED_ROW);
        continue;
      }
      const fault = feedLine(reading, text, seq);
      if (fault) noteDamage(cursor, seq, fault);
    }
  }
}

const ARCHIVE_QUERIES: Record<string, string> = {
  archive: "SELECT archive_blob, encoding FROM session_transcript_archives WHERE archive_name = ?",
  cold: "SELECT archive_blob, 'zstd' AS encoding FROM session_transcript_cold_archives WHERE archive_name = ?",
};

export async function readDatabaseLog(reading: Reading, database: ReadOnlyDatabase, log: DatabaseLog): Promise<void> {
  const [kind = "", name = ""] = log.part.split("/");
  const query = ARCHIVE_QUERIES[kind];
  if (!query) return readEvents(reading, database, log);
  const [row] = await database.query(query, [name]);
  if (!(row?.archive_blob instanceof ArrayBuffer)) return;
  reading.cursor = newCursor(0);
  const chunks = [Buffer.from(row.archive_blob)];
  readLines(reading, row.encoding === "zstd" ? decompressed(chunks) : chunks);
}
