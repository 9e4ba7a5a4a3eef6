// Opens the store for a command, brings it up to date, and turns the common options into a filter.
import { statSync } from "node:fs";
import { eq } from "drizzle-orm";
import type { CommandContext } from "../cli/command";
import { findStateDir, resolveUserPath } from "../openclaw/home/locate";
import { UserError } from "../text/text";
import { addDays, startOfDay } from "./days";
import { parseVersion } from "./edits";
import { addHome, listHomes, outlinesOf } from "./homes";
import type { Filter, HomeInfo, SyncProgress } from "./results";
import { homes } from "./schema";
import { storedSessions } from "./selection";
import { openStore, type Store, write } from "./store";
import { sync } from "./sync";

export interface CommandStore {
  store: Store;
  filter: Filter;
  /** The one that a command writes to: `--state-dir`, or else the home that is found. */
  home: HomeInfo | null;
}

const PROGRESS_EVERY_MS = 1000;

export const localTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

function textOption({ options }: CommandContext, name: string): string | undefined {
  const value = options[name];
  return typeof value === "string" ? value.trim() : undefined;
}

/** A bare date is a whole day in the local time zone, so `--until` includes it. */
function timeOption(context: CommandContext, name: "since" | "until"): number | undefined {
  const typed = textOption(context, name);
  if (typed === undefined) return undefined;
  const parts = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?:[T ](\d.*))?$/.exec(typed.normalize("NFKC")) ?? [];
  const [, year, month = parts[4] ?? "", date = parts[5] ?? "", , , clock] = parts;
  const day = `${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`;
  const time = Date.parse(`${day}T${clock ?? "00:00"}`);
  if (Number.isNaN(time) || addDays(day, 0) !== day) {
    throw new UserError({
      en: `--${name} takes a date such as 2026-12-31, or a time such as 2026-12-31T18:00. “${typed}” is neither.`,
      zh: `--${name} 需要形如 2026-12-31 的日期，或形如 2026-12-31T18:00 的时间，而不是 “${typed}”。`,
    });
  }
  return clock ? time : startOfDay(addDays(day, name === "until" ? 1 : 0), localTimeZone());
}

/** Prints nothing for work that is over in a moment. */
export function progressPrinter({ progress, locale }: CommandContext): (update: SyncProgress) => void {
  let printedAt = Date.now();
  let printed = "";
  return ({ phase, done, total }) => {
    const percent = `${Math.floor((100 * done) / (total || 1))}%`;
    const line = {
      waiting: { en: "Waiting for another Clawback to finish reading…", zh: "正在等待另一个 Clawback 读取完毕…" },
      reading: { en: `Reading logs… ${percent}`, zh: `正在读取日志… ${percent}` },
      attributing: { en: `Working out costs… ${percent}`, zh: `正在计算费用… ${percent}` },
    }[phase][locale];
    if (line === printed || Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    [printed, printedAt] = [line, Date.now()];
    progress(line);
  };
}

async function namedHome(store: Store, typed: string): Promise<number> {
  const path = resolveUserPath(typed, process.env);
  const isFolder = typed !== "" && statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder || (await listHomes(store)).some((home) => home.path === path)) return addHome(store, path);
  throw new UserError({
    en: `--state-dir: there is no folder at “${typed}”. It should be OpenClaw's state directory, usually ~/.openclaw.`,
    zh: `--state-dir：“${typed}” 不是文件夹。它应当是 OpenClaw 的状态目录，通常为 ~/.openclaw。`,
  });
}

async function foundHome(store: Store): Promise<number | undefined> {
  const found = findStateDir();
  if (found) return addHome(store, found);
  if ((await listHomes(store)).length > 0) return undefined;
  throw new UserError({
    en: "No OpenClaw home was found on this machine. Name one with --state-dir, or bring logs with “clawback import”.",
    zh: "在这台机器上没有找到 OpenClaw 目录。请用 --state-dir 指定，或用 “clawback import” 导入日志。",
  });
}

/** Returns the homes whose version it changed. */
async function applyVersionOption(
  store: Store,
  only: number | undefined,
  optionVersion: string | null,
): Promise<number[]> {
  const rows = await store.db.select({ id: homes.id, optionVersion: homes.optionVersion }).from(homes);
  const changed = rows.filter((row) => (only ?? row.id) === row.id && row.optionVersion !== optionVersion);
  for (const { id } of changed)
    await write(store, (tx) => tx.update(homes).set({ optionVersion }).where(eq(homes.id, id)));
  return changed.map(({ id }) => id);
}

async function checkAgent(store: Store, covered: HomeInfo[], agent: string): Promise<void> {
  const agents = new Set<string>();
  for (const home of covered) for (const setup of await outlinesOf(store, home.id)) agents.add(setup.agent);
  if (agents.has(agent)) return;
  throw new UserError({
    en: `There is no agent “${agent}”. The agents are: ${[...agents].join(", ")}.`,
    zh: `没有名为 “${agent}” 的智能体。现有的智能体：${[...agents].join("、")}。`,
  });
}

/** A key covers every session that has had it. */
async function sessionsNamed(store: Store, filter: Filter, name: string): Promise<number[]> {
  const rows = (await storedSessions(store, filter)).map(({ row }) => row);
  const exact = rows.filter((row) => row.sessionId === name || (name !== "" && row.entry.key === name));
  const matches =
    exact.length > 0
      ? exact
      : rows.filter((row) => `${row.entry.key}:run:${row.sessionId}` === name || String(row.id) === name);
  if (matches.length > 0) return matches.map((row) => row.id);
  throw new UserError({ en: `No session has the id or key “${name}”.`, zh: `没有 ID 或标识为 “${name}” 的会话。` });
}

export async function withStore<T>(context: CommandContext, use: (opened: CommandStore) => Promise<T> | T): Promise<T> {
  const [stateDir, agent, session, version] = ["state-dir", "agent", "session", "openclaw-version"].map((name) =>
    textOption(context, name),
  );
  const period = { since: timeOption(context, "since"), until: timeOption(context, "until") };
  if ((period.since ?? 0) >= (period.until ?? Number.POSITIVE_INFINITY)) {
    throw new UserError({ en: "--since must come before --until.", zh: "--since 必须早于 --until。" });
  }
  const optionVersion = version === undefined ? null : parseVersion(version);
  const store = await openStore(context.dataDir);
  try {
    const home = stateDir === undefined ? await foundHome(store) : await namedHome(store, stateDir);
    const filter: Filter = { home: stateDir === undefined ? undefined : home, agent, ...period };
    const inScope = async () => (await listHomes(store)).filter(({ id }) => (filter.home ?? id) === id);
    const reversioned = await applyVersionOption(store, home, optionVersion);
    const toSync = (await inScope()).filter(({ id, dropped }) => !dropped || id === home || reversioned.includes(id));
    await sync(store, { homes: toSync.map(({ id }) => id), onProgress: progressPrinter(context) });

    const covered = await inScope();
    if (agent !== undefined) await checkAgent(store, covered, agent);
    if (session !== undefined) filter.sessions = await sessionsNamed(store, filter, session);
    return await use({ store, filter, home: covered.find(({ id }) => id === home) ?? null });
  } finally {
    store.close();
  }
}
