// Changes that reach the store in one transaction. A log's cursor moves with its content, so a crash loses neither.
import { sql } from "drizzle-orm";
import { explainSession } from "../../openclaw/explain";
import { upsertAll } from "../bulk";
import type { PackedTranscript, TranscriptBlobs } from "../packed-transcript";
import type { RecordMaker } from "../records";
import { Names, packRollup, rollUp } from "../rollup";
import { type FileRow, files, names, rollups, type SessionRow, sessions, state, transcripts } from "../schema";
import type { Queries } from "../store";

const FULL_BYTES = 4 * 2 ** 20;
const FULL_SESSIONS = 500;

export class Batch {
  readonly files: FileRow[] = [];
  private readonly rows = new Set<SessionRow>();
  private readonly transcripts: ({ session: number } & TranscriptBlobs)[] = [];
  private readonly rollups: { session: number; packed: Uint8Array }[] = [];
  private readonly names = new Names();
  private savedNames = 0;
  private bytes = 0;

  get isFull(): boolean {
    return this.bytes >= FULL_BYTES || this.rows.size >= FULL_SESSIONS;
  }

  addTranscript(row: SessionRow, { blobs, ...summary }: PackedTranscript, rebuilt = false): void {
    // Calls keep their indexes while a transcript grows, but not when one replaces a rebuilt conversation.
    if (row.rebuilt) Object.assign(row, { copies: [], shadowed: [] });
    Object.assign(row, summary, { rebuilt, unsettled: true, stale: true });
    this.rows.add(row);
    this.transcripts.push({ session: row.id, ...blobs });
    this.bytes += blobs.conversation.length + blobs.previews.length;
  }

  attribute(row: SessionRow, conversation: Uint8Array, make: RecordMaker): void {
    const { record, pricer } = make(row, conversation);
    const packed = packRollup(rollUp(record.conversation.calls, explainSession(record, pricer), this.names));
    row.stale = false;
    this.rows.add(row);
    this.rollups.push({ session: row.id, packed });
    this.bytes += packed.length;
  }

  /** Leaves the batch empty, to be filled again. */
  async save(tx: Queries): Promise<void> {
    await upsertAll(tx, sessions, [...this.rows]);
    await upsertAll(tx, files, this.files.splice(0));
    const newNames = [...this.names.byHash].slice(this.savedNames).map(([hash, name]) => ({ hash, name }));
    await upsertAll(tx, names, newNames);
    this.savedNames += newNames.length;
    this.rows.clear();
    this.bytes = 0;

    const list = (rows: ReturnType<typeof sql>[]) => sql.join(rows, sql`, `);
    const blobs = this.transcripts
      .splice(0)
      .map((row) => sql`(${row.session}, ${row.callKeys}, ${row.conversation}, ${row.resume}, ${row.previews})`);
    if (blobs.length > 0) await tx.run(sql`REPLACE INTO ${transcripts} VALUES ${list(blobs)}`);
    const sums = this.rollups.splice(0).map((row) => sql`(${row.session}, ${row.packed})`);
    if (sums.length === 0) return;
    await tx.run(
      sql`REPLACE INTO ${rollups} SELECT column1, ${state.revision}, column2 FROM (VALUES ${list(sums)}), ${state}`,
    );
  }
}
