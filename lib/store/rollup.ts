// What a session paid for, summed so that reports never have to open its items.
import { type EstimateReason, type Explanation, FIXED_KINDS, SOURCE_KINDS } from "../ledger/explanation";
import { type Call, isCounted, modelRef, TRIGGERS, type Trigger, type Usage } from "../ledger/facts";
import type { PriceOrigin } from "../ledger/money";
import { hashText } from "../text/hash";
import { packSections, SectionReader } from "./sections";

/** Every time zone's days begin on a quarter hour. */
export const SLOT_MS = 15 * 60_000;

export const PRICE_ORIGINS: PriceOrigin[] = ["recorded", "user", "config", "catalogue", "unpriced"];
export const ESTIMATE_REASONS: EstimateReason[] = [
  "compaction",
  "recap",
  "memory-flush",
  "erased-heartbeat",
  "unreported",
];

/**
 * The columns of a slot: the calls of one quarter hour, model, trigger and `basis`. That is an index into
 * `PRICE_ORIGINS` for recorded calls, and `~index` into `ESTIMATE_REASONS` for estimated ones.
 */
export const SLOT = {
  start: 0,
  model: 1,
  trigger: 2,
  basis: 3,
  requests: 4,
  input: 5,
  output: 6,
  cacheRead: 7,
  cacheWrite: 8,
  usd: 9,
  repaired: 10,
  fixedTokens: 11,
  usdByKind: 12,
} as const;
const SLOT_WIDTH = SLOT.usdByKind + SOURCE_KINDS.length;

/** The columns of a source. */
const SOURCE = { name: 0, tokens: 1, usd: 2 } as const;
const SOURCE_WIDTH = 3;

/** Models, and sources as `kind:name`, are given by their hash in `Names`. */
export interface Rollup {
  slots: Float64Array;
  sources: Float64Array;
}

export class Names {
  readonly byHash = new Map<number, string>();
  private readonly hashes = new Map<string, number>();

  hashOf(name: string): number {
    const known = this.hashes.get(name);
    if (known) return known;
    const hash = hashText(name);
    this.hashes.set(name, hash);
    this.byHash.set(hash, name);
    return hash;
  }
}

const FIXED_COLUMNS = FIXED_KINDS.map((kind) => SOURCE_KINDS.indexOf(kind));

class Slots {
  readonly values: number[] = [];
  private readonly offsets = new Map<string, number>();

  constructor(private readonly names: Names) {}

  add(at: number, amount: number): void {
    this.values[at] = (this.values[at] ?? 0) + amount;
  }

  /** Returns the offset of the call's slot. */
  addCall(time: number, model: string, trigger: Trigger, basis: number, usage: Usage, usd: number): number {
    const quarter = Math.floor(time / SLOT_MS);
    const key = `${quarter} ${trigger} ${basis} ${model}`;
    let at = this.offsets.get(key);
    if (at === undefined) {
      at = this.values.length;
      this.offsets.set(key, at);
      this.values.push(quarter * SLOT_MS, this.names.hashOf(model), TRIGGERS.indexOf(trigger), basis);
      while (this.values.length < at + SLOT_WIDTH) this.values.push(0);
    }
    this.add(at + SLOT.requests, 1);
    this.add(at + SLOT.input, usage.input);
    this.add(at + SLOT.output, usage.output);
    this.add(at + SLOT.cacheRead, usage.cacheRead);
    this.add(at + SLOT.cacheWrite, usage.cacheWrite);
    this.add(at + SLOT.usd, usd);
    return at;
  }
}

/** `include` must be the one that the explanation was made with. */
export function rollUp(
  calls: Call[],
  explanation: Explanation,
  names: Names,
  include?: (call: Call, index: number) => boolean,
): Rollup {
  const slots = new Slots(names);
  calls.forEach((call, index) => {
    const bill = explanation.requests[index]?.bill;
    if (!bill || !isCounted(call) || (include && !include(call, index))) return;
    const origin = PRICE_ORIGINS.indexOf(bill.origin);
    const at = slots.addCall(call.time, modelRef(call), call.trigger, origin, call.usage, bill.usd);
    if (call.repaired || bill.repriced) slots.add(at + SLOT.repaired, 1);
    const row = index * SOURCE_KINDS.length;
    for (const kind of FIXED_COLUMNS) slots.add(at + SLOT.fixedTokens, explanation.tokensByKind[row + kind] ?? 0);
    for (let kind = 0; kind < SOURCE_KINDS.length; kind++) {
      slots.add(at + SLOT.usdByKind + kind, explanation.usdByKind[row + kind] ?? 0);
    }
  });
  for (const { time, model, trigger, reason, usage, usd } of explanation.estimated) {
    slots.addCall(time, model, trigger, ~ESTIMATE_REASONS.indexOf(reason), usage, usd);
  }
  const sources: number[] = [];
  for (const { kind, name, tokens, usd } of explanation.sources)
    sources.push(names.hashOf(`${kind}:${name}`), tokens, usd);
  return { slots: new Float64Array(slots.values), sources: new Float64Array(sources) };
}

export const packRollup = ({ slots, sources }: Rollup): Uint8Array => packSections([slots, sources]);

export function unpackRollup(packed: Uint8Array): Rollup {
  const sections = new SectionReader(packed);
  return { slots: sections.floats(), sources: sections.floats() };
}

/** Visits each slot. `get` reads a column of the one being visited. */
export function eachSlot({ slots }: Rollup, visit: (get: (column: number) => number) => void): void {
  let at = 0;
  const get = (column: number): number => slots[at + column] ?? 0;
  for (; at < slots.length; at += SLOT_WIDTH) visit(get);
}

export function eachSource({ sources }: Rollup, visit: (name: number, tokens: number, usd: number) => void): void {
  for (let at = 0; at < sources.length; at += SOURCE_WIDTH) {
    visit(sources[at + SOURCE.name] ?? 0, sources[at + SOURCE.tokens] ?? 0, sources[at + SOURCE.usd] ?? 0);
  }
}
