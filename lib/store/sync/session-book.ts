// One home's session rows while they are being changed. It is used only under the sync lock.
import { eq, max } from "drizzle-orm";
import { EMPTY_ENTRY } from "../../openclaw/transcripts/session-entries";
import { selectAll, storable } from "../bulk";
import { type SessionRow, sessions } from "../schema";
import type { Queries } from "../store";

const keyOf = (agent: string, sessionId: string): string => storable(`${agent}/${sessionId}`);

export class SessionBook {
  private readonly rows: Map<string, SessionRow>;

  private constructor(
    private readonly home: number,
    rows: SessionRow[],
    private lastId: number,
  ) {
    this.rows = new Map(rows.map((row) => [keyOf(row.agent, row.sessionId), row]));
  }

  static async open(db: Queries, home: number): Promise<SessionBook> {
    const [last] = await db.select({ id: max(sessions.id) }).from(sessions);
    return new SessionBook(home, await selectAll(db, sessions, eq(sessions.home, home)), last?.id ?? 0);
  }

  all(): SessionRow[] {
    return [...this.rows.values()];
  }

  /** One that was rebuilt from a request log gives way to the real one. */
  hasTranscript(agent: string, sessionId: string): boolean {
    const row = this.rows.get(keyOf(agent, sessionId));
    return row?.facts != null && !row.rebuilt;
  }

  lastUpdate(agent: string): number {
    return this.all().reduce((last, row) => (row.agent === agent ? Math.max(last, row.entry.updatedAt) : last), 0);
  }

  /** Makes the row if there is none; the caller saves it. */
  row(agent: string, sessionId: string): SessionRow {
    const key = keyOf(agent, sessionId);
    const row = this.rows.get(key) ?? {
      id: ++this.lastId,
      home: this.home,
      agent,
      sessionId,
      entry: EMPTY_ENTRY,
      facts: null,
      firstAt: 0,
      lastAt: 0,
      distinctCalls: 0,
      rebuilt: false,
      copies: [],
      shadowed: [],
      unsettled: false,
      stale: false,
    };
    this.rows.set(key, row);
    return row;
  }
}
