// What the store's queries take and give. All of it is plain JSON, so it can be handed to a page.
import type { EstimateReason, SourceTotal } from "../ledger/explanation";
import type { Trigger } from "../ledger/facts";
import type { PriceOrigin } from "../ledger/money";
import type { VersionGuess } from "../openclaw/setup";
import type { RequestFilter, Totals } from "../replay/outcome";
import type { Text } from "../text/text";

/** `since` is inclusive and `until` exclusive, in milliseconds. */
export interface Filter extends RequestFilter {
  home?: number;
  agent?: string;
  /** The store's ids. */
  sessions?: number[];
  cronJob?: string;
}

export interface Warning {
  file: string;
  message: Text;
}

export interface SyncProgress {
  phase: "waiting" | "reading" | "attributing";
  /** Bytes while reading, sessions while attributing. */
  done: number;
  total: number;
}

export interface SyncResult {
  /** Sessions that are new or have grown. */
  sessions: number;
  revision: number;
}

export interface Estimates {
  requests: number;
  usd: number;
  byReason: { reason: EstimateReason; requests: number; usd: number }[];
}

export interface Report extends Totals {
  sessions: number;
  unpricedRequests: number;
  /** Requests whose recorded counts or cost were impossible and have been replaced. */
  repairedRequests: number;
  /** Whole numbers that add up to `tokens` exactly, dearest first. */
  sources: SourceTotal[];
  /** Calls that left no usage on disk; not part of the totals. */
  estimated: Estimates;
  /** What the totals leave out, and other things to know about them. */
  notes: Text[];
  warnings: Warning[];
}

export interface SessionSummary extends Totals {
  id: number;
  home: number;
  agent: string;
  /** OpenClaw's own id and key. */
  sessionId: string;
  key: string;
  /** Its label, or else its first message; masked. Empty if it has neither. */
  name: string;
  /** The session that started this sub-agent. */
  parent: number | null;
  cronJob: string;
  /** Dearest first. */
  triggers: Trigger[];
  models: string[];
  firstAt: number;
  lastAt: number;
  unpricedRequests: number;
  estimatedUsd: number;
  /** What it paid for the source that the list was asked about. */
  sourceUsd?: number;
}

export const SESSION_SORTS = ["usd", "tokens", "requests", "lastAt", "name", "agent", "model", "trigger"] as const;

export interface SessionQuery {
  search?: string;
  /** Only sessions that paid for this source. */
  source?: { kind: string; name?: string };
  sort?: (typeof SESSION_SORTS)[number];
  ascending?: boolean;
  offset?: number;
  limit?: number;
}

export interface SessionList {
  /** Sub-agents are in their parent's `children`, or here if the parent does not match. */
  rows: (SessionSummary & { children: SessionSummary[] })[];
  /** Rows before `offset` and `limit`. */
  rowCount: number;
  /** Of all that match, sub-agents included. */
  sessions: number;
  usd: number;
}

export type Stacking = "source" | "model" | "agent" | "trigger";

export interface Day {
  /** `YYYY-MM-DD` in the viewer's zone. */
  day: string;
  since: number;
  until: number;
  requests: number;
  usd: number;
  estimatedUsd: number;
  /** Far above the usual day. */
  unusual: boolean;
  /** Dollars by kind, `provider/model`, agent and trigger. A cron job's key is `cron:<id>`. */
  stacks: Record<Stacking, Record<string, number>>;
}

export interface ModelSpend {
  model: string;
  requests: number;
  tokens: number;
  usd: number;
  /** Requests by where their price came from. */
  origins: Partial<Record<PriceOrigin, number>>;
}

export interface MonthSpend {
  /** `YYYY-MM` */
  month: string;
  usd: number;
  estimatedUsd: number;
  /** Recorded spend at the month's end, at the pace of the last seven days. */
  projectedUsd: number;
}

export interface Overview {
  report: Report;
  /** Every day from the first request to the last, empty ones included. */
  days: Day[];
  /** Whole-period dollars under the keys of `Day.stacks`, dearest first. */
  stacks: Record<Stacking, { key: string; usd: number }[]>;
  /** Names by job id. */
  cronJobs: Record<string, string>;
  /** The mean number of tokens in a request before the conversation starts. */
  fixedTokensPerRequest: number;
  /** Cache reads as a share of prompt tokens. */
  cacheHitRate: number;
  dearest: SessionSummary[];
  models: ModelSpend[];
  /** Some agent signs in with a subscription, so dollars are API equivalents. */
  subscription: boolean;
}

/** The values that a filter can take. */
export interface FilterChoices {
  homes: { id: number; name: string }[];
  agents: string[];
  models: string[];
  /** Null while the store holds no request. */
  range: { firstAt: number; lastAt: number } | null;
}

export interface HomeInfo {
  id: number;
  /** Its state directory; for a drop, the folder that was synced. */
  path: string;
  name: string;
  dropped: boolean;
  /** Null until the first sync. */
  version: VersionGuess | null;
  userVersion: string | null;
  syncedAt: number;
}

export interface SourceFile {
  /** Relative to the home. */
  path: string;
  bytes: number;
  /** `gone`: OpenClaw has removed it, and its history stays here. */
  state: "read" | "damaged" | "skipped" | "gone";
  /** Why it was skipped, or what is damaged. */
  reasons: Text[];
}

export interface HomeSources extends HomeInfo {
  agents: string[];
  sessions: number;
  requests: number;
  usd: number;
  /** Damaged files first, then skipped ones. */
  files: SourceFile[];
  /** From its config, workspace and skills. */
  warnings: Warning[];
}
