// Says whether a request failed to read from the cache what the one before it had sent, and why.
import type { MissCause } from "./explanation";
import { promptTokens } from "./facts";
import type { Frame } from "./frame";
import type { Bill } from "./money";
import type { Step } from "./steps";

/** Providers cache nothing shorter than about this, and implicit caches work in blocks up to twice as long. */
const LEAST_MISS_TOKENS = 2048;

export interface Miss {
  cause: MissCause;
  usd: number;
}

interface BilledStep extends Step {
  frame: Frame;
  bill: Bill;
}

export function findMiss(now: BilledStep, previous: BilledStep, compacted: boolean, everCached: boolean): Miss | null {
  const { usage } = now.call;
  const reusable = Math.min(promptTokens(previous.call.usage), promptTokens(usage));
  const missed = reusable - usage.cacheRead;
  if (missed < Math.max(LEAST_MISS_TOKENS, reusable / 10)) return null;
  const { rates, cacheWrite1h } = now.bill;
  const paid = usage.cacheWrite === 0 ? rates.input : cacheWrite1h > 0 ? rates.cacheWrite1h : rates.cacheWrite;
  const usd = Math.max(0, missed * (paid - rates.cacheRead));
  if (now.frame.model !== previous.frame.model) return { cause: "model-switch", usd };
  if (compacted) return { cause: "compaction", usd };
  if (now.frame.cache.kind === "none" || !everCached) return { cause: "caching-off", usd };
  return { cause: now.time - previous.time > now.frame.cache.ttlMs ? "expired" : "prefix-changed", usd };
}
