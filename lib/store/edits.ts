// What the user can change in the store. Each change is followed by the sync that brings the figures in line.
import { rmSync } from "node:fs";
import { eq, isNotNull, not, sql } from "drizzle-orm";
import { isInside } from "../openclaw/home/relocate";
import type { ToolSize } from "../openclaw/setup";
import type { UserPrices } from "../pricing/user-price";
import { UserError } from "../text/text";
import { isAmong } from "./bulk";
import { FORGOTTEN_HOMES, listHomes } from "./homes";
import { withLock } from "./lock";
import { getPreference, savePreference, USER_PRICES } from "./preferences";
import type { HomeInfo } from "./results";
import { eachSlot, eachSource, SLOT, unpackRollup } from "./rollup";
import { homes, names, preferences, rollups, sessions } from "./schema";
import { type Queries, type Store, write } from "./store";
import { sync } from "./sync";

/** Accepts a version as `openclaw --version` prints it, too. */
export function parseVersion(typed: string): string {
  const [version] = /(?<!\d)20\d\d\.\d{1,2}\.\d{1,3}(-[\w.]+)?/.exec(typed.normalize("NFKC")) ?? [];
  if (version) return version;
  throw new UserError({
    en: `“${typed}” is not an OpenClaw version. One looks like 2026.9.6; “openclaw --version” prints yours.`,
    zh: `“${typed}” 不是 OpenClaw 的版本号。版本号形如 2026.9.6，可运行 “openclaw --version” 查看。`,
  });
}

/** A sync holds rows in memory, so it must not be running while they change. */
const edit = (store: Store, change: (tx: Queries) => Promise<unknown>): Promise<unknown> =>
  withLock(store.dataDir, () => write(store, change));

/** Null goes back to the version that the files show. */
export async function setUserVersion(store: Store, home: number, version: string | null): Promise<void> {
  const userVersion = version === null ? null : parseVersion(version);
  await edit(store, (tx) => tx.update(homes).set({ userVersion, optionVersion: null }).where(eq(homes.id, home)));
  await sync(store, { homes: [home] });
}

export async function setUserPrices(store: Store, prices: UserPrices): Promise<void> {
  await edit(store, async (tx) => {
    await savePreference(tx, USER_PRICES, prices);
    await tx.update(sessions).set({ stale: true }).where(isNotNull(sessions.facts));
  });
  await sync(store, { homes: [] });
}

export async function setMeasuredTools(store: Store, home: number, server: string, tools: ToolSize[]): Promise<void> {
  await edit(store, async (tx) => {
    const [row] = await tx.select({ measured: homes.measuredTools }).from(homes).where(eq(homes.id, home));
    await tx
      .update(homes)
      .set({ measuredTools: { ...row?.measured, [server]: tools } })
      .where(eq(homes.id, home));
  });
  await sync(store, { homes: [home] });
}

async function removeUnusedNames(tx: Queries): Promise<void> {
  const used = new Set<number>();
  for (const { packed } of await tx.select().from(rollups)) {
    const rollup = unpackRollup(packed);
    eachSlot(rollup, (get) => used.add(get(SLOT.model)));
    eachSource(rollup, (name) => used.add(name));
  }
  await tx.delete(names).where(not(isAmong(names.hash, [...used])));
}

async function removeHomes(
  store: Store,
  removed: HomeInfo[],
  alongside: (tx: Queries) => Promise<unknown>,
): Promise<void> {
  await edit(store, async (tx) => {
    for (const home of removed) await tx.delete(homes).where(eq(homes.id, home.id));
    // Calls that those homes counted now fall to others.
    await tx.update(sessions).set({ unsettled: true }).where(isNotNull(sessions.facts));
    await alongside(tx);
  });
  store.kept.clear();
  for (const { dropped, path } of removed) {
    if (dropped && path !== store.dataDir && isInside(store.dataDir, path))
      rmSync(path, { recursive: true, force: true });
  }
  await sync(store, { homes: [] });
  await withLock(store.dataDir, async () => {
    await write(store, removeUnusedNames);
    // Deleted rows stay readable in the file until it is rebuilt.
    await store.db.run(sql`VACUUM`);
    await store.db.run(sql`PRAGMA wal_checkpoint(TRUNCATE)`);
  });
}

/** Removes all that came from a home. OpenClaw's own files are not touched. */
export async function forgetHome(store: Store, home: number): Promise<void> {
  const removed = (await listHomes(store)).filter(({ id }) => id === home);
  const forgotten = (await getPreference<string[]>(store, FORGOTTEN_HOMES)) ?? [];
  const paths = new Set([...forgotten, ...removed.filter(({ dropped }) => !dropped).map(({ path }) => path)]);
  await removeHomes(store, removed, (tx) => savePreference(tx, FORGOTTEN_HOMES, [...paths]));
}

/** Empties the store. Profiles and backups of configs stay, since they may be the only way back. */
export async function deleteEverything(store: Store): Promise<void> {
  await removeHomes(store, await listHomes(store), (tx) => tx.delete(preferences));
}
