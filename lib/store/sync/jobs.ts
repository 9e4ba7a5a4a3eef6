// Reads all that is new in one session's logs. It runs in any thread and knows nothing of the store's database.
import { join } from "node:path";
import { readJsonlFile } from "../../openclaw/transcripts/jsonl-log";
import { type Cursor, newCursor, problemsOf, type Reading, unreadable } from "../../openclaw/transcripts/log-reading";
import type { ReadOnlyDatabase } from "../../openclaw/transcripts/read-only-database";
import { newTranscript, type Transcript } from "../../openclaw/transcripts/transcript";
import { type PackedTranscript, packTranscript } from "../packed-transcript";
import type { FileRow } from "../schema";

export interface Log {
  path: string;
  /** Empty for a file of its own. */
  part: string;
  signature: string;
  bytes: number;
  modified: number;
  cursor: Cursor | null;
}

export interface Job {
  agent: string;
  sessionId: string;
  logs: Log[];
  /** About how much there is to read. */
  bytes: number;
}

/** The index of the first new call, and the earliest time among the new ones. */
export interface AddedCalls {
  from: number;
  since: number;
}

export interface JobResult {
  /** Null if the logs added nothing. */
  transcript: PackedTranscript | null;
  added: AddedCalls;
  files: Omit<FileRow, "home">[];
}

/** What the jobs of one home share. */
export interface JobSource {
  stateDir: string;
  secrets: string[];
}

export class JobReader {
  private readonly databases = new Map<string, ReadOnlyDatabase>();

  constructor(private readonly source: JobSource) {}

  private async readLog(reading: Reading, log: Log, sessionId: string): Promise<void> {
    const path = join(this.source.stateDir, log.path);
    if (!log.part) return readJsonlFile(reading, path, log.bytes, log.modified);
    const { readDatabaseLog } = await import("../../openclaw/transcripts/agent-database");
    const { openReadOnly } = await import("../../openclaw/transcripts/read-only-database");
    const database = this.databases.get(path) ?? openReadOnly(path);
    this.databases.set(path, database);
    await readDatabaseLog(reading, database, { ...log, sessionId });
  }

  async read({ sessionId, logs }: Job, transcript: Transcript = newTranscript()): Promise<JobResult> {
    const sizeOf = (): number => transcript.items.length + transcript.links.size;
    const sizeBefore = sizeOf();
    const from = transcript.calls.length;
    const files: JobResult["files"] = [];
    for (const log of logs) {
      const cursor = log.cursor ?? newCursor(log.part ? 0 : Math.floor(log.modified));
      const reading: Reading = { transcript, cursor, secrets: this.source.secrets, obstacle: null };
      let { signature } = log;
      try {
        await this.readLog(reading, log, sessionId);
      } catch (error) {
        reading.obstacle = unreadable(error);
        signature = "";
      }
      const reasons = problemsOf(reading);
      const state = reasons.length > 0 ? "damaged" : "read";
      const { path, part, bytes } = log;
      files.push({ path, part, signature, bytes, state, reasons, sessionId, cursor: reading.cursor });
    }
    const grown = sizeOf() > sizeBefore && transcript.items.length > 0;
    const since = transcript.calls
      .slice(from)
      .reduce((first, call) => Math.min(first, call.time), Number.MAX_SAFE_INTEGER);
    return { transcript: grown ? packTranscript(transcript) : null, added: { from, since }, files };
  }

  async close(): Promise<void> {
    for (const database of this.databases.values()) await database.close();
  }
}
