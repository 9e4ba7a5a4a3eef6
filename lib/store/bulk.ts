// Moves many rows as one JSON value, which the driver handles several times faster than row by row.
import { type Column, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Queries } from "./store";

export const isAmong = (column: Column, values: (number | string)[]): SQL =>
  sql`${column} IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;

function asJson(column: Column): SQL {
  if (column.dataType === "json") return sql`json(${column})`;
  return column.dataType === "boolean" ? sql`json(iif(${column}, 'true', 'false'))` : sql`${column}`;
}

/** For tables without blobs. */
export async function selectAll<Table extends SQLiteTable, Key extends keyof Table["$inferSelect"] & string>(
  db: Queries,
  table: Table,
  where: SQL | undefined,
  only?: Key[],
): Promise<Pick<Table["$inferSelect"], Key>[]> {
  const columns = Object.entries<Column>(getTableColumns(table)).filter(([key]) => only?.includes(key as Key) ?? true);
  const fields = sql.join(
    columns.map(([key, column]) => sql`${key}, ${asJson(column)}`),
    sql`, `,
  );
  const { rows } = await db.run(sql`SELECT json_group_array(json_object(${fields})) FROM ${table} WHERE ${where ?? 1}`);
  return JSON.parse(String(rows[0]?.[0]));
}

/** For tables without blobs. A row that exists is updated in place, so rows that refer to it stay. */
export async function upsertAll<Table extends SQLiteTable>(
  db: Queries,
  table: Table,
  rows: Table["$inferSelect"][],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.entries<Column>(getTableColumns(table));
  const list = (each: (name: string, key: string) => string): SQL =>
    sql.raw(columns.map(([key, column]) => each(`"${column.name}"`, key)).join(", "));
  await db.run(sql`
    INSERT INTO ${table} (${list((name) => name)})
    SELECT ${list((_, key) => `value ->> '${key}'`)} FROM json_each(${JSON.stringify(rows, wellFormed)}) WHERE true
    ON CONFLICT DO UPDATE SET ${list((name) => `${name} = excluded.${name}`)}`);
}

/** Text as it comes back from the store. Half a surrogate pair would be bytes that the driver can't read. */
export const storable = (text: string): string => text.replace(/\p{Surrogate}|\0/gu, "\ufffd");

const wellFormed = (_: string, value: unknown): unknown => (typeof value === "string" ? storable(value) : value);
