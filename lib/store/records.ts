// Joins a stored session with its agent's setups, reports and prices. This loads the price catalogue.
import { eq, sql } from "drizzle-orm";
import type { Conversation } from "../ledger/facts";
import type { Pricer } from "../ledger/money";
import { defaultSetup } from "../openclaw/default-setup";
import { memoize } from "../openclaw/memoize";
import type { AgentSetup, PromptReport } from "../openclaw/setup";
import { triggerOfKey } from "../openclaw/transcripts/triggers";
import { sessionVersion } from "../openclaw/transcripts/version-signs";
import { KNOWN_VERSIONS } from "../openclaw/versions";
import { createPricer } from "../pricing/pricer";
import type { HistorySession } from "../replay/outcome";
import { isAmong } from "./bulk";
import { unpackConversation } from "./codec";
import { loadedParts, setupHistories } from "./homes";
import { loadParts } from "./parts";
import { getUserPrices } from "./preferences";
import { reports, type SessionRow, sessions, transcripts } from "./schema";
import { cronJobOf } from "./selection";
import { keptMap, type Queries, type Store } from "./store";

/** Makes the record of any session of one home. */
export type RecordMaker = (row: SessionRow, conversation: Uint8Array) => HistorySession;

/** The newest price that the agent's config has given a model holds for all its calls that recorded none. */
function configuredModels(history: AgentSetup[]): AgentSetup["models"] {
  const merged: AgentSetup["models"] = {};
  for (const models of new Set(history.map((setup) => setup.models).reverse())) {
    for (const [ref, model] of Object.entries(models)) if (!merged[ref]?.cost) merged[ref] = model;
  }
  return merged;
}

const pricerFor = memoize(
  (history: AgentSetup[], userPrices: string): Pricer =>
    createPricer({ userPrices: JSON.parse(userPrices), models: configuredModels(history) }),
);

interface HomeReports {
  bySession: Map<number, PromptReport[]>;
  /** Those of chat sessions, oldest first. */
  byAgent: Map<string, PromptReport[]>;
}

function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

async function loadReports(store: Store, home: number): Promise<HomeReports> {
  const fields = sql`${reports.session}, ${reports.time}, ${reports.part}, ${sessions.agent}, ${sessions.entry} ->> 'key'`;
  const [all] = await store.db
    .select({ json: sql<string>`json_group_array(json_array(${fields}))` })
    .from(reports)
    .innerJoin(sessions, eq(sessions.id, reports.session))
    .where(eq(sessions.home, home));
  const rows: [session: number, time: number, part: number, agent: string, key: string][] = JSON.parse(
    all?.json ?? "[]",
  );
  rows.sort((a, b) => a[1] - b[1]);
  const hashes = rows.map((row) => row[2]);
  const part = await loadParts(store.db, home, hashes, loadedParts(store));
  const loaded: HomeReports = { bySession: new Map(), byAgent: new Map() };
  for (const [session, time, hash, agent, key] of rows) {
    const report = { ...part<PromptReport>(hash), time };
    append(loaded.bySession, session, report);
    if (triggerOfKey(key) === "chat") append(loaded.byAgent, agent, report);
  }
  return loaded;
}

function conversationOf(row: SessionRow, packed: Uint8Array): Conversation {
  const conversation = unpackConversation(packed);
  for (const index of row.copies) {
    const call = conversation.calls[index];
    if (call) call.status = "copy";
  }
  const trigger = triggerOfKey(row.entry.key);
  if (trigger === "chat") return conversation;
  for (const fact of [...conversation.items, ...conversation.calls])
    if (fact.trigger === "chat") fact.trigger = trigger;
  return conversation;
}

export async function recordMaker(store: Store, home: number): Promise<RecordMaker> {
  const histories = await setupHistories(store, home);
  const { bySession, byAgent } = await loadReports(store, home);
  const userPrices = JSON.stringify(await getUserPrices(store));
  return (row, conversation) => {
    const { id, agent, entry, facts } = row;
    const current =
      histories.get(agent)?.at(-1) ?? defaultSetup(agent, { version: KNOWN_VERSIONS.newest, basis: "inferred" });
    const setups = histories.get(agent) ?? [current];
    const chatReports = byAgent.get(agent) ?? [];
    const record = {
      agent,
      key: entry.key,
      cronJob: cronJobOf(row),
      conversation: conversationOf(row, conversation),
      version: sessionVersion(entry.version, facts?.era ?? null, versionAt(setups, current, row.lastAt)),
      setups,
      reports: bySession.get(id) ?? [],
      // The nearest in time, so that an old session is not explained anew whenever the agent changes.
      agentReport: chatReports.find((report) => report.time >= row.lastAt) ?? chatReports.at(-1) ?? null,
      updatedAt: entry.updatedAt,
      asSent: facts?.asSent,
      traces: { heartbeat: entry.heartbeat, recap: entry.recap },
    };
    return { id, home, record, current, pricer: pricerFor(setups, userPrices) };
  };
}

/** The home's version when a session last ran, where that is certain; otherwise today's. */
function versionAt(setups: AgentSetup[], current: AgentSetup, time: number): AgentSetup["version"] {
  const then = (setups.findLast((setup) => setup.since <= time) ?? setups[0] ?? current).version;
  return current.version.basis === "user" || then.basis === "user" || then.basis === "inferred"
    ? current.version
    : then;
}

const SESSIONS_PER_QUERY = 100;

/** Visits the packed conversation of each session, with only a few in memory at a time. */
export async function eachConversation(
  db: Queries,
  rows: SessionRow[],
  visit: (row: SessionRow, conversation: Uint8Array) => void,
): Promise<void> {
  for (let from = 0; from < rows.length; from += SESSIONS_PER_QUERY) {
    const page = new Map(rows.slice(from, from + SESSIONS_PER_QUERY).map((row) => [row.id, row]));
    const found = await db
      .select({ session: transcripts.session, conversation: transcripts.conversation })
      .from(transcripts)
      .where(isAmong(transcripts.session, [...page.keys()]));
    for (const { session, conversation } of found) {
      const row = page.get(session);
      if (row) visit(row, conversation);
    }
  }
}

/** A session's row, and the revision at which it was last attributed; null while that is still to be done. */
export interface StampedRow {
  row: SessionRow;
  stamp: number | null;
}

/** A record stays the same object while its session and agent are unchanged, so work cached on it stays too. */
export async function loadRecords(store: Store, stamped: StampedRow[]): Promise<HistorySession[]> {
  const kept = keptMap<number, { stamp: number | null; session: HistorySession }>(store, "records");
  for (const home of new Set(stamped.map(({ row }) => row.home))) {
    const histories = await setupHistories(store, home);
    const missing = stamped.filter(({ row, stamp }) => {
      const before = kept.get(row.id);
      const same =
        stamp !== null && before?.stamp === stamp && before.session.record.setups === histories.get(row.agent);
      return row.home === home && !same;
    });
    if (missing.length === 0) continue;
    const make = await recordMaker(store, home);
    const stamps = new Map(missing.map(({ row, stamp }) => [row, stamp]));
    await eachConversation(store.db, [...stamps.keys()], (row, conversation) => {
      kept.set(row.id, { stamp: stamps.get(row) ?? null, session: make(row, conversation) });
    });
  }
  return stamped.flatMap(({ row }) => kept.get(row.id)?.session ?? []);
}
