// Adds sessions that were rebuilt from a request log or a trace, where there is no transcript to read.
import { and, isNotNull, notInArray } from "drizzle-orm";
import type { PromptReport } from "../openclaw/setup";
import type { SessionIndex } from "../openclaw/transcripts/session-entries";
import type { Transcript } from "../openclaw/transcripts/transcript";
import { isAmong, selectAll } from "./bulk";
import { withLock } from "./lock";
import { packTranscript } from "./packed-transcript";
import { reports, type SessionRow, sessions } from "./schema";
import { type Store, write } from "./store";
import { Batch } from "./sync/batch";
import { saveEntries } from "./sync/save-entries";
import { SessionBook } from "./sync/session-book";

export interface RebuiltSession {
  sessionId: string;
  key: string;
  transcript: Transcript;
  reports: PromptReport[];
  /** OpenClaw's, where the log states it; otherwise "". */
  version: string;
}

/** As with a lone transcript, nothing says whose session it is. */
const AGENT = "main";

const indexOf = ({ sessionId, key, reports, version }: RebuiltSession): SessionIndex => ({
  entries: [{ sessionId, entry: { key, version } }],
  reports: reports.map((report) => ({ sessionId, report })),
  skills: null,
  version: version ? { version, basis: "recorded" } : null,
});

/** A session that we have already takes only the sizes of its fixed prompt from the log, and only if it has none. */
async function lendReports(store: Store, rebuilt: RebuiltSession[]): Promise<void> {
  const byId = new Map(rebuilt.map((session) => [session.sessionId, session]));
  const reported = store.db.select({ id: reports.session }).from(reports);
  const lacking = and(
    isAmong(sessions.sessionId, [...byId.keys()]),
    isNotNull(sessions.facts),
    notInArray(sessions.id, reported),
  );
  const rows = await selectAll(store.db, sessions, lacking);
  for (const home of new Set(rows.map((row) => row.home))) {
    const indexes = rows.flatMap(({ home: own, agent, sessionId }) => {
      const session = byId.get(sessionId);
      return session && own === home ? { agent, index: indexOf(session) } : [];
    });
    const agents = [...new Set(indexes.map(({ agent }) => agent))];
    await saveEntries(store, home, await SessionBook.open(store.db, home), indexes, agents, []);
  }
}

/** Returns those that were added: each gives way to a transcript, and to one rebuilt with as many requests. */
export function addRebuiltSessions<S extends RebuiltSession>(store: Store, home: number, rebuilt: S[]): Promise<S[]> {
  return withLock(store.dataDir, async () => {
    const calls = new Map(rebuilt.map(({ sessionId, transcript }) => [sessionId, transcript.calls.length]));
    const namesakes = await selectAll(
      store.db,
      sessions,
      and(isAmong(sessions.sessionId, [...calls.keys()]), isNotNull(sessions.facts)),
    );
    const isBetter = (row: SessionRow) => !row.rebuilt || row.distinctCalls >= (calls.get(row.sessionId) ?? 0);
    const known = new Set(namesakes.filter(isBetter).map((row) => row.sessionId));
    await lendReports(
      store,
      rebuilt.filter(({ sessionId }) => known.has(sessionId)),
    );

    const added = rebuilt.filter(({ sessionId }) => !known.has(sessionId));
    if (added.length === 0) return added;
    const book = await SessionBook.open(store.db, home);
    await saveEntries(
      store,
      home,
      book,
      added.map((session) => ({ agent: AGENT, index: indexOf(session) })),
      [AGENT],
      [],
    );
    const batch = new Batch();
    for (const { sessionId, transcript } of added) {
      batch.addTranscript(book.row(AGENT, sessionId), packTranscript(transcript), true);
      if (batch.isFull) await write(store, (tx) => batch.save(tx));
    }
    await write(store, (tx) => batch.save(tx));
    return added;
  });
}
