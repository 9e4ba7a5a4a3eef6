// Imports a home through the real store, and gives what the ledger and the simulator work on.
import { setUserVersion } from "@/lib/store/edits";
import { loadHistory } from "@/lib/store/history";
import { addHome, configOf, setupsOf } from "@/lib/store/homes";
import { queryReport } from "@/lib/store/report";
import { openStore } from "@/lib/store/store";
import { sync } from "@/lib/store/sync";
import { writeHome } from "./home";
import { scratchDir } from "./shared";

/** `version` is told to the store, as a user would: the builder's transcripts don't show theirs. */
export async function importHome(dir, version = null) {
  const store = await openStore(scratchDir());
  const home = await addHome(store, dir);
  await (version ? setUserVersion(store, home, version) : sync(store, { homes: [home] }));
  const imported = {
    report: await queryReport(store, { home }),
    history: await loadHistory(store, { home }),
    setups: await setupsOf(store, home),
    config: (await configOf(store, home)) ?? {},
  };
  await store.close();
  return imported;
}

export const importWritten = (home) => importHome(writeHome(home), home.version);
