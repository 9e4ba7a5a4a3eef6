// Reads many new sessions at once, in threads that each take the next job when they are free.
import { EventEmitter, on } from "node:events";
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { bundlePath } from "../../install/paths";
import type { Job, JobResult, JobSource } from "./jobs";

/** Counters that the threads share. */
export const NEXT_JOB = 0;
export const WAITING_BYTES = 1;

export interface ReaderData {
  source: JobSource;
  jobs: Job[];
  counters: Int32Array;
}

export interface ReaderMessage {
  job: number;
  result: JobResult;
}

/** More would only wait for the one thread that attributes and writes. */
const MAX_READERS = 3;

/** A thread's garbage grows with its limits. The old space still holds the longest line many times over. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };

/** Over a long import V8 lets a heap reach four times its live size. From here, memory matters more than speed. */
const FRUGAL_FROM_BYTES = 700e6;

export const bytesOf = (jobs: Job[]): number => jobs.reduce((sum, job) => sum + job.bytes, 0);

export const resultBytes = ({ transcript }: JobResult): number =>
  Object.values(transcript?.blobs ?? {}).reduce((sum, blob) => sum + blob.length, 0);

export interface ReaderPool {
  results(): AsyncGenerator<[Job, JobResult]>;
  stop(): void;
}

/** Reading starts at once, and runs ahead while the caller does other work. */
export function startReaders(source: JobSource, jobs: Job[]): ReaderPool {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  if (bytesOf(jobs) >= FRUGAL_FROM_BYTES) setFlagsFromString("--heap-growing-percent=30");
  const counters = new Int32Array(new SharedArrayBuffer(8));
  const workerData: ReaderData = { source, jobs, counters };
  const events = new EventEmitter();
  const messages = on(events, "message") as AsyncIterable<[ReaderMessage]>;
  const workers = Array.from({ length: Math.min(MAX_READERS, availableParallelism(), jobs.length) }, () =>
    new Worker(bundlePath("log-reader"), { workerData, resourceLimits: HEAP_LIMITS })
      .on("message", (message) => events.emit("message", message))
      .on("error", (error) => events.listenerCount("error") > 0 && events.emit("error", error)),
  );
  return {
    async *results() {
      let left = jobs.length;
      for await (const [{ job, result }] of messages) {
        Atomics.sub(counters, WAITING_BYTES, resultBytes(result));
        Atomics.notify(counters, WAITING_BYTES);
        yield [jobs[job] as Job, result];
        if (--left === 0) return;
      }
    },
    stop() {
      for (const worker of workers) void worker.terminate();
    },
  };
}
