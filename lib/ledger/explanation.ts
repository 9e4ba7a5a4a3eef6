// The shape of an answer to "what did this session pay for?".
import type { Trigger, Usage } from "./facts";
import type { Bill } from "./money";

export const SOURCE_KINDS = [
  "system",
  "bootstrap",
  "skill",
  "tool-schema",
  "mcp-schema",
  "user",
  "assistant",
  "tool-result",
  "image",
  "summary",
  "output",
  "unattributed",
] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** The kinds that are sent before the user types a word. */
export const FIXED_KINDS: readonly SourceKind[] = ["system", "bootstrap", "skill", "tool-schema", "mcp-schema"];

/** Names of sources that are no file, skill, tool or server. Pages translate them. */
export const SOURCE_NAMES = {
  basePrompt: "base prompt",
  toolDirectory: "tool directory",
  runtimeContext: "runtime context",
  /** The whole fixed prompt, where no file says how to split it. */
  unsplitPrompt: "fixed prompt",
  /** The base prompt and the tool schemas together, where only the workspace is known. */
  promptAndTools: "base prompt and tools",
  skillRouter: "skill router",
  replies: "replies",
  thinking: "thinking",
  unexplained: "unexplained",
  summedUsage: "whole turns",
} as const;

/**
 * `name` is the file, skill, tool or server; the trigger for `user`; the tool (or `user`) for `image`; the model for
 * `output`. Token counts are fractional until they are shown.
 */
export interface SourceTotal {
  kind: SourceKind;
  name: string;
  tokens: number;
  usd: number;
}

/** The smallest thing paid for: one message, result or image set, or one part of the fixed prompt. */
export interface Leaf extends SourceTotal {
  /** Index into the conversation's items; -1 for what is not an item. */
  item: number;
  /** The tool, within an MCP server's schemas; otherwise "". */
  detail: string;
  /** Tokens in one request, at its largest. */
  size: number;
  /** How many of the chosen requests carried it. */
  carried: number;
  /** OpenClaw sent it shortened in at least one of them. */
  cut: boolean;
}

export type MissCause = "expired" | "prefix-changed" | "model-switch" | "compaction" | "caching-off";

export interface RequestNote {
  bill: Bill;
  /** Why history that had been sent before was not read from the cache. */
  miss: MissCause | null;
  /** What the miss cost over a hit. */
  missUsd: number;
  afterCompaction: boolean;
  modelSwitched: boolean;
}

export type EstimateReason = "compaction" | "recap" | "memory-flush" | "erased-heartbeat" | "unreported";

/** A call that left no usage on disk. It is never part of the recorded totals. */
export interface EstimatedCall {
  reason: EstimateReason;
  time: number;
  /** `provider/model` */
  model: string;
  trigger: Trigger;
  usage: Usage;
  usd: number;
}

export interface Explanation {
  /** One for each of the conversation's calls. */
  requests: RequestNote[];
  /** Call `i`, kind `k` is at `i * SOURCE_KINDS.length + k`. Calls that are not counted or not chosen are zero. */
  tokensByKind: Float64Array;
  usdByKind: Float64Array;
  /** Adds up to the usage and dollars of the chosen counted calls. */
  sources: SourceTotal[];
  estimated: EstimatedCall[];
  /** `sources` in full detail, worked out when asked for. */
  leaves(): Leaf[];
}
