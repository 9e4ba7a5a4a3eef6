// One thread of the reader pool.
import { parentPort, workerData } from "node:worker_threads";
import { JobReader } from "./jobs";
import { NEXT_JOB, type ReaderData, type ReaderMessage, resultBytes, WAITING_BYTES } from "./reader-pool";

/** Reading pauses while this much waits to be written, so memory does not grow with the logs. */
const MAX_WAITING_BYTES = 32 * 2 ** 20;

const { source, jobs, counters }: ReaderData = workerData;
const reader = new JobReader(source);
for (;;) {
  const waiting = Atomics.load(counters, WAITING_BYTES);
  if (waiting > MAX_WAITING_BYTES) {
    Atomics.wait(counters, WAITING_BYTES, waiting, 100);
    continue;
  }
  const index = Atomics.add(counters, NEXT_JOB, 1);
  const job = jobs[index];
  if (!job) break;
  const message: ReaderMessage = { job: index, result: await reader.read(job) };
  Atomics.add(counters, WAITING_BYTES, resultBytes(message.result));
  const blobs = Object.values(message.result.transcript?.blobs ?? {});
  parentPort?.postMessage(
    message,
    blobs.map((blob) => blob.buffer),
  );
}
await reader.close();
