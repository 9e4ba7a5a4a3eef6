// What was written to a home and when, with a backup of each file. The newest entry that stands is the state.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { listDir } from "../openclaw/home/locate";
import type { Scenario } from "../openclaw/scenario";
import { UserError } from "../text/text";
import { FULL } from "./changes";
import type { FileChange } from "./draft";
import { hashOf, readExactly, replaceFile, writeJson } from "./files";
import type { OpenClawCommand } from "./openclaw-command";

const FORMAT = 1;

/** A change whose two texts are named by their files under `backups`. */
export interface StoredChange extends FileChange {
  /** The config or a file that it includes, which are merged by key and not by line. */
  config: boolean;
}

/** What profiles own in a home: how it differs from the user's own setup. */
export interface Holding {
  profile: string;
  /** The profile's changes when it was applied. */
  scenario: Scenario;
  /** Switches were flipped on top of the profile. */
  amended: boolean;
  files: StoredChange[];
  /** The user's own model for each cron job that the profile moved. */
  cronModels: Record<string, string | null>;
}

export interface JournalEntry {
  id: number;
  time: number;
  /** Null for a change that was no switch of profile. */
  profile: string | null;
  /** The change from the setup before it, whose `since` is at most `setupTime`. */
  scenario: Scenario;
  setupTime: number;
  files: StoredChange[];
  commands: OpenClawCommand[];
  holding: Holding;
  undoneAt: number | null;
}

const NOTHING_HELD: Holding = { profile: FULL, scenario: { changes: [] }, amended: false, files: [], cronModels: {} };

const entryPath = (dir: string, id: number): string => join(dir, "journal", `${id}.json`);

export const backupPath = (dir: string, name: string): string => join(dir, "backups", name);

/** Newest first. */
function entryIds(dir: string): number[] {
  const names = listDir(join(dir, "journal")).filter((name) => /^\d+\.json$/.test(name));
  return names.map((name) => Number.parseInt(name, 10)).sort((a, b) => b - a);
}

function readEntry(path: string): JournalEntry {
  const { format, ...entry } = JSON.parse(readFileSync(path, "utf8"));
  if (format === FORMAT) return entry;
  throw new UserError({
    en: `${path} was written by a newer Clawback. Update Clawback to go on.`,
    zh: `${path} 由更新版本的 Clawback 写入。请先升级 Clawback。`,
  });
}

/** The newest change that has not been undone. */
export function lastEntry(dir: string): JournalEntry | null {
  for (const id of entryIds(dir)) {
    const entry = readEntry(entryPath(dir, id));
    if (entry.undoneAt === null) return entry;
  }
  return null;
}

export const holdingOf = (dir: string): Holding => lastEntry(dir)?.holding ?? NOTHING_HELD;

export const nextEntryId = (dir: string): number => (entryIds(dir)[0] ?? 0) + 1;

export const saveEntry = (dir: string, entry: JournalEntry): void =>
  writeJson(entryPath(dir, entry.id), { format: FORMAT, ...entry });

/** Backups are named by their content, so a text is kept once however often the user switches. */
export function backUp(dir: string, change: FileChange, config: boolean): StoredChange {
  const keep = (text: string | null): string | null => {
    if (text === null) return null;
    const name = `${hashOf(text)}-${basename(change.path)}`;
    replaceFile(backupPath(dir, name), text);
    return name;
  };
  return { path: change.path, before: keep(change.before), after: keep(change.after), config };
}

export function readBackup(dir: string, name: string | null): string | null {
  const text = name === null ? null : readExactly(backupPath(dir, name));
  if (name === null || text !== null) return text;
  throw new UserError({
    en: `The backup ${backupPath(dir, name)} is gone. Put it back, or delete ${join(dir, "journal")} to start afresh from today's config.`,
    zh: `备份 ${backupPath(dir, name)} 已丢失。请将其放回，或删除 ${join(dir, "journal")}，以当前配置重新开始。`,
  });
}
