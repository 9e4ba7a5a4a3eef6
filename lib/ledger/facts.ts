// What every reader produces and the store keeps: the things that happened, and the calls that were billed.

export const TRIGGERS = ["chat", "heartbeat", "cron", "subagent", "system"] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** `notice` is assistant text that no model wrote, such as "Model set to…". `reset` empties the context. */
export type ItemKind = "user" | "assistant" | "notice" | "result" | "summary" | "reset";

/** One transcript entry that can enter a prompt. Entries that never do are not items. */
export interface Item {
  kind: ItemKind;
  /** Index of the item before this one on its branch, always lower than its own; -1 at the root. */
  parent: number;
  time: number;
  /** UTF-16 length of the text, with tool calls (name and JSON arguments), without thinking and images. */
  chars: number;
  /** About how many of `chars` are CJK, which newer releases weigh four times. */
  wideChars: number;
  /** Estimated o200k tokens of `chars`. */
  tokens: number;
  thinkingChars: number;
  thinkingTokens: number;
  /** Results: length of `details` as JSON. It is never sent, but the oldest releases count it against a limit. */
  detailChars: number;
  images: number;
  /** Width × height ÷ 750 for each image, summed. */
  imageTokens: number;
  /** What started the turn that the item belongs to. */
  trigger: Trigger;
  /** Results: the tool that really ran, also where it was reached through Tool Search's `tool_call`. */
  tool: string;
  /** Results: the call went through `tool_call`. */
  deferred: boolean;
  /** Results: a 32-bit hash of the call's arguments, equal for a repeated call; 0 if unknown. */
  argHash: number;
  /** Results: the call failed, by `isError` or a non-zero exit code. */
  error: boolean;
  /** Results: the skill whose SKILL.md was read, or `mcporter:<server>` for a call through mcporter; else "". */
  skill: string;
  /** Assistant: the reply is empty, `HEARTBEAT_OK` or `NO_REPLY`. User: a slash command that reached no model. */
  quiet: boolean;
  /** Compaction summaries: the first item that was kept, or the summary's own index if none was. Otherwise -1. */
  keptFrom: number;
}

/** `input` never includes cached tokens, so the prompt is `input + cacheRead + cacheWrite`. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** Dollars as the log recorded them. `billed` means that the provider itself stated the total. */
export interface RecordedCost extends Usage {
  total: number;
  billed: boolean;
}

/**
 * - `counted`: recorded usage, counted in this session.
 * - `summed`: counted too, but the usage covers a whole tool loop and says nothing of context size.
 * - `copy`: counted elsewhere (a fork's parent, a rewritten branch); here it is context only.
 * - `unreported`: a real reply with all-zero usage; estimated, and kept apart from the totals.
 */
export type CallStatus = "counted" | "summed" | "copy" | "unreported";

/** One model request. */
export interface Call {
  /** Index of the assistant item that it produced. Its prompt is that item's ancestors. */
  item: number;
  time: number;
  provider: string;
  model: string;
  api: string;
  trigger: Trigger;
  status: CallStatus;
  usage: Usage;
  /** How much of `cacheWrite` was kept for an hour; null where the log does not say. */
  cacheWrite1h: number | null;
  cost: RecordedCost | null;
  /** The log held negative or non-numeric counts, which were set to zero. */
  repaired: boolean;
}

/** Items and calls are each in the order in which they were written. */
export interface Conversation {
  items: Item[];
  calls: Call[];
}

export const promptTokens = (usage: Usage): number => usage.input + usage.cacheRead + usage.cacheWrite;

export const isCounted = (call: Call): boolean => call.status === "counted" || call.status === "summed";

/** Its usage gives the size of one prompt, which sources can be laid over. */
export const isOnePrompt = (call: Call): boolean => call.status === "counted" && promptTokens(call.usage) > 0;

export const modelRef = (call: Pick<Call, "provider" | "model">): string => `${call.provider}/${call.model}`;

export function newItem(kind: ItemKind, parent: number, time: number, trigger: Trigger): Item {
  return {
    kind,
    parent,
    time,
    chars: 0,
    wideChars: 0,
    tokens: 0,
    thinkingChars: 0,
    thinkingTokens: 0,
    detailChars: 0,
    images: 0,
    imageTokens: 0,
    trigger,
    tool: "",
    deferred: false,
    argHash: 0,
    error: false,
    skill: "",
    quiet: false,
    keptFrom: -1,
  };
}
