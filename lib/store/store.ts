// Opens Clawback's own database, and runs its transactions.
import { mkdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type Client, createClient } from "@libsql/client/sqlite3";
import { sql } from "drizzle-orm";
import type { LibSQLDatabase } from "drizzle-orm/libsql";
import { drizzle } from "drizzle-orm/libsql/sqlite3";
import { migrationsDir } from "../install/paths";
import { UserError } from "../text/text";
import { storeFailure } from "./failures";
import { privateDatabaseUrl, withLock } from "./lock";
import { state } from "./schema";
import type { SyncThread } from "./sync/thread";

/** The number of migrations in drizzle/. */
export const STORE_FORMAT = 1;

const BUSY_TIMEOUT_MS = 30_000;
const MAX_CACHED = 24;

/** The database, or a transaction on it. */
export type Queries = Pick<LibSQLDatabase, "select" | "insert" | "update" | "delete" | "run" | "get">;

/** All state lives here and none in modules, because the server shares one store between several bundles. */
export interface Store {
  dataDir: string;
  db: LibSQLDatabase & { $client: Client };
  /** Syncs run in a thread of their own. */
  background: boolean;
  thread: SyncThread | null;
  lastWrite: Promise<unknown>;
  cache: { revision: number; values: Map<string, Promise<unknown>> };
  /** What outlives a revision, and checks for itself whether it still holds. */
  kept: Map<string, unknown>;
  close(): void;
}

const formatOf = async (client: Client): Promise<number> =>
  Number((await client.execute("PRAGMA user_version")).rows[0]?.[0]);

async function upgrade(db: Store["db"]): Promise<void> {
  if ((await formatOf(db.$client)) >= STORE_FORMAT) return;
  const { migrate } = await import("drizzle-orm/libsql/migrator");
  await db.$client.executeMultiple("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL");
  await migrate(db, { migrationsFolder: migrationsDir });
  await db.insert(state).values({ id: 1, revision: 0 }).onConflictDoNothing();
  await db.$client.execute(`PRAGMA user_version = ${STORE_FORMAT}`);
}

async function connect(dataDir: string): Promise<Store["db"]> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const client = createClient({ url: privateDatabaseUrl(dataDir, "clawback.db"), timeout: BUSY_TIMEOUT_MS });
  const db = drizzle({ client });
  const format = await formatOf(client);
  if (format < STORE_FORMAT) await withLock(dataDir, () => upgrade(db));
  if (format > STORE_FORMAT) {
    client.close();
    throw new UserError({
      en: `The store in ${dataDir} was written by a newer Clawback. Update Clawback, or choose another folder with --data-dir.`,
      zh: `${dataDir} 中的数据库由更新版本的 Clawback 写入。请升级 Clawback，或用 --data-dir 另选一个文件夹。`,
    });
  }
  await client.executeMultiple("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4000000");
  return db;
}

export async function openStore(dataDir: string, options: { background?: boolean } = {}): Promise<Store> {
  const db = await connect(dataDir).catch((error) => {
    throw storeFailure(error, dataDir);
  });
  const store: Store = {
    dataDir,
    db,
    background: options.background ?? false,
    thread: null,
    lastWrite: Promise.resolve(),
    cache: { revision: -1, values: new Map() },
    kept: new Map(),
    close() {
      store.thread?.stop();
      db.$client.close();
    },
  };
  return store;
}

export async function revisionOf(store: Store): Promise<number> {
  const [row] = await store.db.select({ revision: state.revision }).from(state);
  return row?.revision ?? 0;
}

export async function raiseRevision(tx: Queries): Promise<void> {
  await tx.update(state).set({ revision: sql`${state.revision} + 1` });
}

/** Runs `change` in one transaction. Unless it is `quiet`, the revision goes up. */
export function write<T>(store: Store, change: (tx: Queries) => Promise<T>, { quiet = false } = {}): Promise<T> {
  async function transact(): Promise<T> {
    let failure: unknown;
    try {
      return await store.db.transaction(async (tx) => {
        try {
          if (!quiet) await raiseRevision(tx);
          return await change(tx);
        } catch (error) {
          // On a full disk SQLite rolls back by itself, and the failure of a second rollback would hide the cause.
          failure = error;
          throw error;
        }
      });
    } catch (error) {
      throw storeFailure(failure ?? error, store.dataDir);
    } finally {
      // The driver frees a statement, with its copy of the values, only between turns of the event loop.
      await setImmediate();
    }
  }
  // The driver waits for a lock without yielding, so two transactions in one thread would wait for each other.
  const result = store.lastWrite.then(transact, transact);
  store.lastWrite = result;
  return result;
}

/** Remembers an answer for as long as the store is unchanged. */
export async function cached<T>(store: Store, key: string, compute: () => Promise<T>): Promise<T> {
  const revision = await revisionOf(store);
  if (store.cache.revision !== revision) store.cache = { revision, values: new Map() };
  const { values } = store.cache;
  const value = (values.get(key) as Promise<T> | undefined) ?? compute();
  value.catch(() => values.delete(key));
  values.delete(key);
  values.set(key, value);
  const [oldest] = values.keys();
  if (oldest && values.size > MAX_CACHED) values.delete(oldest);
  return value;
}

export function keptMap<K, V>(store: Store, name: string): Map<K, V> {
  if (!store.kept.has(name)) store.kept.set(name, new Map());
  return store.kept.get(name) as Map<K, V>;
}
