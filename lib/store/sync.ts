// Brings the store up to date with the homes that it knows.
import { storeFailure } from "./failures";
import type { SyncResult } from "./results";
import type { Store } from "./store";
import { runSync, type SyncOptions } from "./sync/run";
import { startSyncThread } from "./sync/thread";

/** It is cheap when nothing has changed, and waits its turn if another process is at it. */
export async function sync(store: Store, options: SyncOptions = {}): Promise<SyncResult> {
  if (store.background) {
    store.thread ??= startSyncThread(store.dataDir, () => {
      store.thread = null;
    });
    return store.thread.sync(options);
  }
  try {
    return await runSync(store, options);
  } catch (error) {
    throw storeFailure(error, store.dataDir);
  }
}
