// Divides each request's bill among its sources. Money follows position: the front of a prompt is read from the cache,
// and the rest is written to it or paid as fresh input. Prefix sums over requests keep the work linear.
import { type Leaf, SOURCE_KINDS, SOURCE_NAMES, type SourceKind, type SourceTotal } from "./explanation";
import { promptTokens, type Usage } from "./facts";
import type { FixedPrompt, Frame } from "./frame";
import type { Rates } from "./money";
import { PIECE_KINDS, type Piece, type PieceKind } from "./steps";
import type { ContextWindow, Slot } from "./window";

/** One request as it was, or would be, billed. `fixed + history × scale + unexplained + tail` is its prompt. */
export interface Charge {
  frame: Frame;
  usage: Usage;
  cacheWrite1h: number;
  rates: Rates;
  /** The usage covers a whole turn, so that it can't be laid over one prompt. */
  summed: boolean;
  /** Billed tokens for each o200k token of the fixed prompt. */
  factor: number;
  fixed: number;
  scale: number;
  unexplained: number;
  tail: number;
}

const KIND_OF: Record<PieceKind, SourceKind> = {
  user: "user",
  assistant: "assistant",
  thinking: "assistant",
  result: "tool-result",
  image: "image",
  summary: "summary",
  reset: "user",
  injected: "skill",
};

const HISTORY_KINDS = PIECE_KINDS.map((kind) => KIND_OF[kind]);

/** A base prompt this many times its reported size holds something that the report did not see. */
const MOST_STRETCH = 2;
const LEAST_STRETCH = 0.4;

function nameOf({ kind, item }: Piece): string {
  if (kind === "thinking") return SOURCE_NAMES.thinking;
  if (kind === "assistant") return SOURCE_NAMES.replies;
  if (kind === "injected") return SOURCE_NAMES.skillRouter;
  if (kind === "user") return item.trigger;
  return item.kind === "result" ? item.tool : item.kind;
}

/** Dollars for the first `position` tokens of a prompt. */
function costUpTo({ usage, cacheWrite1h, rates }: Charge, position: number): number {
  const read = Math.min(position, usage.cacheRead);
  const long = Math.min(position - read, cacheWrite1h);
  const short = Math.min(position - read - long, usage.cacheWrite - cacheWrite1h);
  const fresh = position - read - long - short;
  return read * rates.cacheRead + long * rates.cacheWrite1h + short * rates.cacheWrite + fresh * rates.input;
}

const costBetween = (charge: Charge, from: number, to: number): number => costUpTo(charge, to) - costUpTo(charge, from);

const newLeaf = (kind: SourceKind, name: string, item = -1): Leaf => ({
  kind,
  name,
  item,
  detail: "",
  tokens: 0,
  usd: 0,
  size: 0,
  carried: 0,
  cut: false,
});

/** Told of every amount as it is charged, so that a request can be summed by kind. */
export type KindListener = (kind: SourceKind, tokens: number, usd: number) => void;

export class Attribution {
  private readonly pieces = new Map<Piece, Leaf>();
  private readonly segments = new Map<FixedPrompt, Leaf[]>();
  private readonly others = new Map<string, Leaf>();
  /** Running sums over the requests so far, for one token of history that rode in them all. */
  private readonly sumTokens = [0];
  private readonly sumUsd = [0];
  private readonly sumCarried = [0];

  constructor(private readonly onCharge?: KindListener) {}

  /** Call once for every request of the projection, with null for one that is not counted. */
  request(charge: Charge | null, window: ContextWindow): void {
    let scale = 0;
    let rate = 0;
    if (charge) {
      const { usage, rates, frame } = charge;
      this.chargeOther("output", frame.model, usage.output, usage.output * rates.output);
      if (!charge.summed) {
        scale = charge.scale;
        const end = charge.fixed + window.tokens * scale;
        const tailStart = end + charge.unexplained;
        this.chargeFixed(charge, frame.prompt);
        rate = this.chargeHistory(charge, window);
        this.chargeRange("unattributed", SOURCE_NAMES.unexplained, charge, end, tailStart);
        const offerStart =
          tailStart +
          (frame.offerTokens > 0 ? Math.min(charge.tail, frame.tailTokens - frame.offerTokens) : charge.tail);
        this.chargeRange("system", SOURCE_NAMES.runtimeContext, charge, tailStart, offerStart);
        this.chargeRange("skill", SOURCE_NAMES.skillRouter, charge, offerStart, tailStart + charge.tail);
      } else this.chargeRange("unattributed", SOURCE_NAMES.summedUsage, charge, 0, promptTokens(usage));
    }
    const last = this.sumTokens.length - 1;
    this.sumTokens.push((this.sumTokens[last] ?? 0) + scale);
    this.sumUsd.push((this.sumUsd[last] ?? 0) + scale * rate);
    this.sumCarried.push((this.sumCarried[last] ?? 0) + (charge && !charge.summed ? 1 : 0));
  }

  readonly span = (slot: Slot, end: number): void => {
    const over = (sums: number[]) => (sums[end] ?? 0) - (sums[slot.since] ?? 0);
    const carried = over(this.sumCarried);
    if (carried === 0 || slot.sent === 0) return;
    const leaf = this.leafOf(slot.piece);
    leaf.tokens += slot.sent * over(this.sumTokens);
    leaf.usd += slot.sent * over(this.sumUsd);
    leaf.carried += carried;
    leaf.size = Math.max(leaf.size, slot.sent);
    leaf.cut ||= slot.sent < slot.piece.tokens;
  };

  /** The same amounts as `leaves`, without the work of merging them. */
  *sources(): Iterable<SourceTotal> {
    yield* this.others.values();
    yield* this.pieces.values();
    yield* this.parts();
  }

  leaves(): Leaf[] {
    const parts = new Map<string, Leaf>();
    for (const part of this.parts()) {
      const key = `${part.kind}\n${part.name}\n${part.detail}`;
      const leaf = parts.get(key) ?? { ...part, tokens: 0, usd: 0, carried: 0 };
      parts.set(key, leaf);
      leaf.tokens += part.tokens;
      leaf.usd += part.usd;
      leaf.carried += part.carried;
      leaf.size = Math.max(leaf.size, part.size, leaf.tokens / Math.max(1, leaf.carried));
    }
    return [...parts.values(), ...this.others.values(), ...this.pieces.values()].filter((leaf) => leaf.tokens > 0);
  }

  /** Each segment of the fixed prompt, shared among its parts by size. */
  private parts(): Leaf[] {
    const leaves: Leaf[] = [];
    for (const [prompt, totals] of this.segments) {
      for (const [at, segment] of prompt.segments.entries()) {
        const total = totals[at];
        if (!total || total.tokens === 0) continue;
        // The base prompt comes in two segments of one request.
        const carried = at > prompt.elastic && segment.kind === "system" ? 0 : total.carried;
        for (const { kind, name, detail, tokens } of segment.parts) {
          const share = segment.tokens > 0 ? tokens / segment.tokens : 1 / segment.parts.length;
          if (share === 0) continue;
          const size = total.size * share;
          leaves.push({
            kind,
            name,
            item: -1,
            detail,
            tokens: total.tokens * share,
            usd: total.usd * share,
            size,
            carried,
            cut: false,
          });
        }
      }
    }
    return leaves;
  }

  private leafOf(piece: Piece): Leaf {
    let leaf = this.pieces.get(piece);
    if (!leaf) {
      leaf = newLeaf(KIND_OF[piece.kind], nameOf(piece), piece.index);
      this.pieces.set(piece, leaf);
    }
    return leaf;
  }

  private add(leaf: Leaf, tokens: number, usd: number): void {
    leaf.tokens += tokens;
    leaf.usd += usd;
    leaf.carried++;
    if (tokens > leaf.size) leaf.size = tokens;
    this.onCharge?.(leaf.kind, tokens, usd);
  }

  private chargeOther(kind: SourceKind, name: string, tokens: number, usd: number): void {
    let leaf = this.others.get(name);
    if (!leaf) {
      leaf = newLeaf(kind, name);
      this.others.set(name, leaf);
    }
    this.add(leaf, tokens, usd);
  }

  private chargeRange(kind: SourceKind, name: string, charge: Charge, from: number, to: number): void {
    if (to > from) this.chargeOther(kind, name, to - from, costBetween(charge, from, to));
  }

  private chargeFixed(charge: Charge, prompt: FixedPrompt): void {
    let totals = this.segments.get(prompt);
    if (!totals) {
      totals = prompt.segments.map(({ kind }) => newLeaf(kind, ""));
      this.segments.set(prompt, totals);
    }
    const expected = prompt.segments[prompt.elastic]?.tokens ?? 0;
    const firm = prompt.tokens - expected;
    const least = expected * LEAST_STRETCH;
    const factor = Math.min(charge.factor, charge.fixed / Math.max(1, firm + least));
    const most = prompt.complete ? expected * factor * MOST_STRETCH + 2000 : Number.POSITIVE_INFINITY;
    const elastic = Math.min(most, charge.fixed - firm * factor);
    let position = 0;
    for (let at = 0; at < totals.length; at++) {
      const tokens = at === prompt.elastic ? elastic : (prompt.segments[at]?.tokens ?? 0) * factor;
      const total = totals[at];
      if (total) this.add(total, tokens, costBetween(charge, position, position + tokens));
      position += tokens;
    }
    if (elastic === most) this.chargeRange("unattributed", SOURCE_NAMES.unexplained, charge, position, charge.fixed);
  }

  /**
   * Returns the rate of the middle of the history, which the prefix sums then charge to all of it. Only the slots at
   * either end that fall in another bucket are visited.
   */
  private chargeHistory(charge: Charge, window: ContextWindow): number {
    const { fixed, scale, usage, rates } = charge;
    const { slots } = window;
    const middle = fixed + (window.tokens * scale) / 2;
    const longEnd = usage.cacheRead + charge.cacheWrite1h;
    const writeEnd = usage.cacheRead + usage.cacheWrite;
    const [from, to, rate] =
      middle < usage.cacheRead
        ? [0, usage.cacheRead, rates.cacheRead]
        : middle < longEnd
          ? [usage.cacheRead, longEnd, rates.cacheWrite1h]
          : middle < writeEnd
            ? [longEnd, writeEnd, rates.cacheWrite]
            : [writeEnd, Number.POSITIVE_INFINITY, rates.input];

    let first = 0;
    for (; first < slots.length; first++) {
      const slot = slots[first];
      if (!slot || fixed + slot.offset * scale >= from) break;
      this.correct(charge, slot, rate);
    }
    for (let at = slots.length - 1; at >= first; at--) {
      const slot = slots[at];
      if (!slot || fixed + (slot.offset + slot.sent) * scale <= to) break;
      this.correct(charge, slot, rate);
    }
    if (this.onCharge) {
      for (let at = 0; at < HISTORY_KINDS.length; at++) {
        const tokens = (window.tokensByKind[at] ?? 0) * scale;
        if (tokens > 1e-6) this.onCharge(HISTORY_KINDS[at] ?? "user", tokens, tokens * rate);
      }
    }
    return rate;
  }

  private correct(charge: Charge, slot: Slot, rate: number): void {
    if (slot.sent === 0) return;
    const start = charge.fixed + slot.offset * charge.scale;
    const tokens = slot.sent * charge.scale;
    const usd = costBetween(charge, start, start + tokens) - tokens * rate;
    const leaf = this.leafOf(slot.piece);
    leaf.usd += usd;
    this.onCharge?.(leaf.kind, 0, usd);
  }
}

export function sumSources(parts: Iterable<SourceTotal>): SourceTotal[] {
  const byKind = new Map(SOURCE_KINDS.map((kind) => [kind, new Map<string, SourceTotal>()]));
  for (const { kind, name, tokens, usd } of parts) {
    const names = byKind.get(kind);
    const total = names?.get(name);
    if (total) {
      total.tokens += tokens;
      total.usd += usd;
    } else names?.set(name, { kind, name, tokens, usd });
  }
  return [...byKind.values()].flatMap((names) => [...names.values()]);
}
