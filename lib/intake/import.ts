// Imports whatever was dropped on the page or named on the command line.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { queryReport } from "../store/report";
import type { SyncProgress, Warning } from "../store/results";
import type { Store } from "../store/store";
import { UserError } from "../text/text";
import { DISK_FULL, isDiskFull } from "./failure";
import { Gatherer, type Input } from "./gather";
import { keep } from "./keep";
import { LIMITS, type Limits } from "./limits";
import { createStaging, removeTree } from "./staging";

export interface ImportResult {
  /** The homes that took something. None means that nothing could be used. */
  homes: number[];
  /** How many were new. */
  sessions: number;
  requests: number;
  warnings: Warning[];
}

interface ImportOptions {
  onProgress?: (progress: SyncProgress) => void;
  limits?: Limits;
}

/** `staging` is removed at the end, whatever happens. */
export async function importInputs(
  store: Store,
  inputs: Input[],
  staging: string,
  { onProgress = () => {}, limits = LIMITS }: ImportOptions,
): Promise<ImportResult> {
  try {
    onProgress({ phase: "waiting", done: 0, total: 0 });
    const gathered = new Gatherer(staging, limits);
    for (const input of inputs) await gathered.take(input);
    const before = await queryReport(store, {});
    const homes = await keep(store, gathered, onProgress);
    const after = await queryReport(store, {});
    return {
      homes,
      sessions: Math.max(0, after.sessions - before.sessions),
      requests: Math.max(0, after.requests - before.requests),
      warnings: gathered.warnings,
    };
  } catch (error) {
    throw isDiskFull(error) ? new UserError(DISK_FULL) : error;
  } finally {
    await removeTree(staging);
  }
}

/** A folder that is an OpenClaw home is read where it is, and followed from then on. */
export async function importPaths(store: Store, paths: string[], options: ImportOptions = {}): Promise<ImportResult> {
  const inputs = paths.map((name) => ({ name: name.replace(/(.)[\\/]+$/, "$1"), path: resolve(name), staged: false }));
  if (!inputs.some(({ path }) => existsSync(path))) {
    const names = paths.join(", ");
    throw new UserError({ en: `There is no such file or folder: ${names}`, zh: `找不到该文件或文件夹：${names}` });
  }
  return importInputs(store, inputs, await createStaging(store.dataDir), options);
}
