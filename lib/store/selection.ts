// The rollups of the sessions that a filter chooses. One that the filter cuts through is explained again.
import { gt, isNotNull } from "drizzle-orm";
import { type Call, modelRef, TRIGGERS } from "../ledger/facts";
import { cronJobOfKey } from "../openclaw/transcripts/triggers";
import { hashText } from "../text/hash";
import { selectAll } from "./bulk";
import type { StampedRow } from "./records";
import type { Filter } from "./results";
import { eachSlot, Names, type Rollup, rollUp, SLOT, SLOT_MS, unpackRollup } from "./rollup";
import { names, rollups, type SessionRow, sessions } from "./schema";
import { cached, keptMap, type Store } from "./store";

export interface StoredSession extends StampedRow {
  /** Null while it is being worked out again. */
  rollup: Rollup | null;
}

export interface Selection {
  /** Each has at least one recorded or estimated call. */
  sessions: { row: SessionRow; rollup: Rollup }[];
  nameOf(hash: number): string;
}

export const cronJobOf = (row: SessionRow): string => cronJobOfKey(row.entry.key) || (row.facts?.cronJob ?? "");

export const filterKey = ({ home, agent, sessions, cronJob, since, until, model, trigger }: Filter): string =>
  JSON.stringify([home, agent, sessions, cronJob, since, until, model, trigger]);

/** Only rollups that were written since the last call are fetched. */
async function loadSessions(store: Store): Promise<StoredSession[]> {
  const kept = keptMap<number, { revision: number; rollup: Rollup }>(store, "rollups");
  const newest = [...kept.values()].reduce((latest, { revision }) => Math.max(latest, revision), -1);
  const rows = await selectAll(store.db, sessions, isNotNull(sessions.facts));
  for (const { session, revision, packed } of await store.db
    .select()
    .from(rollups)
    .where(gt(rollups.revision, newest))) {
    kept.set(session, { revision, rollup: unpackRollup(packed) });
  }
  return rows.map((row) => {
    const stored = kept.get(row.id);
    // A stale rollup will do for a moment, unless it counts calls that have since turned out to be copies.
    const usable = stored && !(row.stale && row.copies.length > 0);
    return { row, stamp: stored && !row.stale ? stored.revision : null, rollup: usable ? stored.rollup : null };
  });
}

/** Every session that has a transcript and passes the filter's tests of whole sessions. */
export async function storedSessions(store: Store, filter: Filter): Promise<StoredSession[]> {
  const all = await cached(store, "sessions", () => loadSessions(store));
  const ids = filter.sessions && new Set(filter.sessions);
  return all.filter(
    ({ row }) =>
      (filter.home === undefined || row.home === filter.home) &&
      (filter.agent === undefined || row.agent === filter.agent) &&
      (filter.cronJob === undefined || cronJobOf(row) === filter.cronJob) &&
      (!ids || ids.has(row.id)),
  );
}

/** How many of a rollup's calls the filter lets through. */
export function coverage(rollup: Rollup | null, filter: Filter): "all" | "some" | "none" {
  if (!rollup) return "some";
  if (rollup.slots.length === 0) return "none";
  const { since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = filter;
  const model = filter.model === undefined ? undefined : hashText(filter.model);
  let [all, none] = [true, true];
  eachSlot(rollup, (get) => {
    const start = get(SLOT.start);
    const matches =
      (model === undefined || get(SLOT.model) === model) &&
      (filter.trigger === undefined || TRIGGERS[get(SLOT.trigger)] === filter.trigger);
    all &&= matches && start >= since && start + SLOT_MS <= until;
    none &&= !matches || start + SLOT_MS <= since || start >= until;
  });
  return all ? "all" : none ? "none" : "some";
}

const passes = (call: Call, filter: Filter): boolean =>
  call.time >= (filter.since ?? Number.NEGATIVE_INFINITY) &&
  call.time < (filter.until ?? Number.POSITIVE_INFINITY) &&
  (filter.model === undefined || modelRef(call) === filter.model) &&
  (filter.trigger === undefined || call.trigger === filter.trigger);

async function choose(store: Store, filter: Filter): Promise<Selection> {
  const chosen: Selection["sessions"] = [];
  const cut: StoredSession[] = [];
  for (const stored of await storedSessions(store, filter)) {
    const { row, rollup } = stored;
    const share = coverage(rollup, filter);
    if (share === "none" || isWhollyShadowed(row, filter)) continue;
    if (rollup && share === "all" && !hasShadowedCalls(row, filter)) chosen.push({ row, rollup });
    else cut.push(stored);
  }

  const found = new Names();
  if (cut.length > 0) {
    const [{ explainSession }, { loadScoped }] = await Promise.all([
      import("../openclaw/explain"),
      import("./history"),
    ]);
    const rows = new Map(cut.map(({ row }) => [row.id, row]));
    const include = (call: Call): boolean => passes(call, filter);
    for (const { id, record, pricer } of await loadScoped(store, cut, filter)) {
      const rollup = rollUp(record.conversation.calls, explainSession(record, pricer, include), found, include);
      const row = rows.get(id);
      if (row && rollup.slots.length > 0) chosen.push({ row, rollup });
    }
  }
  for (const { hash, name } of await cached(store, "names", () => selectAll(store.db, names, undefined))) {
    found.byHash.set(hash, name);
  }
  return { sessions: chosen, nameOf: (hash) => found.byHash.get(hash) ?? "" };
}

/** Where several homes are looked at together, a call that two of them hold is counted in one. */
export const hasShadowedCalls = (row: SessionRow, filter: Filter): boolean =>
  row.shadowed.length > 0 && filter.home === undefined && filter.sessions?.length !== 1;

export const isWhollyShadowed = (row: SessionRow, filter: Filter): boolean =>
  hasShadowedCalls(row, filter) && row.shadowed.length + row.copies.length >= row.distinctCalls;

export const select = (store: Store, filter: Filter): Promise<Selection> =>
  cached(store, `selection ${filterKey(filter)}`, () => choose(store, filter));
