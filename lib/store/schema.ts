// The store's tables. After a change, run `npx drizzle-kit generate` and raise STORE_FORMAT in store.ts.
import { customType, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { AgentSetup, ToolSize, VersionGuess } from "../openclaw/setup";
import type { Cursor } from "../openclaw/transcripts/log-reading";
import type { SessionEntry, SkillsSnapshot } from "../openclaw/transcripts/session-entries";
import type { TranscriptFacts } from "../openclaw/transcripts/transcript";
import type { Text } from "../text/text";
import type { Warning } from "./results";

const bytes = customType<{ data: Uint8Array; driverData: ArrayBuffer | Uint8Array }>({
  dataType: () => "blob",
  fromDriver: (value) => (value instanceof Uint8Array ? value : new Uint8Array(value)),
});
const json = <T>() => text({ mode: "json" }).$type<T>();
const flag = () => integer({ mode: "boolean" }).notNull().default(false);
const homeId = () =>
  integer()
    .notNull()
    .references(() => homes.id, { onDelete: "cascade" });
const sessionId = () =>
  integer()
    .notNull()
    .references(() => sessions.id, { onDelete: "cascade" });

/** One row. */
export const state = sqliteTable("state", {
  id: integer().primaryKey(),
  /** Goes up with every change that a page could show. */
  revision: integer().notNull(),
  /** The release of Clawback that worked out the rollups. */
  attributedBy: text().notNull().default(""),
});

export const preferences = sqliteTable("preferences", {
  key: text().primaryKey(),
  value: json<unknown>(),
});

/** What the last reading of a home's config and workspace depended on. */
export interface SetupBasis {
  watched: string[];
  fingerprint: string;
  hints: number;
}

export const homes = sqliteTable("homes", {
  id: integer().primaryKey({ autoIncrement: true }),
  path: text().notNull().unique(),
  name: text().notNull(),
  dropped: flag(),
  version: json<VersionGuess>(),
  userVersion: text(),
  /** From `--openclaw-version`; it lasts until the next command. */
  optionVersion: text(),
  measuredTools: json<Record<string, ToolSize[]>>(),
  setupBasis: json<SetupBasis>(),
  warnings: json<Warning[]>().notNull().default([]),
  syncedAt: integer().notNull().default(0),
});

/** JSON values under their hash, since most of each setup and report is the same as the one before. */
export const parts = sqliteTable(
  "parts",
  { home: homeId(), hash: integer().notNull(), value: text().notNull() },
  (table) => [primaryKey({ columns: [table.home, table.hash] })],
);

/** Every config seen, with secrets masked. */
export const configs = sqliteTable("configs", {
  id: integer().primaryKey(),
  home: homeId(),
  seenAt: integer().notNull(),
  part: integer().notNull(),
});

/** An `AgentSetup`, as hashes of parts. */
export type SetupParts = Record<keyof Pick<AgentSetup, "skills" | "models"> | "rest", number> & { bootstrap: number[] };

export const setups = sqliteTable("setups", {
  id: integer().primaryKey(),
  home: homeId(),
  agent: text().notNull(),
  since: integer().notNull(),
  parts: json<SetupParts>().notNull(),
});

/** What an agent's logs say about its setup. */
export const agents = sqliteTable(
  "agents",
  {
    home: homeId(),
    agent: text().notNull(),
    skills: json<SkillsSnapshot>(),
    version: json<VersionGuess>(),
    /** The newest report of a chat session. */
    reportAt: integer().notNull().default(0),
    reportPart: integer(),
  },
  (table) => [primaryKey({ columns: [table.home, table.agent] })],
);

/** A file, or with `part` one log within a database. */
export const files = sqliteTable(
  "files",
  {
    home: homeId(),
    path: text().notNull(),
    part: text().notNull(),
    /** As it was when read; empty if it has to be read again anyway. */
    signature: text().notNull(),
    bytes: integer().notNull(),
    state: text({ enum: ["read", "damaged", "skipped", "gone"] }).notNull(),
    reasons: json<Text[]>().notNull(),
    sessionId: text().notNull(),
    cursor: json<Cursor>(),
  },
  (table) => [primaryKey({ columns: [table.home, table.path, table.part] })],
);

export const sessions = sqliteTable(
  "sessions",
  {
    id: integer().primaryKey(),
    home: homeId(),
    agent: text().notNull(),
    sessionId: text().notNull(),
    entry: json<SessionEntry>().notNull(),
    /** Null while only its entry has been seen. */
    facts: json<TranscriptFacts>(),
    /** Of its calls. */
    firstAt: integer().notNull(),
    lastAt: integer().notNull(),
    /** Not counting those that a rewritten branch repeats. */
    distinctCalls: integer().notNull(),
    /** Rebuilt from a request log, so its times are only near those of the same calls in a transcript. */
    rebuilt: flag(),
    /** Indexes of calls that another session of this home counts. */
    copies: json<number[]>().notNull(),
    /** Indexes of calls that another home counts, unless this one is looked at alone. */
    shadowed: json<number[]>().notNull(),
    /** Its calls have yet to be compared with those of other sessions. */
    unsettled: flag(),
    /** Its rollup has to be worked out again. */
    stale: flag(),
  },
  (table) => [
    uniqueIndex("sessions_identity").on(table.home, table.agent, table.sessionId),
    index("sessions_pending").on(table.stale, table.unsettled),
  ],
);

export const reports = sqliteTable(
  "reports",
  { session: sessionId(), time: integer().notNull(), part: integer().notNull() },
  (table) => [primaryKey({ columns: [table.session, table.time] })],
);

/** Packed by codec.ts. SQLite reads a row from the front, so what is needed most often comes first. */
export const transcripts = sqliteTable("transcripts", {
  session: sessionId().primaryKey(),
  callKeys: bytes().notNull(),
  conversation: bytes().notNull(),
  resume: bytes().notNull(),
  previews: bytes().notNull(),
});

/** Packed by rollup.ts. */
export const rollups = sqliteTable("rollups", {
  session: sessionId().primaryKey(),
  /** The store's revision when it was written. */
  revision: integer().notNull(),
  packed: bytes().notNull(),
});

/** The sources and models that rollups refer to by hash. */
export const names = sqliteTable("names", { hash: integer().primaryKey(), name: text().notNull() });

export type HomeRow = typeof homes.$inferSelect;
export type FileRow = typeof files.$inferSelect;
export type SessionRow = typeof sessions.$inferSelect;
