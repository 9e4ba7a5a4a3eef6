// Finds what a drop belongs with.
import { join } from "node:path";
import { and, eq, isNotNull, ne, type SQL } from "drizzle-orm";
import { listDatabaseLogs } from "../openclaw/transcripts/agent-database";
import { findSessionFiles } from "../openclaw/transcripts/find-files";
import { sessionIdOfFile } from "../openclaw/transcripts/jsonl-log";
import { openReadOnly } from "../openclaw/transcripts/read-only-database";
import { isAmong } from "../store/bulk";
import { homes, sessions } from "../store/schema";
import type { Store } from "../store/store";
import { LOOSE_FILES } from "./wanted";

async function sessionIdsOfDatabase(path: string): Promise<string[]> {
  const database = openReadOnly(path);
  try {
    return (await listDatabaseLogs(database)).map((log) => log.sessionId);
  } catch {
    // The store meets the same fault when it reads the file, and names it.
    return [];
  } finally {
    await database.close();
  }
}

async function firstHomePath(store: Store, condition: SQL | undefined): Promise<string | undefined> {
  const [home] = await store.db
    .select({ path: homes.path })
    .from(sessions)
    .innerJoin(homes, eq(sessions.home, homes.id))
    .where(and(eq(homes.dropped, true), isNotNull(sessions.facts), condition))
    .limit(1);
  return home?.path;
}

/** The folder of a dropped home that shares a session with the home in `stateDir`, and so is an earlier copy of it. */
export async function earlierDropOf(store: Store, stateDir: string): Promise<string | undefined> {
  const ids: string[][] = [];
  for (const { path, kind } of findSessionFiles(stateDir).files) {
    if (kind === "transcript") ids.push([sessionIdOfFile(join(stateDir, path))]);
    if (kind === "database") ids.push(await sessionIdsOfDatabase(join(stateDir, path)));
  }
  return firstHomePath(store, and(isAmong(sessions.sessionId, ids.flat()), ne(homes.name, LOOSE_FILES.en)));
}

export const hasSessions = async (store: Store, dir: string): Promise<boolean> =>
  (await firstHomePath(store, eq(homes.path, dir))) !== undefined;
