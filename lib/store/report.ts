// The totals for a filter, and the sources that they add up from.
import type { SourceKind, SourceTotal } from "../ledger/explanation";
import { promptTokens } from "../ledger/facts";
import type { Totals } from "../replay/outcome";
import { reportNotes } from "./report-notes";
import type { Filter, Report } from "./results";
import { ESTIMATE_REASONS, eachSlot, eachSource, PRICE_ORIGINS, type Rollup, SLOT } from "./rollup";
import { type Selection, select } from "./selection";
import type { Store } from "./store";
import { warningsOf } from "./warnings";

export interface Sums extends Totals {
  unpricedRequests: number;
  repairedRequests: number;
  /** In the order of `ESTIMATE_REASONS`. */
  estimates: { requests: number; usd: number }[];
}

const UNPRICED = PRICE_ORIGINS.indexOf("unpriced");

export function sumRollups(rollups: { rollup: Rollup }[]): Sums {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const estimates = ESTIMATE_REASONS.map(() => ({ requests: 0, usd: 0 }));
  const sums = { requests: 0, tokens, usd: 0, unpricedRequests: 0, repairedRequests: 0, estimates };
  for (const { rollup } of rollups) {
    eachSlot(rollup, (get) => {
      const basis = get(SLOT.basis);
      const sum = (basis < 0 && estimates[~basis]) || sums;
      sum.requests += get(SLOT.requests);
      sum.usd += get(SLOT.usd);
      if (basis < 0) return;
      tokens.input += get(SLOT.input);
      tokens.output += get(SLOT.output);
      tokens.cacheRead += get(SLOT.cacheRead);
      tokens.cacheWrite += get(SLOT.cacheWrite);
      sums.repairedRequests += get(SLOT.repaired);
      if (basis === UNPRICED) sums.unpricedRequests += get(SLOT.requests);
    });
  }
  return sums;
}

/** Rounds so that the sum is kept: the largest remainders are rounded up. */
function roundTokens(sources: SourceTotal[], total: number): void {
  const byRemainder = sources.toSorted((a, b) => (b.tokens % 1) - (a.tokens % 1));
  for (const source of sources) source.tokens = Math.max(0, Math.floor(source.tokens));
  const missing = total - sources.reduce((sum, source) => sum + source.tokens, 0);
  for (const source of byRemainder.slice(0, Math.max(0, missing))) source.tokens++;
}

function sumSources({ sessions, nameOf }: Selection, totals: Totals): SourceTotal[] {
  const byName = new Map<number, SourceTotal>();
  const add = (hash: number, tokens: number, usd: number): void => {
    let source = byName.get(hash);
    if (!source) {
      const [kind, ...name] = nameOf(hash).split(":");
      source = { kind: kind as SourceKind, name: name.join(":"), tokens: 0, usd: 0 };
      byName.set(hash, source);
    }
    source.tokens += tokens;
    source.usd += usd;
  };
  for (const { rollup } of sessions) eachSource(rollup, add);
  const sources = [...byName.values()];
  roundTokens(sources, promptTokens(totals.tokens) + totals.tokens.output);
  for (const source of sources) source.usd = Math.max(0, source.usd);
  return sources
    .filter((source) => source.tokens > 0 || source.usd > 0)
    .sort((a, b) => b.usd - a.usd || b.tokens - a.tokens || (a.name < b.name ? -1 : 1));
}

export async function queryReport(store: Store, filter: Filter = {}): Promise<Report> {
  const selection = await select(store, filter);
  const { estimates, ...totals } = sumRollups(selection.sessions);
  const byReason = ESTIMATE_REASONS.map((reason, index) => ({ reason, requests: 0, usd: 0, ...estimates[index] }));
  const estimated = {
    requests: estimates.reduce((sum, estimate) => sum + estimate.requests, 0),
    usd: estimates.reduce((sum, estimate) => sum + estimate.usd, 0),
    byReason: byReason.filter((estimate) => estimate.requests > 0),
  };
  return {
    ...totals,
    sessions: selection.sessions.length,
    sources: sumSources(selection, totals),
    estimated,
    notes: await reportNotes(store, selection, { ...totals, estimated }),
    warnings: await warningsOf(store, filter),
  };
}
