// The one OpenClaw home that profiles belong to and changes are written to.
import type { JsonObject } from "../openclaw/config/json";
import { configPathOf } from "../openclaw/home/locate";
import { type Home, homeAt } from "../openclaw/home/relocate";
import type { AgentSetup, VersionGuess } from "../openclaw/setup";
import type { History } from "../replay/outcome";
import { loadHistory } from "../store/history";
import { configOf, listHomes, setupsOf } from "../store/homes";
import type { Store } from "../store/store";
import { UserError } from "../text/text";
import { homeDataDir } from "./files";

export interface Target {
  /** The store's id for it. */
  id: number;
  home: Home;
  configPath: string;
  /** Clawback's own folder for this home. */
  dir: string;
  version: VersionGuess;
  /** Today's, one for each agent. */
  setups: AgentSetup[];
  /** The store's copy, without secrets. It is all that remains of a dropped config. */
  storedConfig: JsonObject | null;
  history(): Promise<History>;
}

export async function targetOf(store: Store, homeId: number | undefined): Promise<Target> {
  const info = (await listHomes(store)).find((home) => home.id === homeId);
  if (!info?.version) {
    throw new UserError({
      en: "No OpenClaw home was found. Name one with --state-dir, or add one under Sources.",
      zh: "未找到 OpenClaw 主目录。请用 --state-dir 指定，或在“数据来源”中添加。",
    });
  }
  return {
    id: info.id,
    home: homeAt(info.path, { dropped: info.dropped }),
    configPath: configPathOf(info.path),
    dir: homeDataDir(store.dataDir, info.path),
    version: info.version,
    setups: await setupsOf(store, info.id),
    storedConfig: await configOf(store, info.id),
    history: () => loadHistory(store, { home: info.id }),
  };
}
