// The shape of an answer to "what would this change save?".
import type { SourceTotal } from "../ledger/explanation";
import type { Usage } from "../ledger/facts";
import type { Pricer } from "../ledger/money";
import type { SettingKey } from "../openclaw/settings";
import type { AgentSetup, SessionRecord } from "../openclaw/setup";
import type { Text } from "../text/text";

export interface HistorySession {
  /** The store's id for it. */
  id: number;
  home: number;
  record: SessionRecord;
  /** The agent's setup today. */
  current: AgentSetup;
  pricer: Pricer;
}

/** Which requests are added up. The others are still replayed, because they fill the context and the cache. */
export interface RequestFilter {
  since?: number;
  until?: number;
  /** `provider/model` as recorded. */
  model?: string;
  trigger?: string;
}

/** Work on a history is cached by its identity, so keep the object while the store is unchanged. */
export interface History {
  sessions: HistorySession[];
  filter: RequestFilter;
}

export interface Totals {
  requests: number;
  tokens: Usage;
  usd: number;
}

export interface StateTotals extends Totals {
  /** Calls that leave no usage on disk, such as compaction; not part of the figures beside it. */
  estimated: { requests: number; usd: number };
}

export interface Comparison {
  /** Today's config and files. */
  before: StateTotals;
  after: StateTotals;
  /** Dollars saved, estimated calls included; negative if the change costs more. */
  saving: number;
  /** Multiplies a figure for this history into one for 30 days at the same pace. */
  monthFactor: number;
  /** Why it costs more, what is estimated, what can't act, and what really used thing it removes. */
  notes: { level: "warning" | "info"; text: Text }[];
  /** Requests whose prompt is over their model's window. */
  overflows: { session: number; time: number; model: string; promptTokens: number; window: number }[];
}

export type Lever = SettingKey | "skills" | "mcp" | "tools" | "cron-models" | "bootstrap-files";

/** The slower, fuller answer that the charts need. */
export interface ComparisonDetail {
  /** At most a few hundred points: cumulative dollars, and the largest prompt since the point before. */
  timeline: { time: number; beforeUsd: number; afterUsd: number; beforeTokens: number; afterTokens: number }[];
  sources: { before: SourceTotal[]; after: SourceTotal[] };
  /** What the model would no longer have seen, beyond what it already misses today. */
  unseen: { resultTokens: number; results: number; images: number; messages: number; bootstrapChars: number };
  /** Each lever's saving on top of those before it; they sum to `saving`. */
  waterfall: { lever: Lever; saving: number }[];
}
