// Runs a store's syncs in a thread that stays warm, so that the server answers while they read.
import { bundlePath } from "../../install/paths";
import { type Text, UserError } from "../../text/text";
import type { SyncProgress, SyncResult } from "../results";
import type { SyncOptions } from "./run";

export interface SyncRequest {
  id: number;
  homes: number[] | undefined;
}

export type SyncReply = { id: number } & ({ progress: SyncProgress } | { result: SyncResult } | { failure: Text });

export interface SyncThread {
  sync(options: SyncOptions): Promise<SyncResult>;
  stop(): void;
}

/** `onExit` is called if the thread ends, so that the next sync can start another. */
export function startSyncThread(dataDir: string, onExit: () => void): SyncThread {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(bundlePath("sync-worker"), { workerData: dataDir });
  const waiting = new Map<number, SyncOptions & { resolve(result: SyncResult): void; reject(error: unknown): void }>();
  let lastId = 0;
  let crash: unknown = new UserError({ en: "Reading the logs was interrupted.", zh: "日志读取被中断。" });

  worker.on("message", (reply: SyncReply) => {
    const request = waiting.get(reply.id);
    if ("progress" in reply) return request?.onProgress?.(reply.progress);
    waiting.delete(reply.id);
    if (waiting.size === 0) worker.unref();
    if ("result" in reply) request?.resolve(reply.result);
    else request?.reject(new UserError(reply.failure));
  });
  worker.on("error", (error) => {
    crash = error;
  });
  worker.on("exit", () => {
    onExit();
    for (const request of waiting.values()) request.reject(crash);
  });

  return {
    sync: (options) =>
      new Promise((resolve, reject) => {
        const request: SyncRequest = { id: ++lastId, homes: options.homes };
        waiting.set(request.id, { ...options, resolve, reject });
        worker.ref();
        worker.postMessage(request);
      }),
    // The thread is asked to end, since one that is terminated in mid-sync could leave its locks held.
    stop: () => worker.postMessage(null),
  };
}
