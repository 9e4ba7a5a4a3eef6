// Works out what to read: a job for each session whose logs changed, and the entries that describe sessions.
import { join } from "node:path";
import { and, eq } from "drizzle-orm";
import { listDatabaseLogs } from "../../openclaw/transcripts/agent-database";
import type { FoundFile } from "../../openclaw/transcripts/find-files";
import { sessionIdOfFile } from "../../openclaw/transcripts/jsonl-log";
import { unreadable } from "../../openclaw/transcripts/log-reading";
import { openReadOnly } from "../../openclaw/transcripts/read-only-database";
import {
  readDatabaseIndex,
  readSessionsJson,
  readTrajectoryHead,
  type SessionIndex,
} from "../../openclaw/transcripts/session-entries";
import type { Text } from "../../text/text";
import { isAmong, selectAll } from "../bulk";
import { DAY_MS } from "../days";
import { type FileRow, files, type HomeRow } from "../schema";
import type { Store } from "../store";
import type { Job, Log } from "./jobs";
import type { SessionBook } from "./session-book";

const SKIPPED = {
  copy: {
    en: "A backup or checkpoint. Its requests are counted from the transcript that it copies.",
    zh: "这是备份或检查点，其中的请求已按原会话记录计入。",
  },
  trajectory: {
    en: "A trajectory repeats its transcript. Only OpenClaw's version and the session's key were taken from it.",
    zh: "轨迹文件与会话记录重复，只从中读取了 OpenClaw 版本和会话标识。",
  },
  imported: {
    en: "OpenClaw has moved this transcript into its database, and it is counted from there.",
    zh: "OpenClaw 已把这份会话记录迁入数据库，已按数据库计入。",
  },
};

const BAD_INDEX = {
  en: "It could not be read as JSON, so sessions may lack their names and the split of their fixed prompt. The totals do not depend on it.",
  zh: "无法按 JSON 读取，因此会话可能缺少名称和固定提示词的拆分。总数不受影响。",
};

/** A commit shows some time after it has changed the file, so a database this fresh is looked at once more. */
const SETTLING_MS = 2000;

export class Plan {
  readonly indexes: { agent: string; index: SessionIndex }[] = [];
  /** Rows of files that are no log of one session. They are saved last, when all that they stand for is in. */
  readonly files: FileRow[] = [];
  private readonly bySession = new Map<string, Job>();
  private readonly known = new Map<string, FileRow>();
  private readonly inDatabase = new Set<string>();

  constructor(
    private readonly home: HomeRow,
    private readonly book: SessionBook,
    private readonly secrets: string[],
  ) {}

  /** Largest first, so that the threads finish together. */
  get jobs(): Job[] {
    return [...this.bySession.values()].sort((a, b) => b.bytes - a.bytes);
  }

  before(path: string, part = ""): FileRow | undefined {
    return this.known.get(`${path}\n${part}`);
  }

  async addFiles(store: Store, changed: FoundFile[]): Promise<void> {
    const paths = changed.map((file) => file.path);
    for (const row of await selectAll(store.db, files, and(eq(files.home, this.home.id), isAmong(files.path, paths)))) {
      this.known.set(`${row.path}\n${row.part}`, row);
    }
    for (const file of changed) if (file.kind === "database") await this.addDatabase(file);
    for (const file of changed) if (file.kind !== "database") this.addFile(file);
  }

  private note({ path, signature, bytes }: FoundFile, state: FileRow["state"], reasons: Text[] = []): void {
    this.files.push({
      home: this.home.id,
      path,
      part: "",
      signature,
      bytes,
      state,
      reasons,
      sessionId: "",
      cursor: null,
    });
  }

  private addLog(agent: string, sessionId: string, log: Omit<Log, "cursor">): void {
    const before = this.before(log.path, log.part);
    const continues = before?.sessionId === sessionId && this.book.hasTranscript(agent, sessionId);
    const cursor = continues ? before.cursor : null;
    const key = `${agent}/${sessionId}`;
    const job = this.bySession.get(key) ?? { agent, sessionId, logs: [], bytes: 0 };
    job.logs.push({ ...log, cursor });
    job.bytes += Math.max(1, log.bytes - (continues ? before.bytes : 0));
    this.bySession.set(key, job);
  }

  private addFile(file: FoundFile): void {
    const { agent, kind, path, signature, bytes, modified } = file;
    const fullPath = join(this.home.path, path);
    if (kind === "transcript" || kind === "imported") {
      const sessionId = sessionIdOfFile(fullPath);
      const moved = kind === "imported" && this.inDatabase.has(`${agent}/${sessionId}`);
      if (moved) this.note(file, "skipped", [SKIPPED.imported]);
      else this.addLog(agent, sessionId, { path, part: "", signature, bytes, modified });
    } else if (kind === "index") {
      try {
        this.indexes.push({ agent, index: readSessionsJson(fullPath, this.secrets) });
        this.note(file, "read");
      } catch {
        this.note(file, "damaged", [BAD_INDEX]);
      }
    } else if (kind === "trajectory") {
      this.indexes.push({ agent, index: readTrajectoryHead(fullPath) });
      this.note(file, "skipped", [SKIPPED.trajectory]);
    } else {
      this.note(file, "skipped", [SKIPPED.copy]);
    }
  }

  private async addDatabase(file: FoundFile): Promise<void> {
    const { agent, path, modified } = file;
    const fullPath = join(this.home.path, path);
    const settled = Math.abs(Date.now() - modified) > SETTLING_MS;
    const database = openReadOnly(fullPath);
    try {
      const logs = await listDatabaseLogs(database);
      for (const { part, sessionId, signature } of logs) {
        this.inDatabase.add(`${agent}/${sessionId}`);
        if (this.before(path, part)?.signature === signature) continue;
        this.addLog(agent, sessionId, { path, part, signature, modified, bytes: Math.ceil(file.bytes / logs.length) });
      }
      const since = this.before(path)?.state === "read" ? this.book.lastUpdate(agent) - DAY_MS : 0;
      this.indexes.push({ agent, index: await readDatabaseIndex(database, fullPath, since, this.secrets) });
      this.note({ ...file, signature: settled ? file.signature : "" }, "read");
    } catch (error) {
      this.note({ ...file, signature: "" }, "damaged", [unreadable(error)]);
    } finally {
      await database.close();
    }
  }
}
