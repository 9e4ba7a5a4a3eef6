// What a request runs under, as data: the fixed prompt, the provider's cache, and the rules for cutting history.
import type { SourceKind } from "./explanation";
import type { Item } from "./facts";
import type { Piece } from "./steps";

export interface PromptPart {
  kind: SourceKind;
  name: string;
  /** The tool, within an MCP server's schemas; otherwise "". */
  detail: string;
  /** By o200k. */
  tokens: number;
}

/** A run of neighbouring parts of one kind. */
export interface PromptSegment {
  kind: SourceKind;
  tokens: number;
  parts: PromptPart[];
}

export interface FixedPrompt {
  /** In billing order: tools, then system text. */
  segments: PromptSegment[];
  tokens: number;
  /** The segment that takes up the difference between these sizes and the bill. */
  elastic: number;
  /** A report gave the size of every part. Otherwise the elastic segment is of unknown size. */
  complete: boolean;
  toolTokens: number;
  /** The end of the system text, which is cached only together with the history. */
  volatileTokens: number;
}

export interface CacheRules {
  /** `explicit` is cached up to breakpoints for a write fee; `implicit` by longest prefix, at no fee. */
  kind: "none" | "explicit" | "implicit";
  ttlMs: number;
  long: boolean;
  /** The tool list has a breakpoint of its own. */
  toolsBreakpoint: boolean;
}

export interface PruningRules {
  ttlMs: number;
  /** Cuts stay for later requests. Otherwise the next request sends everything again. */
  lasting: boolean;
  keepAssistants: number;
  softChars: number;
  hardChars: number;
  minPrunableChars: number;
  trimAbove: number;
  trimTo: number;
  hardClear: boolean;
  sparesImages: boolean;
  canPrune(tool: string): boolean;
}

export interface HistoryRules {
  /** CJK characters count fourfold when the context is measured for pruning, and for the cap on one result. */
  widePruning: boolean;
  wideCap: boolean;
  resultChars: number;
  /** The plugin's cap on a result, or null where it has none. */
  resultTokens: ((result: Item) => number | null) | null;
  /**
   * The limit on all results together. `replace` swaps the oldest for placeholders. `trim-each-turn` shortens the
   * oldest at the start of a turn and only new ones within it. `trim-unsent` spares all that was sent or just came in.
   */
  overBudget: "replace" | "trim-each-turn" | "trim-unsent";
  budgetChars: number;
  pruning: PruningRules | null;
  /** The provider clears old results itself. */
  serverClearing: { triggerTokens: number; keepResults: number; minTokens: number } | null;
  keepResults: number;
  keepTurns: number;
  /** Turns may reach this number before they are cut back to `keepTurns`. */
  maxTurns: number;
  /** Completed turns after its own for which an image is still sent. */
  userImageTurns: number;
  resultImageTurns: number;
  imageTokens: number;
  dropsQuietHeartbeats: boolean;
}

export interface Frame {
  /** `provider/model` */
  model: string;
  /** Models of one family share a tokenizer; `factor` is its usual size against o200k. */
  family: { name: string; factor: number };
  window: number;
  /** The prompt size at which OpenClaw compacts. */
  compactAt: number;
  /** Runs of one lane have the same fixed prompt, so they can share a cached prefix. */
  lane: string;
  /** Lanes with one prefix differ only at the end of the system text, so they keep the rest warm for each other. */
  prefix: string;
  prompt: FixedPrompt;
  cache: CacheRules;
  rules: HistoryRules;
  /** Text sent with a turn's first message but not stored: OpenClaw's own, and then the router's offer. */
  turnPieces: Piece[];
  /** The usual size of the runtime context message; 0 where there is none. */
  tailTokens: number;
  /** How much of that message is the skill router's offer. */
  offerTokens: number;
}
