import type { Usage } from "../../ledger/facts";
import { parseUserPrice } from "../../pricing/user-price";
import { deleteEverything, forgetHome, setUserPrices, setUserVersion } from "../../store/edits";
import { addHome } from "../../store/homes";
import { getUserPrices } from "../../store/preferences";
import type { SourceFile } from "../../store/results";
import { querySources } from "../../store/sources";
import { cached, type Store } from "../../store/store";
import { sync } from "../../store/sync";
import { runningDashboard } from "../context";
import { modelPrices } from "../model-prices";
import type { Api } from "../serve";

const sourcesOf = (store: Store) => cached(store, "sources", () => querySources(store));

function countByState(files: SourceFile[]): Record<SourceFile["state"], number> {
  const counts = { read: 0, gone: 0, skipped: 0, damaged: 0 };
  for (const { state } of files) counts[state]++;
  return counts;
}

export const sourcesApi = {
  async homes(_: null, { store, dataDir, stateDir, home }) {
    const homes = (await sourcesOf(store)).map(({ files, warnings, ...source }) => ({
      ...source,
      fileCounts: countByState(files),
      warnings: [
        ...warnings,
        ...files.flatMap(({ path, state, reasons }) =>
          state === "damaged" ? reasons.map((message) => ({ file: path, message })) : [],
        ),
      ],
    }));
    return { homes, dataDir, unreadHome: home === null ? stateDir : null };
  },
  files: async (home: number, { store }) => (await sourcesOf(store)).find(({ id }) => id === home)?.files ?? [],
  prices: (_: null, { store }) => modelPrices(store),

  setVersion: ({ home, version }: { home: number; version: string | null }, { store }) =>
    setUserVersion(store, home, version),
  /** Rates as typed; null removes the user's price. */
  async setPrice({ model, typed }: { model: string; typed: Record<keyof Usage, string> | null }, { store }) {
    const { [model]: _, ...others } = await getUserPrices(store);
    await setUserPrices(store, typed ? { ...others, [model]: parseUserPrice(typed) } : others);
  },
  forget: (home: number, { store }) => forgetHome(store, home),
  deleteEverything: (_: null, { store }) => deleteEverything(store),
  async readOwnHome(_: null, { store, stateDir }) {
    if (!stateDir) return;
    const homes = [await addHome(store, stateDir)];
    await runningDashboard().track((onProgress) => sync(store, { homes, onProgress }));
  },
} satisfies Api;
