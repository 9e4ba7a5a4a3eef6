// The thread behind thread.ts. It takes one request at a time, and ends when it is sent null.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { errorText } from "../../text/errors";
import { openStore, type Store } from "../store";
import { sync } from "../sync";
import type { SyncReply, SyncRequest } from "./thread";

const PROGRESS_EVERY_MS = 100;

const reply = (message: SyncReply): void => parentPort?.postMessage(message);

let store: Store | undefined;
for await (const [request] of (parentPort ? on(parentPort, "message") : []) as AsyncIterable<[SyncRequest | null]>) {
  if (!request) break;
  const { id, homes } = request;
  let reportedAt = 0;
  try {
    store ??= await openStore(workerData);
    const result = await sync(store, {
      homes,
      onProgress(progress) {
        if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = Date.now();
        reply({ id, progress });
      },
    });
    reply({ id, result });
  } catch (error) {
    reply({ id, failure: errorText(error) });
  }
}
store?.close();
