// Token counts and cost under all the names that providers and OpenClaw versions give them.
import type { Call, RecordedCost } from "../../ledger/facts";
import { isObject } from "../config/json";
import { type Fields, fieldsOf } from "./fields";

/** Far above any real request, and within 32 bits. */
const MAX_TOKENS = 2e9;

function readCost(raw: unknown): RecordedCost | null {
  if (typeof raw !== "number" && !isObject(raw)) return null;
  const cost: Fields = typeof raw === "number" ? { total: raw } : raw;
  const dollars = (value: unknown): number => (typeof value === "number" ? value : 0);
  const input = dollars(cost.input);
  const output = dollars(cost.output);
  const cacheRead = dollars(cost.cacheRead);
  const cacheWrite = dollars(cost.cacheWrite);
  const total = typeof cost.total === "number" ? cost.total : input + output + cacheRead + cacheWrite;
  return { input, output, cacheRead, cacheWrite, total, billed: cost.totalOrigin === "provider-billed" };
}

export function readUsage(value: unknown): Pick<Call, "usage" | "cacheWrite1h" | "cost" | "repaired"> {
  const raw = fieldsOf(value);
  let repaired = false;
  const count = (field: unknown): number => {
    if (field === undefined || field === null) return 0;
    const tokens = typeof field === "string" ? Number(field) : field;
    if (typeof tokens === "number" && tokens >= 0 && tokens <= MAX_TOKENS) return Math.round(tokens);
    repaired = true;
    return 0;
  };

  const cachedWithinInput =
    raw.cached_tokens ??
    fieldsOf(raw.prompt_tokens_details ?? raw.input_tokens_details).cached_tokens ??
    raw.prompt_cache_hit_tokens;
  let input = count(raw.input ?? raw.inputTokens ?? raw.input_tokens ?? raw.promptTokens ?? raw.prompt_tokens);
  const output = count(
    raw.output ?? raw.outputTokens ?? raw.output_tokens ?? raw.completionTokens ?? raw.completion_tokens,
  );
  const cacheRead = count(raw.cacheRead ?? raw.cache_read ?? raw.cache_read_input_tokens ?? cachedWithinInput);
  const cacheWrite = count(raw.cacheWrite ?? raw.cache_write ?? raw.cache_creation_input_tokens);

  // The stated total is the best witness of whether `input` already holds the cached tokens.
  const total = raw.totalTokens ?? raw.total_tokens ?? raw.total;
  if (total === input + output && input >= cacheRead + cacheWrite) input -= cacheRead + cacheWrite;
  else if (total === input + output + cacheWrite && input >= cacheRead) input -= cacheRead;
  else if (cachedWithinInput !== undefined && total !== input + output + cacheRead + cacheWrite) {
    input = Math.max(0, input - cacheRead);
  }

  const longWrites = raw.cacheWrite1h ?? fieldsOf(raw.cache_creation).ephemeral_1h_input_tokens;
  const cacheWrite1h = longWrites === undefined ? null : Math.min(cacheWrite, count(longWrites));
  return { usage: { input, output, cacheRead, cacheWrite }, cacheWrite1h, cost: readCost(raw.cost), repaired };
}
