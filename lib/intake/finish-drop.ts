import { bundlePath } from "../install/paths";
import { lookalikeMessage } from "../openclaw/transcripts/lookalikes";
import type { SyncProgress } from "../store/results";
import type { Store } from "../store/store";
import { type Text, UserError } from "../text/text";
import type { ImportResult } from "./import";
import { type Drop, discardDrop } from "./upload";

export interface DropJob {
  dataDir: string;
  drop: Drop;
}

export type DropMessage = { progress: SyncProgress } | { result: ImportResult } | { failure: Text };

/** Imports the files that a drop received, off the calling thread, and discards the drop. */
export async function finishDrop(
  { dataDir }: Store,
  drop: Drop,
  onProgress?: (progress: SyncProgress) => void,
): Promise<ImportResult> {
  try {
    if (drop.files === 0) throw new UserError(lookalikeMessage("nothing"));
    // Asked for in this way, the class is hidden from Next's bundler, which would try to follow the path.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const worker = new Worker(bundlePath("intake-worker"), { workerData: { dataDir, drop } satisfies DropJob });
    return await new Promise((resolve, reject) => {
      worker.on("error", reject).on("message", (message: DropMessage) => {
        if ("progress" in message) onProgress?.(message.progress);
        else if ("result" in message) resolve(message.result);
        else reject(new UserError(message.failure));
      });
    });
  } finally {
    await discardDrop(drop);
  }
}
