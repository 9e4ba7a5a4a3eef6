// Builds an OpenClaw transcript in a few lines:
//   conversation().user("Hi").reply("Hello").wait(10).user("List").tool("exec", { command: "ls" }, "a.txt").reply("One file")
import { randomUUID } from "node:crypto";
import { countTokens } from "@/lib/ledger/tokenizer";

export const SONNET_PRICE = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
export const START = Date.parse("2026-09-14T09:00:00Z");
const CACHE_TTL_MS = 5 * 60_000;
const STEP_MS = 2000;

// Messages are told apart by time and usage, so no two conversations of a test run share a millisecond.
let made = 0;

/** A PNG of which only the header is real, as base64. */
export function pngHeader(width, height) {
  const bytes = Buffer.from(`89504e470d0a1a0a0000000d49484452${"0".repeat(16)}0802000000${"0".repeat(8)}`, "hex");
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes.toString("base64");
}

/**
 * Unless a reply is given its own `usage`, it is billed as a provider would: `fixedTokens` plus the whole history in
 * o200k tokens, with a five-minute cache. OpenClaw's cutting and pruning are not applied. `price: null` records no cost.
 */
export function conversation({
  id = String(randomUUID()),
  key = "",
  start = START + made++,
  model = "anthropic/claude-sonnet-4-6",
  price = SONNET_PRICE,
  fixedTokens = 5000,
  header = {},
}: Options = {}) {
  const entries = [{ type: "session", version: 3, id, timestamp: new Date(start).toISOString(), ...header }] as Entry[];
  const totals = { requests: 0, tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }, usd: 0 };
  let time = start;
  let history = 0;
  let cache = { tokens: 0, time: 0 };

  function entry(fields) {
    const parentId = entries.length > 1 ? entries.at(-1)?.id : null;
    entries.push({ id: `e${entries.length}`, parentId, timestamp: new Date(time).toISOString(), ...fields });
    time += STEP_MS;
    return builder;
  }

  const message = (fields) => entry({ type: "message", message: { timestamp: time, ...fields } });

  function assistant(content, text, { usage: given = undefined, ...fields }) {
    const prompt = fixedTokens + history;
    const cacheRead = time - cache.time <= CACHE_TTL_MS ? Math.min(cache.tokens, prompt) : 0;
    const billed = given ?? { output: countTokens(text), cacheRead, cacheWrite: prompt - cacheRead };
    const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, ...billed };
    const cost = { total: 0 };
    for (const bucket of Object.keys(totals.tokens)) {
      cost[bucket] = (usage[bucket] * (price?.[bucket] ?? 0)) / 1e6;
      cost.total += cost[bucket];
      totals.tokens[bucket] += usage[bucket];
    }
    const totalTokens = usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
    totals.requests += totalTokens > 0 ? 1 : 0;
    totals.usd += cost.total;
    cache = { tokens: prompt, time };
    history += countTokens(text);
    const [provider, ...name] = model.split("/");
    const origin = { api: "anthropic-messages", provider, model: name.join("/"), stopReason: "stop" };
    return message({ role: "assistant", content, ...origin, usage: { totalTokens, cost, ...usage }, ...fields });
  }

  const builder = {
    id,
    key,
    entries,
    /** What a report of this conversation should say. */
    totals,
    /** Appends any entry, with an id, a parent and a time unless it has its own. */
    entry,
    now: () => time,
    jsonl: () => entries.map((each) => `${JSON.stringify(each)}\n`).join(""),
    wait(minutes) {
      time += minutes * 60_000;
      return builder;
    },
    /** `images` are `[width, height]` pairs. */
    user(text, images: number[][] = []) {
      const pictures = images.map(([w, h]) => ({ type: "image", mimeType: "image/png", data: pngHeader(w, h) }));
      history += images.reduce((sum, [w, h]) => sum + Math.ceil((w * h) / 750), countTokens(text));
      return message({ role: "user", content: [{ type: "text", text }, ...pictures] });
    },
    /** `fields` go onto the message, such as `usage`, `responseId` or `stopReason`. */
    reply: (text, fields = {}) => assistant([{ type: "text", text }], text, fields),
    /** One request that calls a tool, and the result. `fields` go onto the result, such as `isError`. */
    tool(name, args, result, fields = {}) {
      const toolCallId = `call-${entries.length}`;
      const call = { type: "toolCall", id: toolCallId, name, arguments: args };
      assistant([call], name + JSON.stringify(args), { stopReason: "toolUse" });
      history += countTokens(result);
      const content = [{ type: "text", text: result }];
      return message({ role: "toolResult", toolCallId, toolName: name, content, isError: false, ...fields });
    },
    /** A quiet heartbeat. Newer releases leave it out of later prompts. */
    heartbeat() {
      const before = history;
      builder.user("[OpenClaw heartbeat poll]").reply("HEARTBEAT_OK");
      history = before;
      cache.tokens = fixedTokens + before;
      return builder;
    },
    /** A compaction that keeps nothing but its summary. */
    compact(summary) {
      const tokensBefore = fixedTokens + history;
      history = countTokens(summary);
      cache.tokens = fixedTokens;
      return entry({ type: "compaction", summary, firstKeptEntryId: `e${entries.length}`, tokensBefore });
    },
    switchModel(next, nextPrice = price) {
      [model, price, cache] = [next, nextPrice, { tokens: 0, time: 0 }];
      const [provider, ...name] = model.split("/");
      return entry({ type: "model_change", provider, modelId: name.join("/") });
    },
  };
  return builder;
}

type Entry = Record<string, unknown>;

interface Options {
  id?: string;
  /** Its key in `sessions.json`. By default the first session of a home is the agent's main one. */
  key?: string;
  start?: number;
  model?: string;
  price?: typeof SONNET_PRICE | null;
  fixedTokens?: number;
  header?: Entry;
}
