// Small values that the user has chosen, by key.
import { eq } from "drizzle-orm";
import type { UserPrices } from "../pricing/user-price";
import { preferences } from "./schema";
import { type Queries, type Store, write } from "./store";

export const USER_PRICES = "userPrices";

export async function getPreference<T>(store: Store, key: string): Promise<T | undefined> {
  const [row] = await store.db.select().from(preferences).where(eq(preferences.key, key));
  return row?.value as T | undefined;
}

export async function savePreference(tx: Queries, key: string, value: unknown): Promise<void> {
  await tx.delete(preferences).where(eq(preferences.key, key));
  if (value !== undefined) await tx.insert(preferences).values({ key, value });
}

/** `undefined` removes it. No figure depends on a preference, so the revision stays. */
export const setPreference = (store: Store, key: string, value: unknown): Promise<void> =>
  write(store, (tx) => savePreference(tx, key, value), { quiet: true });

export const getUserPrices = async (store: Store): Promise<UserPrices> =>
  (await getPreference<UserPrices>(store, USER_PRICES)) ?? {};
