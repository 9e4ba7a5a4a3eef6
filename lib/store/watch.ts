// Syncs whenever OpenClaw writes to a home.
import { type FSWatcher, statSync, watch } from "node:fs";
import { join } from "node:path";
import { listDir } from "../openclaw/home/locate";
import { AGENT_DATABASE } from "../openclaw/transcripts/file-names";
import { listHomes } from "./homes";
import type { SyncProgress, SyncResult } from "./results";
import type { Store } from "./store";
import { sync } from "./sync";

export interface WatchListeners {
  onProgress?(progress: SyncProgress): void;
  onSynced?(result: SyncResult): void;
  onError?(error: unknown): void;
}

/** A turn is a burst of writes. */
const GATHER_MS = 150;
const LOOK_FOR_FOLDERS_MS = 1000;
/** For changes that send no event: skills, a workspace elsewhere, a network or container mount. */
const SYNC_ANYWAY_MS = 15_000;
const IRRELEVANT = /(-shm|\.lock|\.log|\.tmp|\.trajectory\.jsonl)$/;

/** Folders, not their thousands of files. macOS reports writes to a file that stays open only to its own watcher. */
function pathsToWatch(stateDir: string): string[] {
  const agents = join(stateDir, "agents");
  const ofAgents = listDir(agents).flatMap((agent) =>
    ["sessions", "agent", join("agent", `${AGENT_DATABASE}-wal`)].map((path) => join(agents, agent, path)),
  );
  return [stateDir, join(stateDir, "sessions"), join(stateDir, "workspace"), ...ofAgents];
}

/** Syncs at once, and then as homes change or are added. Returns the function that stops it. */
export function watchHomes(store: Store, listeners: WatchListeners = {}): () => void {
  const watchers = new Map<string, FSWatcher>();
  let timer: NodeJS.Timeout | undefined;
  let [running, wanted, stopped] = [false, false, false];
  const report = (error: unknown): void => void (stopped || listeners.onError?.(error));

  async function run(): Promise<void> {
    timer = undefined;
    [running, wanted] = [true, false];
    await sync(store, { onProgress: listeners.onProgress }).then(
      (result) => stopped || listeners.onSynced?.(result),
      report,
    );
    running = false;
    if (wanted) request();
  }

  function request(): void {
    wanted = true;
    if (!running && !stopped) timer ??= setTimeout(run, GATHER_MS);
  }

  function startWatching(path: string, alive: Set<string>): void {
    try {
      // A path that was removed and made again needs a new watcher.
      const key = `${statSync(path).ino} ${path}`;
      alive.add(key);
      if (watchers.has(key)) return;
      const watcher = watch(path, { persistent: false }, (_, name) => IRRELEVANT.test(name ?? "") || request());
      watchers.set(
        key,
        watcher.on("error", () => watchers.delete(key)),
      );
      request();
    } catch {
      // It is not there yet, or can't be watched; the regular sync covers it.
    }
  }

  async function lookForFolders(): Promise<void> {
    const alive = new Set<string>();
    for (const home of await listHomes(store)) {
      if (!home.dropped && !stopped) for (const path of pathsToWatch(home.path)) startWatching(path, alive);
    }
    for (const [key, watcher] of watchers) {
      if (alive.has(key)) continue;
      watcher.close();
      watchers.delete(key);
    }
  }

  const look = (): void => void lookForFolders().catch(report);
  const intervals = [setInterval(look, LOOK_FOR_FOLDERS_MS).unref(), setInterval(request, SYNC_ANYWAY_MS).unref()];
  look();
  void run();
  return () => {
    stopped = true;
    for (const pending of [timer, ...intervals]) clearTimeout(pending);
    for (const watcher of watchers.values()) watcher.close();
  };
}
