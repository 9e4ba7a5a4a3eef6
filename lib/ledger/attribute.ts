// Divides each request's bill among its sources. Money follows position: the front of a prompt is read from the cache,
// and the rest is written to it or paid as fresh input. Prefix sums over requests keep the work linear.
import type { Account, Accounts } from "./accounts";
import { SOURCE_KINDS, SOURCE_NAMES, type SourceKind } from "./explanation";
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

const HISTORY_KINDS = PIECE_KINDS.map((kind) => SOURCE_KINDS.indexOf(KIND_OF[kind]));

/** A base prompt this many times its reported size holds something that the report did not see. */
const MOST_STRETCH = 2;
const LEAST_STRETCH = 0.4;
const ROUNDING = 1e-6;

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

/** Tokens and dollars of each request by kind, laid out as in `Explanation`. */
export interface KindRows {
  tokens: Float64Array;
  usd: Float64Array;
}

/** Follows one projection. Several can charge the same accounts. */
export class Attribution {
  /** Running sums over the requests so far, for one token of history that rode in them all. */
  private readonly sumTokens = [0];
  private readonly sumUsd = [0];
  private readonly sumCarried = [0];
  private row = 0;

  constructor(
    private readonly accounts: Accounts,
    private readonly rows?: KindRows,
  ) {}

  /** Call once for every request of the projection, with null for one that is not counted. */
  request(charge: Charge | null, window: ContextWindow, row = 0): void {
    let scale = 0;
    let rate = 0;
    this.row = row * SOURCE_KINDS.length;
    if (charge) {
      const { usage, rates, frame, tail } = charge;
      this.add(this.accounts.named("output", frame.model), usage.output, usage.output * rates.output);
      if (!charge.summed) {
        scale = charge.scale;
        const end = charge.fixed + window.tokens * scale;
        const tailStart = end + charge.unexplained;
        const offerStart =
          tailStart + (frame.offerTokens > 0 ? Math.min(tail, frame.tailTokens - frame.offerTokens) : tail);
        this.chargeFixed(charge, frame.prompt);
        rate = this.chargeHistory(charge, window);
        this.chargeRange("unattributed", SOURCE_NAMES.unexplained, charge, end, tailStart);
        this.chargeRange("system", SOURCE_NAMES.runtimeContext, charge, tailStart, offerStart);
        this.chargeRange("skill", SOURCE_NAMES.skillRouter, charge, offerStart, tailStart + tail);
      } else this.chargeRange("unattributed", SOURCE_NAMES.summedUsage, charge, 0, promptTokens(usage));
    }
    const last = this.sumTokens.length - 1;
    this.sumTokens.push((this.sumTokens[last] ?? 0) + scale);
    this.sumUsd.push((this.sumUsd[last] ?? 0) + scale * rate);
    this.sumCarried.push((this.sumCarried[last] ?? 0) + (charge && !charge.summed ? 1 : 0));
  }

  span({ piece, sent, since }: Slot, end: number): void {
    const carried = (this.sumCarried[end] ?? 0) - (this.sumCarried[since] ?? 0);
    if (carried === 0 || sent === 0) return;
    const account = this.accountOf(piece);
    account.tokens += sent * ((this.sumTokens[end] ?? 0) - (this.sumTokens[since] ?? 0));
    account.usd += sent * ((this.sumUsd[end] ?? 0) - (this.sumUsd[since] ?? 0));
    account.carried += carried;
    if (sent > account.size) account.size = sent;
    if (sent < piece.tokens) account.cut = true;
  }

  private accountOf(piece: Piece): Account {
    return this.accounts.ofPiece(piece, HISTORY_KINDS[piece.kindIndex] ?? 0, nameOf(piece));
  }

  private addToRow(kindIndex: number, tokens: number, usd: number): void {
    if (!this.rows) return;
    const at = this.row + kindIndex;
    this.rows.tokens[at] = (this.rows.tokens[at] ?? 0) + tokens;
    this.rows.usd[at] = (this.rows.usd[at] ?? 0) + usd;
  }

  private add(account: Account, tokens: number, usd: number): void {
    account.tokens += tokens;
    account.usd += usd;
    account.carried++;
    if (tokens > account.size) account.size = tokens;
    this.addToRow(account.kindIndex, tokens, usd);
  }

  private chargeRange(kind: SourceKind, name: string, charge: Charge, from: number, to: number): void {
    if (to - from > ROUNDING) this.add(this.accounts.named(kind, name), to - from, costBetween(charge, from, to));
  }

  private chargeFixed(charge: Charge, prompt: FixedPrompt): void {
    const accounts = this.accounts.ofSegments(prompt);
    const expected = prompt.segments[prompt.elastic]?.tokens ?? 0;
    const firm = prompt.tokens - expected;
    const factor = Math.min(charge.factor, charge.fixed / Math.max(1, firm + expected * LEAST_STRETCH));
    const most = prompt.complete ? expected * factor * MOST_STRETCH + 2000 : Number.POSITIVE_INFINITY;
    const elastic = Math.min(most, Math.max(0, charge.fixed - firm * factor));
    let position = 0;
    let cost = 0;
    for (let at = 0; at < accounts.length; at++) {
      const tokens = at === prompt.elastic ? elastic : (prompt.segments[at]?.tokens ?? 0) * factor;
      const before = cost;
      position += tokens;
      cost = costUpTo(charge, position);
      const account = accounts[at];
      if (account) this.add(account, tokens, cost - before);
    }
    this.chargeRange("unattributed", SOURCE_NAMES.unexplained, charge, position, charge.fixed);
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
    let from = writeEnd;
    let to = Number.POSITIVE_INFINITY;
    let rate = rates.input;
    if (middle < writeEnd) {
      const isRead = middle < usage.cacheRead;
      const isLong = middle < longEnd;
      from = isRead ? 0 : isLong ? usage.cacheRead : longEnd;
      to = isRead ? usage.cacheRead : isLong ? longEnd : writeEnd;
      rate = isRead ? rates.cacheRead : isLong ? rates.cacheWrite1h : rates.cacheWrite;
    }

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
    for (let at = 0; this.rows && at < HISTORY_KINDS.length; at++) {
      const tokens = (window.tokensByKind[at] ?? 0) * scale;
      if (tokens > ROUNDING) this.addToRow(HISTORY_KINDS[at] ?? 0, tokens, tokens * rate);
    }
    return rate;
  }

  private correct(charge: Charge, slot: Slot, rate: number): void {
    if (slot.sent === 0) return;
    const start = charge.fixed + slot.offset * charge.scale;
    const tokens = slot.sent * charge.scale;
    const usd = costBetween(charge, start, start + tokens) - tokens * rate;
    const account = this.accountOf(slot.piece);
    account.usd += usd;
    this.addToRow(account.kindIndex, 0, usd);
  }
}
