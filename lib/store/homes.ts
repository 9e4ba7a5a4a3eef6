// The OpenClaw homes that the store knows, and what their agents run under.
import { basename, resolve } from "node:path";
import { desc, eq, inArray, max } from "drizzle-orm";
import type { JsonObject } from "../openclaw/config/json";
import { type Env, findProfileHomes, findStateDir } from "../openclaw/home/locate";
import type { AgentSetup } from "../openclaw/setup";
import { selectAll } from "./bulk";
import { loadParts, partsOfSetup, setupFromParts } from "./parts";
import { getPreference } from "./preferences";
import type { HomeInfo } from "./results";
import { configs, homes, setups } from "./schema";
import { keptMap, type Store, write } from "./store";

/** Paths that are not added again merely because they are found. */
export const FORGOTTEN_HOMES = "forgottenHomes";

/** Returns the home's id. Nothing is read until it is synced. */
export async function addHome(
  store: Store,
  dir: string,
  options: { dropped?: boolean; name?: string } = {},
): Promise<number> {
  const path = resolve(dir);
  const [known] = await store.db.select({ id: homes.id }).from(homes).where(eq(homes.path, path));
  if (known) return known.id;
  const home = { path, name: options.name ?? (basename(path) || path), dropped: options.dropped ?? false };
  const added = await write(store, (tx) =>
    tx
      .insert(homes)
      .values(home)
      .onConflictDoUpdate({ target: homes.path, set: { path } })
      .returning({ id: homes.id })
      .get(),
  );
  return added.id;
}

/** Adds the home that OpenClaw would use here, and those of its `--profile` option. */
export async function addFoundHomes(store: Store, env: Env = process.env): Promise<void> {
  const forgotten = (await getPreference<string[]>(store, FORGOTTEN_HOMES)) ?? [];
  for (const dir of [findStateDir(env), ...findProfileHomes(env).map((home) => home.stateDir)]) {
    if (dir && !forgotten.includes(dir)) await addHome(store, dir);
  }
}

export function listHomes(store: Store): Promise<HomeInfo[]> {
  const { id, path, name, dropped, version, userVersion, syncedAt } = homes;
  return store.db.select({ id, path, name, dropped, version, userVersion, syncedAt }).from(homes).orderBy(id);
}

export const loadedParts = (store: Store): Map<number, unknown> => keptMap(store, "parts");

/** Each agent's setups, oldest first. A list stays the same object until that agent's setups change. */
export async function setupHistories(store: Store, home: number): Promise<Map<string, AgentSetup[]>> {
  const rows = (await selectAll(store.db, setups, eq(setups.home, home))).sort((a, b) => a.id - b.id);
  const hashes = rows.flatMap((row) => partsOfSetup(row.parts));
  const part = await loadParts(store.db, home, hashes, loadedParts(store));
  const kept = keptMap<string, { signature: string; history: AgentSetup[] }>(store, "setups");
  const histories = new Map<string, AgentSetup[]>();
  for (const agent of new Set(rows.map((row) => row.agent))) {
    const own = rows.filter((row) => row.agent === agent);
    const signature = JSON.stringify(own);
    const before = kept.get(`${home}/${agent}`);
    const history =
      before?.signature === signature ? before.history : own.map((row) => setupFromParts(row.since, row.parts, part));
    kept.set(`${home}/${agent}`, { signature, history });
    histories.set(agent, history);
  }
  return histories;
}

/** Today's setup of each agent. */
export async function setupsOf(store: Store, home: number): Promise<AgentSetup[]> {
  return [...(await setupHistories(store, home)).values()].flatMap((history) => history.slice(-1));
}

export type SetupOutline = Omit<AgentSetup, "since" | "bootstrap" | "skills" | "models">;

/** Today's setups without their files and skills, and without loading the earlier ones. */
export async function outlinesOf(store: Store, home: number): Promise<SetupOutline[]> {
  const newest = store.db
    .select({ id: max(setups.id) })
    .from(setups)
    .where(eq(setups.home, home))
    .groupBy(setups.agent);
  const hashes = (await selectAll(store.db, setups, inArray(setups.id, newest))).map((row) => row.parts.rest);
  const part = await loadParts(store.db, home, hashes, loadedParts(store));
  return hashes.map((hash) => part(hash));
}

/** The newest config seen, with secrets masked. */
export async function configOf(store: Store, home: number): Promise<JsonObject | null> {
  const [row] = await store.db.select().from(configs).where(eq(configs.home, home)).orderBy(desc(configs.id)).limit(1);
  return row ? (await loadParts(store.db, home, [row.part]))<JsonObject>(row.part) : null;
}
