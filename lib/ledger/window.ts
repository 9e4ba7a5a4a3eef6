// The history that the next request will carry, with running totals so that a request costs no pass over it.
import { PIECE_KINDS, type Piece } from "./steps";

/** Text this short that stands for something longer is a placeholder, whatever the original was made of. */
export const PLACEHOLDER_CHARS = 100;

export interface Slot {
  piece: Piece;
  position: number;
  /** Rises along the window; an item's index, where it has one. */
  order: number;
  turn: number;
  chars: number;
  /** `chars` after the cuts that last; a cut for one request or turn goes back to this. */
  lastingChars: number;
  tokens: number;
  /** Tokens in the last request, or -1 if it has not been sent. */
  sent: number;
  /** Tokens before it in the last request. */
  offset: number;
  /** The request from which it has been sent at this size. */
  since: number;
}

/** Called when a span ends: `slot.piece` was sent at `slot.sent` tokens in requests `slot.since` up to `end`. */
export type SpanListener = (slot: Slot, end: number) => void;

function tokensAt(piece: Piece, chars: number): number {
  if (chars >= piece.chars) return piece.tokens;
  return chars <= PLACEHOLDER_CHARS ? chars / 4 : (piece.tokens * chars) / piece.chars;
}

export class ContextWindow {
  slots: Slot[] = [];
  tokens = 0;
  /** In the order of `PIECE_KINDS`. */
  readonly tokensByKind = new Float64Array(PIECE_KINDS.length);
  chars = 0;
  wideChars = 0;
  resultChars = 0;
  resultImageChars = 0;
  /** `details` of the results that are still whole. */
  detailChars = 0;
  turn = 0;
  /** Requests committed so far. */
  requests = 0;
  /** Tokens at the front that the last committed request had in common with the one before. */
  kept = 0;
  /** The position of the first slot that has not been sent. */
  firstUnsent = 0;
  private sentTokens = 0;
  private firstChanged = 0;
  private removedFrom = Number.POSITIVE_INFINITY;

  constructor(private readonly onSpan?: SpanListener) {}

  push(piece: Piece): Slot {
    const position = this.slots.length;
    const order = Math.max(piece.index, position > 0 ? (this.slots[position - 1]?.order ?? -1) : -1);
    const { chars, tokens } = piece;
    const slot = {
      piece,
      position,
      order,
      turn: this.turn,
      chars,
      lastingChars: chars,
      tokens,
      sent: -1,
      offset: 0,
      since: 0,
    };
    this.slots.push(slot);
    this.count(slot, 1);
    return slot;
  }

  /** Also call this after changing the piece's own size. */
  resize(slot: Slot, chars: number): void {
    if (!this.holds(slot)) return;
    this.count(slot, -1);
    slot.chars = chars;
    slot.tokens = tokensAt(slot.piece, chars);
    this.count(slot, 1);
    if (slot.position < this.firstChanged) this.firstChanged = slot.position;
  }

  /** A cut that lasts. */
  cut(slot: Slot, limit: number): void {
    const chars = Math.floor(limit);
    slot.lastingChars = Math.min(slot.lastingChars, chars);
    if (chars < slot.chars) this.resize(slot, chars);
  }

  /** Takes a piece out but leaves its slot, so that positions hold. */
  blank(slot: Slot): void {
    if (!this.holds(slot)) return;
    this.count(slot, -1);
    slot.chars = slot.lastingChars = slot.tokens = 0;
    if (slot.position < this.firstChanged) this.firstChanged = slot.position;
  }

  holds(slot: Slot): boolean {
    return slot.position < this.slots.length && this.slots[slot.position] === slot;
  }

  /** Removes the slots from `position` on. */
  truncate(position: number): void {
    while (this.slots.length > position) {
      const slot = this.slots.pop();
      if (slot) this.remove(slot);
    }
    this.firstUnsent = Math.min(this.firstUnsent, position);
    this.firstChanged = Math.min(this.firstChanged, position);
    if (position === 0) this.tokens = 0;
  }

  /** Removes the slots before `position`, and puts `summary` in their place. */
  dropFront(position: number, summary?: Piece): void {
    for (const slot of this.slots.splice(0, position)) this.remove(slot);
    if (summary) {
      const slot = this.push(summary);
      this.slots.pop();
      slot.order = -1;
      slot.turn = this.slots[0]?.turn ?? this.turn;
      this.slots.unshift(slot);
    }
    for (const [at, slot] of this.slots.entries()) slot.position = at;
    this.firstUnsent = this.firstChanged = this.removedFrom = 0;
  }

  /** Fixes the window as the content of the next request. */
  commit(): void {
    const { slots } = this;
    const before = this.firstChanged > 0 ? slots[this.firstChanged - 1] : undefined;
    let offset = before ? before.offset + before.sent : 0;
    let kept = Math.min(this.sentTokens, this.removedFrom);
    for (let at = this.firstChanged; at < slots.length; at++) {
      const slot = slots[at];
      if (!slot) break;
      if (slot.sent !== slot.tokens) {
        if (slot.sent >= 0) {
          kept = Math.min(kept, slot.offset);
          this.onSpan?.(slot, this.requests);
        }
        slot.sent = slot.tokens;
        slot.since = this.requests;
      }
      slot.offset = offset;
      offset += slot.tokens;
    }
    this.kept = kept;
    this.tokens = this.sentTokens = offset;
    this.firstUnsent = this.firstChanged = slots.length;
    this.removedFrom = Number.POSITIVE_INFINITY;
    this.requests++;
  }

  private remove(slot: Slot): void {
    this.count(slot, -1);
    if (slot.sent < 0) return;
    this.removedFrom = Math.min(this.removedFrom, slot.offset);
    this.onSpan?.(slot, this.requests);
  }

  private count(slot: Slot, sign: number): void {
    const { kind, kindIndex, item, chars: whole } = slot.piece;
    const chars = sign * slot.chars;
    this.tokens += sign * slot.tokens;
    this.tokensByKind[kindIndex] = (this.tokensByKind[kindIndex] ?? 0) + sign * slot.tokens;
    this.chars += chars;
    if (kind === "image") {
      if (item.kind === "result") this.resultImageChars += chars;
      return;
    }
    if (item.wideChars > 0 && item.chars > 0) this.wideChars += (chars * item.wideChars) / item.chars;
    if (kind !== "result") return;
    this.resultChars += chars;
    if (slot.chars === whole) this.detailChars += sign * item.detailChars;
  }
}
