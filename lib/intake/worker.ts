// Imports one upload in a thread of its own, so that the pages stay responsive.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { openStore } from "../store/store";
import { errorText } from "../text/errors";
import type { DropJob, DropMessage } from "./finish-drop";
import { importInputs } from "./import";
import { uploadsOf } from "./upload";

const post = (message: DropMessage) => parentPort?.postMessage(message);

async function importDrop({ dataDir, drop: { staging, limits } }: DropJob): Promise<DropMessage> {
  const uploads = uploadsOf(staging);
  const inputs = (await readdir(uploads)).sort().map((name) => ({ name, path: join(uploads, name), staged: true }));
  const store = await openStore(dataDir);
  try {
    return {
      result: await importInputs(store, inputs, staging, { limits, onProgress: (progress) => post({ progress }) }),
    };
  } finally {
    store.close();
  }
}

importDrop(workerData).then(post, (error) => post({ failure: errorText(error) }));
