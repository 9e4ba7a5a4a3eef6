// Loads whole sessions, for replays and findings.
import { memoize } from "../openclaw/memoize";
import type { History, HistorySession } from "../replay/outcome";
import { loadRecords } from "./records";
import type { Filter } from "./results";
import {
  coverage,
  filterKey,
  hasShadowedCalls,
  isWhollyShadowed,
  type StoredSession,
  storedSessions,
} from "./selection";
import { cached, type Store } from "./store";

const withCopies = memoize((session: HistorySession, indexes: string): HistorySession => {
  const copies = new Set<number>(JSON.parse(indexes));
  const { items, calls } = session.record.conversation;
  const marked = calls.map((call, index) => (copies.has(index) ? { ...call, status: "copy" as const } : call));
  return { ...session, record: { ...session.record, conversation: { items, calls: marked } } };
});

/** The sessions' records, in which calls that the filter's other homes count are copies. */
export async function loadScoped(store: Store, stored: StoredSession[], filter: Filter): Promise<HistorySession[]> {
  const shadowed = new Map(stored.map(({ row }) => [row.id, hasShadowedCalls(row, filter) ? row.shadowed : null]));
  return (await loadRecords(store, stored)).map((session) => {
    const indexes = shadowed.get(session.id);
    return indexes ? withCopies(session, JSON.stringify(indexes)) : session;
  });
}

/** The same object comes back for as long as the store and the filter are the same. */
export const loadHistory = (store: Store, filter: Filter = {}): Promise<History> =>
  cached(store, `history ${filterKey(filter)}`, async () => {
    const stored = (await storedSessions(store, filter)).filter(
      ({ row, rollup }) => coverage(rollup, filter) !== "none" && !isWhollyShadowed(row, filter),
    );
    const { since, until, model, trigger } = filter;
    return { sessions: await loadScoped(store, stored, filter), filter: { since, until, model, trigger } };
  });
