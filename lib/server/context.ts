// The running dashboard, as the routes see it. The CLI creates it; Next's bundles find it on `globalThis`.
import type { FilterChoices, SyncProgress } from "../store/results";
import type { Store } from "../store/store";
import type { Text } from "../text/text";

/** What every API call works on. In the demo, all of it is the demo's own. */
export interface Context {
  store: Store;
  dataDir: string;
  /** The OpenClaw home that changes are written to; null if this machine has none. */
  stateDir: string | null;
  /** That home's id in the store; null too after the user has had it forgotten. */
  home: number | null;
  demo: boolean;
}

/** What every open page polls for. */
export interface Status {
  /** Changes whenever any answer might. */
  revision: string;
  demo: boolean;
  stateDir: string | null;
  /** The first sync is over, so an empty store really is empty. */
  ready: boolean;
  progress: SyncProgress | null;
  error: Text | null;
  choices: FilterChoices;
  /** What `--state-dir` and `--agent` ask pages to show unless told otherwise. */
  defaults: { home?: number; agent?: string };
}

export interface Dashboard {
  context(): Promise<Context>;
  status(): Promise<Status>;
  showDemo(shown: boolean): Promise<void>;
  /** Shows the progress of `work` on every page while it runs. */
  track<T>(work: (onProgress: (progress: SyncProgress) => void) => Promise<T>): Promise<T>;
}

const shared = globalThis as { clawbackDashboard?: Dashboard };

export function shareDashboard(dashboard: Dashboard): void {
  shared.clawbackDashboard = dashboard;
}

export function runningDashboard(): Dashboard {
  if (!shared.clawbackDashboard) throw new Error("Start the dashboard with `npm start` or `npm run dev`.");
  return shared.clawbackDashboard;
}
