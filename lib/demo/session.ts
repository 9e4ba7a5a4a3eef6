// Writes one transcript as OpenClaw 2026.6.11 would, and bills each request as Anthropic would.
import { estimateText } from "../ledger/estimate";
import type { Usage } from "../ledger/facts";
import { PHOTO, PHOTO_TOKENS } from "./photo";
import type { FixedPrompt } from "./prompt";
import type { Random } from "./random";

export const MINUTE = 60_000;

/** Dollars per million tokens. */
const PRICES = {
  "claude-opus-4-6": { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 },
  "claude-sonnet-4-6": { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
} satisfies Record<string, Usage>;

export type Model = keyof typeof PRICES;

const CACHE_TTL = 5 * MINUTE;
/** A photo stays in the prompt for its own turn and this many more. */
const PHOTO_TURNS = 3;
const REMOVED_PHOTO_TOKENS = 11;
const TIME_STAMP_TOKENS = 14;

export interface ToolUse {
  tool: string;
  args: Record<string, unknown>;
  result: string;
  failed?: boolean;
}

export interface Turn {
  user: string;
  photos?: number;
  uses?: ToolUse[];
  reply: string;
}

export interface SessionStart {
  key: string;
  label?: string;
  spawnedBy?: string;
  time: number;
  model: Model;
  prompt: FixedPrompt;
}

const tokensOf = (text: string): number => Math.max(1, Math.round(estimateText(text).tokens));

export class DemoSession {
  readonly id: string;
  readonly lines: string[] = [];
  time: number;
  model: Model;
  private lastEntry: string | null = null;
  private turns: { firstEntry: string; tokens: number; photos: number }[] = [];
  private summaryTokens = 0;
  private cache = { tokens: 0, until: 0 };

  constructor(
    readonly start: SessionStart,
    private readonly random: Random,
  ) {
    this.id = random.uuid();
    this.time = start.time;
    this.model = start.model;
    this.lines.push(JSON.stringify({ type: "session", version: 3, id: this.id, timestamp: new Date(this.time) }));
  }

  get promptTokens(): number {
    return this.turns.reduce((total, turn, index) => {
      const photoTokens = index < this.turns.length - 1 - PHOTO_TURNS ? REMOVED_PHOTO_TOKENS : PHOTO_TOKENS;
      return total + turn.tokens + turn.photos * photoTokens;
    }, this.start.prompt.tokens + this.summaryTokens);
  }

  play(time: number, { user, photos = 0, uses = [], reply }: Turn): void {
    this.time = Math.max(this.time, time);
    const content = [{ type: "text", text: user }, ...Array.from({ length: photos }, () => PHOTO)];
    const firstEntry = this.message({ role: "user", content });
    const turn = { firstEntry, tokens: tokensOf(user) + TIME_STAMP_TOKENS, photos };
    this.turns.push(turn);
    // This release rewords a user message once it is history, so each turn writes the history to the cache anew.
    this.cache.tokens = Math.min(this.cache.tokens, this.start.prompt.tokens);
    for (const { tool, args, result, failed = false } of uses) {
      const id = `toolu_${this.random.hex(16)}`;
      turn.tokens += this.request({ type: "toolCall", id, name: tool, arguments: args }, tool + JSON.stringify(args));
      const output = [{ type: "text", text: result }];
      this.message({ role: "toolResult", toolCallId: id, toolName: tool, content: output, isError: failed });
      turn.tokens += tokensOf(result);
    }
    turn.tokens += this.request({ type: "text", text: reply }, reply);
  }

  /** A heartbeat that finds nothing to say. It pays for the whole history, and is left out of later prompts. */
  heartbeat(time: number, uses: ToolUse[]): void {
    this.play(time, { user: "[OpenClaw heartbeat poll]", uses, reply: "HEARTBEAT_OK" });
    this.turns.pop();
  }

  compact(summary: string, keptTurns: number): void {
    const tokensBefore = this.promptTokens;
    this.turns = this.turns.slice(-keptTurns);
    this.summaryTokens = tokensOf(summary);
    this.append({ type: "compaction", summary, firstKeptEntryId: this.turns[0]?.firstEntry, tokensBefore });
  }

  switchTo(model: Model): void {
    this.model = model;
    this.cache.until = 0;
    this.append({ type: "model_change", provider: "anthropic", modelId: model });
  }

  private append(fields: object): string {
    const id = this.random.hex(8);
    this.lines.push(JSON.stringify({ ...fields, id, parentId: this.lastEntry, timestamp: new Date(this.time) }));
    this.lastEntry = id;
    this.time += this.random.between(400, 5000);
    return id;
  }

  private message(fields: object): string {
    return this.append({ type: "message", message: { ...fields, timestamp: this.time } });
  }

  /** Returns the output tokens. */
  private request(block: { type: string; [field: string]: unknown }, text: string): number {
    const prompt = this.promptTokens;
    const cacheRead = this.time < this.cache.until ? this.cache.tokens : 0;
    this.cache = { tokens: prompt, until: this.time + CACHE_TTL };
    const usage = { input: 0, output: tokensOf(text), cacheRead, cacheWrite: prompt - cacheRead };
    const usd = (bucket: keyof Usage) => (usage[bucket] * PRICES[this.model][bucket]) / 1e6;
    const cost = { input: 0, output: usd("output"), cacheRead: usd("cacheRead"), cacheWrite: usd("cacheWrite") };
    const total = cost.output + cost.cacheRead + cost.cacheWrite;
    this.message({
      role: "assistant",
      content: [block],
      api: "anthropic-messages",
      provider: "anthropic",
      model: this.model,
      usage: { ...usage, totalTokens: prompt + usage.output, cost: { ...cost, total } },
      stopReason: block.type === "toolCall" ? "toolUse" : "stop",
      responseId: `msg_${this.random.hex(20)}`,
    });
    return usage.output;
  }
}
