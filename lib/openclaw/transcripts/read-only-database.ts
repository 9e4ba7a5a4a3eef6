// Opens one of OpenClaw's SQLite files without ever writing to it or beside it.
import { existsSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createClient, type InValue, type Row } from "@libsql/client/sqlite3";

export interface ReadOnlyDatabase {
  query(sql: string, args?: InValue[]): Promise<Row[]>;
  /** The table's column names; none if it does not exist. */
  columns(table: string): Promise<string[]>;
  close(): Promise<void>;
}

const BUSY_TIMEOUT_MS = 3000;

/** Null while a writer has a log or journal open; otherwise a value that changes whenever the file does. */
function restingState(path: string): string | null {
  if (existsSync(`${path}-wal`) || existsSync(`${path}-journal`)) return null;
  const { mtimeMs, size } = statSync(path);
  return `${mtimeMs}:${size}`;
}

/**
 * A normal open would checkpoint a leftover WAL, so the file is attached with `mode=ro`. That alone leaves `-wal` and
 * `-shm` files beside a database at rest, which is therefore attached as immutable for as long as it stays at rest.
 */
export function openReadOnly(path: string): ReadOnlyDatabase {
  const client = createClient({ url: ":memory:", timeout: BUSY_TIMEOUT_MS });
  let attached: { resting: string | null } | null = null;

  async function detach(): Promise<void> {
    if (attached) await client.execute("DETACH openclaw");
    attached = null;
  }

  async function query(sql: string, args: InValue[] = []): Promise<Row[]> {
    if (!attached) {
      const resting = restingState(path);
      const uri = `${pathToFileURL(path).href}?mode=ro${resting ? "&immutable=1" : ""}`;
      await client.execute("ATTACH ? AS openclaw", [uri]);
      attached = { resting };
    }
    const result = client.execute(sql, args);
    await Promise.allSettled([result]);
    if (!attached.resting || attached.resting === restingState(path)) return (await result).rows;
    await detach();
    return query(sql, args);
  }

  return {
    query,
    async columns(table) {
      const rows = await query("SELECT name FROM pragma_table_info(?, 'openclaw')", [table]);
      return rows.map((row) => String(row.name));
    },
    async close() {
      await detach();
      client.close();
    },
  };
}
