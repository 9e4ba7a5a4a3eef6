// One sync, in the calling thread. When nothing has changed, it looks at file stats and loads no reader.
import { existsSync } from "node:fs";
import { and, eq, isNotNull, ne, or } from "drizzle-orm";
import manifest from "../../../package.json";
import { findSessionFiles, type Listing } from "../../openclaw/transcripts/find-files";
import { isAmong, selectAll, upsertAll } from "../bulk";
import { withLock } from "../lock";
import type { SyncProgress, SyncResult } from "../results";
import { files, type HomeRow, homes, sessions, state } from "../schema";
import { revisionOf, type Store, write } from "../store";
import { refreshSetups } from "./refresh-setups";

export interface SyncOptions {
  /** By default, every home that is not a drop. */
  homes?: number[];
  onProgress?(progress: SyncProgress): void;
}

async function noteMissing(store: Store, home: HomeRow, gone: string[], failures: Listing["failures"]): Promise<void> {
  const { unreadable } = await import("../../openclaw/transcripts/log-reading");
  const damaged = failures.map(({ path, error }) => ({
    home: home.id,
    path,
    part: "",
    signature: "",
    bytes: 0,
    state: "damaged" as const,
    reasons: [unreadable(error)],
    sessionId: "",
    cursor: null,
  }));
  await write(store, async (tx) => {
    const isGone = and(eq(files.home, home.id), isAmong(files.path, gone));
    // Only a file that gave us something is worth remembering.
    await tx.delete(files).where(and(isGone, or(eq(files.state, "skipped"), eq(files.bytes, 0))));
    await tx.update(files).set({ state: "gone", signature: "", reasons: [] }).where(isGone);
    await upsertAll(tx, files, damaged);
  });
}

async function syncHome(store: Store, home: HomeRow, onProgress: (progress: SyncProgress) => void): Promise<number> {
  const listing = findSessionFiles(home.path);
  const present = and(eq(files.home, home.id), eq(files.part, ""), ne(files.state, "gone"));
  const rows = await selectAll(store.db, files, present, ["path", "signature"]);
  const signatures = new Map(rows.map((row) => [row.path, row.signature]));
  const changed = listing.files.filter((file) => signatures.get(file.path) !== file.signature);
  const failures = listing.failures.filter(({ path }) => signatures.get(path) !== "");
  for (const { path } of [...listing.files, ...listing.failures]) signatures.delete(path);
  // A drop's files are deleted once they have been read.
  const gone = home.dropped ? [] : [...signatures.keys()];
  if (gone.length > 0 || failures.length > 0) await noteMissing(store, home, gone, failures);

  if (changed.length > 0) return (await import("./read-home")).readHome(store, home, changed, onProgress);
  if (existsSync(home.path)) await refreshSetups(store, home);
  return 0;
}

/** Another release may attribute or price differently. */
async function markIfUpgraded(store: Store): Promise<void> {
  const [row] = await store.db.select().from(state);
  if (row?.attributedBy === manifest.version) return;
  await write(store, async (tx) => {
    await tx.update(sessions).set({ stale: true }).where(isNotNull(sessions.facts));
    await tx.update(homes).set({ setupBasis: null });
    await tx.update(state).set({ attributedBy: manifest.version });
  });
}

export function runSync(store: Store, { homes: only, onProgress = () => {} }: SyncOptions): Promise<SyncResult> {
  async function run(): Promise<SyncResult> {
    await markIfUpgraded(store);
    const chosen = only ? isAmong(homes.id, only) : eq(homes.dropped, false);
    let grown = 0;
    for (const home of await store.db.select().from(homes).where(chosen))
      grown += await syncHome(store, home, onProgress);

    const isPending = or(eq(sessions.stale, true), eq(sessions.unsettled, true));
    const pending = await store.db.select({ id: sessions.id }).from(sessions).where(isPending).limit(1);
    if (pending.length > 0) await (await import("./reattribute")).reattribute(store, onProgress);
    return { sessions: grown, revision: await revisionOf(store) };
  }
  return withLock(store.dataDir, run, () => onProgress({ phase: "waiting", done: 0, total: 0 }));
}
