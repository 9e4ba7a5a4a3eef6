// Reads the files of one home that have changed, and attributes their sessions on the way in.
import { eq } from "drizzle-orm";
import { homeAt } from "../../openclaw/home/relocate";
import { knownSecrets } from "../../openclaw/home/secrets";
import type { FoundFile } from "../../openclaw/transcripts/find-files";
import type { Transcript } from "../../openclaw/transcripts/transcript";
import { reopenTranscript } from "../packed-transcript";
import type { SyncProgress } from "../results";
import { type FileRow, type HomeRow, homes, type SessionRow, transcripts } from "../schema";
import { type Store, write } from "../store";
import { type AddedCalls, type Job, JobReader, type JobResult } from "./jobs";
import { Plan } from "./plan";
import { bytesOf, startReaders } from "./reader-pool";
import { refreshSetups } from "./refresh-setups";
import { saveEntries } from "./save-entries";
import { SessionBook } from "./session-book";

/** Below this, starting threads costs more than they save. */
const THREADS_FROM_BYTES = 12 * 2 ** 20;

async function storedTranscript(store: Store, row: SessionRow): Promise<Transcript | undefined> {
  if (!row.facts || row.rebuilt) return undefined;
  const [blobs] = await store.db.select().from(transcripts).where(eq(transcripts.session, row.id));
  return blobs && reopenTranscript(blobs, row.facts);
}

const looksTheSame = (before: FileRow | undefined, after: FileRow): boolean =>
  before?.state === after.state && JSON.stringify(before.reasons) === JSON.stringify(after.reasons);

/** Returns how many sessions are new or have grown. */
export async function readHome(
  store: Store,
  home: HomeRow,
  changed: FoundFile[],
  onProgress: (progress: SyncProgress) => void,
): Promise<number> {
  const source = { stateDir: home.path, secrets: knownSecrets(homeAt(home.path, home)) };
  let book = await SessionBook.open(store.db, home.id);
  const plan = new Plan(home, book, source.secrets);
  await plan.addFiles(store, changed);
  const { jobs } = plan;
  const fresh = jobs.filter((job) => !book.hasTranscript(job.agent, job.sessionId));
  const threaded = new Set(bytesOf(fresh) >= THREADS_FROM_BYTES ? fresh : []);
  const pool = threaded.size > 0 ? startReaders(source, fresh) : null;
  const reader = new JobReader(source);
  const progress = { phase: "reading" as const, done: 0, total: bytesOf(jobs) };
  try {
    if (jobs.length > 0) onProgress({ ...progress });
    await saveEntries(
      store,
      home.id,
      book,
      plan.indexes,
      [...new Set(changed.map((file) => file.agent))],
      source.secrets,
    );
    if (await refreshSetups(store, home)) book = await SessionBook.open(store.db, home.id);
    const [{ Batch }, { recordMaker }, { settleDuplicates, settleUniqueCalls }] = await Promise.all([
      import("./batch"),
      import("../records"),
      import("./duplicates"),
    ]);
    const batch = new Batch();
    const make = await recordMaker(store, home.id);
    const unfinished = new Set<string>();
    let visible = plan.files.some((file) => !looksTheSame(plan.before(file.path), file));
    const appended = new Map<SessionRow, AddedCalls>();
    let grown = 0;

    async function take(job: Job, { transcript, added, files }: JobResult): Promise<void> {
      if (transcript) {
        const row = book.row(job.agent, job.sessionId);
        if (!row.unsettled && !row.rebuilt) appended.set(row, added);
        batch.addTranscript(row, transcript);
        batch.attribute(row, transcript.blobs.conversation, make);
        grown++;
      }
      for (const file of files) {
        const row = { ...file, home: home.id };
        batch.files.push(row);
        visible ||= !looksTheSame(plan.before(file.path, file.part), row);
        if (file.signature === "") unfinished.add(file.path);
      }
      if (batch.isFull) await write(store, (tx) => batch.save(tx));
      progress.done += job.bytes;
      onProgress({ ...progress });
    }

    for (const job of jobs.filter((job) => !threaded.has(job))) {
      const known = book.hasTranscript(job.agent, job.sessionId);
      await take(
        job,
        await reader.read(job, known ? await storedTranscript(store, book.row(job.agent, job.sessionId)) : undefined),
      );
    }
    for await (const [job, result] of pool?.results() ?? []) await take(job, result);

    for (const file of plan.files) batch.files.push(unfinished.has(file.path) ? { ...file, signature: "" } : file);
    await write(
      store,
      async (tx) => {
        await batch.save(tx);
        await settleUniqueCalls(tx, appended);
        await settleDuplicates(tx);
        await tx.update(homes).set({ syncedAt: Date.now() }).where(eq(homes.id, home.id));
      },
      { quiet: grown === 0 && !visible },
    );
    return grown;
  } finally {
    pool?.stop();
    await reader.close();
  }
}
