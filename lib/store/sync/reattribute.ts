// Finishes what is pending: sessions to compare with others, and rollups that a change has made stale.
import { eq } from "drizzle-orm";
import { selectAll } from "../bulk";
import { eachConversation, recordMaker } from "../records";
import type { SyncProgress } from "../results";
import { sessions } from "../schema";
import { type Store, write } from "../store";
import { Batch } from "./batch";
import { settleDuplicates } from "./duplicates";

const SESSIONS_PER_WRITE = 200;

export async function reattribute(store: Store, onProgress: (progress: SyncProgress) => void): Promise<void> {
  await write(store, settleDuplicates);
  const stale = await selectAll(store.db, sessions, eq(sessions.stale, true));
  const batch = new Batch();
  let done = 0;
  for (const home of new Set(stale.map((row) => row.home))) {
    const make = await recordMaker(store, home);
    const rows = stale.filter((row) => row.home === home);
    for (let from = 0; from < rows.length; from += SESSIONS_PER_WRITE) {
      const page = rows.slice(from, from + SESSIONS_PER_WRITE);
      await eachConversation(store.db, page, (row, conversation) => batch.attribute(row, conversation, make));
      await write(store, (tx) => batch.save(tx));
      done += page.length;
      onProgress({ phase: "attributing", done, total: stale.length });
    }
  }
}
