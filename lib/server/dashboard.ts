// Keeps the store in step with the user's homes while the server runs, and switches to the demo and back.
import { join } from "node:path";
import { findStateDir } from "../openclaw/home/locate";
import { parseVersion, setUserVersion } from "../store/edits";
import { addFoundHomes, addHome, listHomes } from "../store/homes";
import type { FilterChoices, SyncProgress } from "../store/results";
import { queryFilterChoices } from "../store/session-list";
import { openStore, revisionOf, type Store } from "../store/store";
import { watchHomes } from "../store/watch";
import { errorText } from "../text/errors";
import type { Context, Dashboard, Status } from "./context";

export interface DashboardOptions {
  dataDir: string;
  stateDir?: string;
  agent?: string;
  version?: string;
  demo: boolean;
}

/** One store and the watch over its homes. */
interface Workspace {
  context: Omit<Context, "home">;
  state: Pick<Status, "ready" | "progress" | "error" | "defaults">;
  choices?: { revision: number; value: FilterChoices };
}

const homeIdOf = async (store: Store, stateDir: string | null) =>
  (await listHomes(store)).find(({ path }) => path === stateDir)?.id ?? null;

async function openWorkspace({ dataDir, stateDir: given, agent, version, demo }: DashboardOptions): Promise<Workspace> {
  const store = await openStore(dataDir, { background: true });
  if (!given) await addFoundHomes(store);
  const stateDir = given ?? findStateDir();
  const home = given ? await addHome(store, given) : await homeIdOf(store, stateDir);
  const defaults = { home: given && home !== null ? home : undefined, agent };
  const state: Workspace["state"] = { ready: false, progress: null, error: null, defaults };
  const settle = (error: unknown) =>
    Object.assign(state, { ready: true, progress: null, error: error ? errorText(error) : null });
  if (version && home !== null) setUserVersion(store, home, parseVersion(version)).catch(settle);
  watchHomes(store, {
    onProgress: (progress) => Object.assign(state, { progress }),
    onSynced: () => settle(null),
    onError: settle,
  });
  return {
    context: { store, dataDir, stateDir, demo },
    state,
  };
}

async function openDemo(ownDataDir: string): Promise<Workspace> {
  const { prepareDemo } = await import("../demo/demo");
  const dataDir = join(ownDataDir, "demo");
  const { stateDir } = await prepareDemo(dataDir);
  return openWorkspace({ dataDir, stateDir, demo: true });
}

export async function openDashboard(options: DashboardOptions): Promise<Dashboard> {
  const opened = new Map<boolean, Promise<Workspace>>();
  function workspace(demo: boolean): Promise<Workspace> {
    const opening = opened.get(demo) ?? (demo ? openDemo(options.dataDir) : openWorkspace({ ...options, demo }));
    opened.set(demo, opening);
    opening.catch(() => opened.delete(demo));
    return opening;
  }
  let current = await workspace(options.demo);

  return {
    async context() {
      const { context } = current;
      return { ...context, home: await homeIdOf(context.store, context.stateDir) };
    },
    async status() {
      const shown = current;
      const { store, demo, stateDir } = shown.context;
      // Read before the revision, or `ready` could go out with the empty store that came before it.
      const state = { ...shown.state };
      const revision = await revisionOf(store);
      if (shown.choices?.revision !== revision) shown.choices = { revision, value: await queryFilterChoices(store) };
      return {
        ...state,
        revision: `${demo ? "demo" : "own"}-${revision}`,
        demo,
        stateDir,
        choices: shown.choices.value,
      };
    },
    async showDemo(shown) {
      current = await workspace(shown);
    },
    async track(work) {
      const { state } = current;
      try {
        return await work((progress: SyncProgress) => Object.assign(state, { progress }));
      } finally {
        state.progress = null;
      }
    },
  };
}
