// Adds a conversation that was rebuilt from whole requests, where there is no transcript to read.
import type { Conversation } from "../ledger/facts";
import type { PromptReport, VersionGuess } from "../openclaw/setup";
import type { Preview } from "../openclaw/transcripts/previews";
import { newTranscript } from "../openclaw/transcripts/transcript";
import { hashText } from "../text/hash";
import { withLock } from "./lock";
import { packTranscript } from "./packed-transcript";
import { type Store, write } from "./store";
import { Batch } from "./sync/batch";
import { saveEntries } from "./sync/save-entries";
import { SessionBook } from "./sync/session-book";

export interface RebuiltSession {
  agent: string;
  sessionId: string;
  key?: string;
  /** Masked, as the previews are. */
  name?: string;
  conversation: Conversation;
  /** One for each item. */
  previews: Preview[];
  reports: PromptReport[];
  version?: VersionGuess;
}

/** It replaces an earlier one with its id, and gives way to a transcript. Sync the home afterwards. */
export function addConversation(store: Store, home: number, session: RebuiltSession): Promise<void> {
  const { agent, sessionId, conversation, previews, version } = session;
  return withLock(store.dataDir, async () => {
    const book = await SessionBook.open(store.db, home);
    if (book.hasTranscript(agent, sessionId)) return;
    const entry = {
      key: session.key,
      label: session.name,
      version: version?.basis === "recorded" ? version.version : "",
    };
    const index = {
      entries: [{ sessionId, entry }],
      reports: session.reports.map((report) => ({ sessionId, report })),
      skills: null,
      version: version ?? null,
    };
    await saveEntries(store, home, book, [{ agent, index }], [agent], []);

    const transcript = { ...newTranscript(), ...conversation, recentPreviews: previews };
    transcript.facts.title = previews[conversation.items.findIndex((item) => item.kind === "user")]?.text ?? "";
    transcript.callKeys = conversation.calls.map((call, at) =>
      call.status === "copy" ? 0 : hashText(`${sessionId} ${at} ${call.time}`),
    );
    const batch = new Batch();
    batch.addTranscript(book.row(agent, sessionId), packTranscript(transcript), true);
    await write(store, (tx) => batch.save(tx));
  });
}
