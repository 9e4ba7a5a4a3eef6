// The projection: which items each request carried, and at what size. Attribution runs it under the recorded setup
// and simulation under another, so OpenClaw's rules for history are written here alone.
import type { Frame, HistoryRules } from "./frame";
import { ResultCutter } from "./result-cutter";
import { NO_REWIND, type Piece, type Step } from "./steps";
import { ContextWindow, type Slot, type SpanListener } from "./window";

export interface Observer<S extends Step> {
  /** Whether a recorded compaction takes place; it does unless this says no. */
  compacts?(step: S, frame: Frame, context: Projection<S>): boolean;
  /** Told of each compaction, with the slots that it summarises. */
  compacted?(step: S, frame: Frame, summary: Piece, summarised: Slot[]): void;
  /** The last chance to change the window before the request is sent. */
  adjust?(step: S, frame: Frame, context: Projection<S>): void;
  request?(step: S, frame: Frame, window: ContextWindow): void;
  span?: SpanListener;
}

export class Projection<S extends Step = Step> {
  readonly window: ContextWindow;
  private readonly cutter: ResultCutter;
  private images: Slot[] = [];
  private turnOnly: Slot[] = [];
  private thinking: Slot[] = [];
  private lastTime = Number.NaN;

  constructor(private readonly observer: Observer<S>) {
    this.window = new ContextWindow(observer.span);
    this.cutter = new ResultCutter(this.window);
  }

  play(step: S, frame: Frame): void {
    const { window, observer } = this;
    if (step.rewind !== NO_REWIND) this.rewind(step.rewind);
    if (step.opensTurn) this.openTurn(frame.rules);
    for (const piece of step.enter) this.enter(piece, step, frame);
    if (step.opensTurn) {
      for (const piece of frame.turnPieces) {
        const slot = window.push(piece);
        // The router's offer leaves only with text that OpenClaw drops anyway. By itself it stays, to keep the cache.
        if (frame.turnPieces[0]?.kind === "user") this.turnOnly.push(slot);
      }
      this.dropOldImages(frame.rules);
      this.dropOldTurns(frame.rules);
    }
    if (step.measure.dropsThinking) this.dropThinking();
    this.cutter.apply(frame.rules, step.opensTurn, step.time - this.lastTime, step.measure.fixed);
    observer.adjust?.(step, frame, this);
    window.commit();
    observer.request?.(step, frame, window);
    for (const piece of step.reply) this.enter(piece, step, frame);
    this.lastTime = step.time;
  }

  /** Puts a summary in place of the slots before `position`. */
  compact(step: S, frame: Frame, summary: Piece, position: number): void {
    this.cutter.restart();
    this.observer.compacted?.(step, frame, summary, this.window.slots.slice(0, position));
    this.window.dropFront(position, summary);
  }

  thinkingTokens(): number {
    return this.thinking.reduce((sum, slot) => sum + (this.window.holds(slot) ? slot.tokens : 0), 0);
  }

  dropThinking(): void {
    for (const slot of this.thinking) this.window.blank(slot);
    this.thinking = [];
  }

  private enter(piece: Piece, step: S, frame: Frame): void {
    const { window } = this;
    if (piece.kind === "reset") this.rewind(-1);
    else if (piece.kind === "summary" && piece.item.keptFrom >= 0) {
      if (this.observer.compacts?.(step, frame, this) === false) return;
      const kept = window.slots.findIndex((slot) => slot.order >= piece.item.keptFrom);
      this.compact(step, frame, piece, kept < 0 ? window.slots.length : kept);
    } else {
      const slot = window.push(piece);
      if (piece.kind === "result") this.cutter.admit(slot, frame.rules);
      else if (piece.kind === "thinking") this.thinking.push(slot);
      else if (piece.kind === "image") {
        const cap = frame.rules.imageTokens * piece.item.images;
        if (piece.tokens > cap) window.cut(slot, (piece.chars * cap) / piece.tokens);
        this.images.push(slot);
      }
    }
  }

  private rewind(order: number): void {
    const { window } = this;
    this.cutter.restart();
    window.truncate(order < 0 ? 0 : window.slots.findLastIndex((slot) => slot.order <= order) + 1);
    window.turn = window.slots.at(-1)?.turn ?? 0;
    this.thinking = this.thinking.filter((slot) => window.holds(slot));
  }

  private openTurn(rules: HistoryRules): void {
    const { window } = this;
    const last = window.slots.at(-1)?.piece;
    if (
      rules.dropsQuietHeartbeats &&
      last?.kind === "assistant" &&
      last.item.quiet &&
      last.item.trigger === "heartbeat"
    ) {
      const before = window.slots.findLastIndex((slot) => slot.turn < window.turn || slot.piece.kind === "summary");
      window.truncate(before + 1);
    } else window.turn++;
    if (this.turnOnly.length === 0) return;
    for (const slot of this.turnOnly) window.blank(slot);
    this.turnOnly = [];
  }

  private dropOldImages(rules: HistoryRules): void {
    const { window } = this;
    if (this.images.length === 0) return;
    this.images = this.images.filter((slot) => {
      const turns = slot.piece.item.kind === "result" ? rules.resultImageTurns : rules.userImageTurns;
      if (window.turn - slot.turn > turns) window.blank(slot);
      return slot.lastingChars > 0 && window.holds(slot);
    });
  }

  private dropOldTurns({ keepTurns, maxTurns }: HistoryRules): void {
    const { window } = this;
    if (window.turn - (window.slots[0]?.turn ?? window.turn) < maxTurns) return;
    this.cutter.restart();
    window.dropFront(window.slots.findIndex((slot) => slot.turn > window.turn - Math.max(1, keepTurns)));
  }
}

export function project<S extends Step>(steps: S[], frameOf: (step: S) => Frame, observer: Observer<S>): void {
  const projection = new Projection(observer);
  for (const step of steps) projection.play(step, frameOf(step));
  // Emptying the window ends the spans that are still open.
  if (observer.span) projection.window.truncate(0);
}
