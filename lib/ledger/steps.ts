// Flattens a conversation's tree into steps: what enters the context, the request, and its reply.
import type { Call, Conversation, Item, Trigger } from "./facts";

/** OpenClaw counts an image as this many characters when it measures a context. */
export const IMAGE_CHARS = 8000;
export const NO_REWIND = Number.POSITIVE_INFINITY;

/** `injected` is text that the skill router adds to a turn. */
export const PIECE_KINDS = [
  "user",
  "assistant",
  "thinking",
  "result",
  "image",
  "summary",
  "reset",
  "injected",
] as const;
export type PieceKind = (typeof PIECE_KINDS)[number];

/** A part of an item that can be cut or dropped by itself. */
export interface Piece {
  kind: PieceKind;
  kindIndex: number;
  item: Item;
  /** The item's index, or -1 for text that is in no transcript. */
  index: number;
  chars: number;
  /** Its size when sent whole: an estimate, until `anchor` has fitted it to the bill. */
  tokens: number;
}

/** What `anchor` learns about a request from its bill. `fixed + history × scale + unexplained + tail` is its prompt. */
export interface Measure {
  fixed: number;
  history: number;
  /** Billed tokens for each token of history. It departs from 1 on another tokenizer, or after a cut we don't model. */
  scale: number;
  unexplained: number;
  /** Runtime context, sent after the last cache breakpoint. */
  tail: number;
  /** The provider stopped counting the thinking of earlier turns here. */
  dropsThinking: boolean;
}

export interface Step {
  call: Call;
  /** The call's index in the conversation. */
  index: number;
  time: number;
  trigger: Trigger;
  opensTurn: boolean;
  /** Items after this index leave the context first, because the conversation branched. */
  rewind: number;
  enter: Piece[];
  reply: Piece[];
  measure: Measure;
}

const KIND_INDEX = new Map(PIECE_KINDS.map((kind, index) => [kind, index]));

export function newPiece(kind: PieceKind, item: Item, index: number, chars: number, tokens: number): Piece {
  return { kind, kindIndex: KIND_INDEX.get(kind) ?? 0, item, index, chars, tokens };
}

function addPieces(pieces: Piece[], item: Item, index: number): void {
  if (item.thinkingTokens > 0) pieces.push(newPiece("thinking", item, index, item.thinkingChars, item.thinkingTokens));
  pieces.push(newPiece(item.kind === "notice" ? "assistant" : item.kind, item, index, item.chars, item.tokens));
  if (item.images > 0) pieces.push(newPiece("image", item, index, item.images * IMAGE_CHARS, item.imageTokens));
}

/** A reply's size is its billed output. What the visible text can't account for was reasoning. */
function replyPieces(item: Item, call: Call): Piece[] {
  const estimate = item.tokens + item.thinkingTokens;
  const output = call.status === "summed" || call.usage.output === 0 ? estimate : call.usage.output;
  const hidesReasoning = output > estimate * 1.5 + 60;
  const text = hidesReasoning ? item.tokens * 1.1 + 10 : estimate > 0 ? (output * item.tokens) / estimate : output;
  const reply = newPiece("assistant", item, call.item, item.chars, text);
  if (!hidesReasoning && item.thinkingTokens === 0) return [reply];
  return [newPiece("thinking", item, call.item, item.thinkingChars, output - text), reply];
}

export function toSteps({ items, calls }: Conversation): Step[] {
  const steps: Step[] = [];
  const path: number[] = [];
  const onPath = new Uint8Array(items.length);
  let lastCut = -1;
  for (const [index, call] of calls.entries()) {
    const reply = items[call.item];
    if (!reply) continue;
    const entering: number[] = [];
    let joint = reply.parent;
    for (; joint >= 0 && !onPath[joint]; joint = items[joint]?.parent ?? -1) entering.push(joint);
    let rewind = joint === (path.at(-1) ?? -1) ? NO_REWIND : joint;
    // A branch from before a compaction brings back what the compaction removed, so it is entered afresh.
    if (joint < lastCut) {
      for (; joint >= 0; joint = items[joint]?.parent ?? -1) entering.push(joint);
      rewind = lastCut = -1;
    }
    while ((path.at(-1) ?? -1) > joint) onPath[path.pop() ?? 0] = 0;

    const enter: Piece[] = [];
    for (const at of entering.reverse()) {
      const item = items[at];
      if (!item) continue;
      if (item.kind === "reset" || item.keptFrom >= 0) lastCut = at;
      addPieces(enter, item, at);
      path.push(at);
      onPath[at] = 1;
    }
    path.push(call.item);
    onPath[call.item] = 1;
    steps.push({
      call,
      index,
      time: call.time,
      trigger: call.trigger,
      opensTurn: steps.length === 0 || enter.at(-1)?.item.kind !== "result",
      rewind,
      // A copy is sized exactly, where an array that was pushed to has room to spare.
      enter: enter.slice(),
      reply: replyPieces(reply, call),
      measure: { fixed: 0, history: 0, scale: 1, unexplained: 0, tail: 0, dropsThinking: false },
    });
  }
  return steps;
}
