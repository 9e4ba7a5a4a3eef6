// One line about each session, for lists.
import { TRIGGERS } from "../ledger/facts";
import { sumRollups } from "./report";
import type { Filter, SessionSummary } from "./results";
import { eachSlot, type Rollup, SLOT, SLOT_MS } from "./rollup";
import type { SessionRow } from "./schema";
import { cronJobOf, filterKey, select, storedSessions } from "./selection";
import { cached, type Store } from "./store";

/** Finds the session that started a sub-agent. A key passes from one session to the next at each reset. */
export async function parentFinder(store: Store): Promise<(row: SessionRow) => number | null> {
  const byKey = new Map<string, SessionRow[]>();
  const rows = (await storedSessions(store, {})).map(({ row }) => row);
  const parentKeys = new Set(rows.map((row) => row.entry.parentKey));
  for (const row of rows
    .filter(({ entry }) => entry.key && parentKeys.has(entry.key))
    .sort((a, b) => a.firstAt - b.firstAt)) {
    const key = `${row.home} ${row.entry.key}`;
    byKey.set(key, [...(byKey.get(key) ?? []), row]);
  }
  return (row) => {
    const candidates = byKey.get(`${row.home} ${row.entry.parentKey}`) ?? [];
    const parent = candidates.findLast((candidate) => candidate.firstAt <= row.firstAt) ?? candidates[0];
    return parent && parent.id !== row.id ? parent.id : null;
  };
}

/** By dollars, and by requests among those that cost the same. */
function dearestFirst(rollup: Rollup, column: number): number[] {
  const weights = new Map<number, number>();
  eachSlot(rollup, (get) => {
    const weight = get(SLOT.basis) < 0 ? 0 : get(SLOT.usd) + get(SLOT.requests) * 1e-9;
    weights.set(get(column), (weights.get(get(column)) ?? 0) + weight);
  });
  const ranked = [...weights].sort((a, b) => b[1] - a[1]);
  // Estimated calls speak only for a session that has no others.
  return ranked.filter(([, weight]) => weight > 0 || ranked[0]?.[1] === 0).map(([value]) => value);
}

export function summarise(
  row: SessionRow,
  rollup: Rollup,
  nameOf: (hash: number) => string,
  parent: number | null,
): SessionSummary {
  const { requests, tokens, usd, unpricedRequests, estimates } = sumRollups([{ rollup }]);
  let [from, to] = [row.lastAt, row.firstAt];
  eachSlot(rollup, (get) => {
    from = Math.min(from, get(SLOT.start));
    to = Math.max(to, get(SLOT.start) + SLOT_MS - 1);
  });
  return {
    id: row.id,
    home: row.home,
    agent: row.agent,
    sessionId: row.sessionId,
    key: row.entry.key,
    name: row.entry.label || row.facts?.cronName || (row.facts?.title ?? "").replace(/\s+/g, " "),
    parent,
    cronJob: cronJobOf(row),
    triggers: dearestFirst(rollup, SLOT.trigger).flatMap((index) => TRIGGERS[index] ?? []),
    models: dearestFirst(rollup, SLOT.model).map(nameOf),
    firstAt: Math.max(from, row.firstAt),
    lastAt: Math.min(to, row.lastAt),
    requests,
    tokens,
    usd,
    unpricedRequests,
    estimatedUsd: estimates.reduce((sum, estimate) => sum + estimate.usd, 0),
  };
}

/** In the order of the filter's selection. */
export const summariesOf = (store: Store, filter: Filter): Promise<SessionSummary[]> =>
  cached(store, `summaries ${filterKey(filter)}`, async () => {
    const { sessions, nameOf } = await select(store, filter);
    const parentOf = await parentFinder(store);
    return sessions.map(({ row, rollup }) => summarise(row, rollup, nameOf, parentOf(row)));
  });
