// All that there is to show about one session.
import { eq } from "drizzle-orm";
import type { Explanation } from "../ledger/explanation";
import type { Pricer } from "../ledger/money";
import { withEstimatedUsage } from "../openclaw/estimated-usage";
import { explainSession } from "../openclaw/explain";
import type { SessionRecord } from "../openclaw/setup";
import { bufferOf } from "../openclaw/transcripts/lines";
import { type Preview, unpackPreviews } from "../openclaw/transcripts/previews";
import { loadRecords } from "./records";
import type { SessionSummary } from "./results";
import { Names, rollUp } from "./rollup";
import { transcripts } from "./schema";
import { storedSessions } from "./selection";
import { cached, type Store } from "./store";
import { parentFinder, summariesOf, summarise } from "./summaries";

export interface SessionDetail {
  summary: SessionSummary;
  parent: SessionSummary | null;
  children: SessionSummary[];
  record: SessionRecord;
  pricer: Pricer;
  explanation: Explanation;
  /** No usage was recorded, so `record` and `explanation` rest on estimates. `summary` never does. */
  estimated: boolean;
  /** One for each item. */
  previews: Preview[];
}

export async function previewsOf(store: Store, id: number): Promise<Preview[]> {
  const [packed] = await store.db
    .select({ previews: transcripts.previews })
    .from(transcripts)
    .where(eq(transcripts.session, id));
  return packed ? unpackPreviews(bufferOf(packed.previews)) : [];
}

async function loadDetail(store: Store, id: number): Promise<SessionDetail | null> {
  const all = await storedSessions(store, {});
  const stored = all.find(({ row }) => row.id === id);
  const [session] = stored ? await loadRecords(store, [stored]) : [];
  if (!stored || !session) return null;
  const { record, pricer, home } = session;
  const explanation = explainSession(record, pricer);
  const names = new Names();
  const rollup = rollUp(record.conversation.calls, explanation, names);
  const parentOf = await parentFinder(store);
  const summary = summarise(stored.row, rollup, (hash) => names.byHash.get(hash) ?? "", parentOf(stored.row));

  const family = all.filter(({ row }) => row.id === summary.parent || parentOf(row) === id);
  const relatives = await summariesOf(store, { home, sessions: family.map(({ row }) => row.id) });
  const estimated = withEstimatedUsage(record, pricer);
  return {
    summary,
    parent: relatives.find((relative) => relative.id === summary.parent) ?? null,
    children: relatives.filter((relative) => relative.parent === id),
    record: estimated ?? record,
    pricer,
    explanation: estimated ? explainSession(estimated, pricer) : explanation,
    estimated: estimated !== null,
    previews: await previewsOf(store, id),
  };
}

/** Null if the store has no such session. */
export const querySession = (store: Store, id: number): Promise<SessionDetail | null> =>
  cached(store, `session ${id}`, () => loadDetail(store, id));
