// Fits estimated sizes to the bill. Once the rules have said what left a prompt, the rest of its growth is the true
// size of what entered, and the estimates only divide that amount.
import { promptTokens } from "./facts";
import type { Frame } from "./frame";
import { type Projection, project } from "./project";
import type { Step } from "./steps";
import { type ContextWindow, PLACEHOLDER_CHARS, type Slot } from "./window";

/** How far from its estimate a text can really be, and what a provider and OpenClaw add around a message. */
const LEAST_SHARE = 0.5;
const MOST_SHARE = 2;
const MESSAGE_OVERHEAD = 45;
/** Between turns the fixed prompt moves by up to this share, as memory files and runtime details change. */
const FIXED_DRIFT = 0.25;
/** A larger `input` beside cache writes is history that missed the cache, not the runtime context message. */
const LARGEST_TAIL = 3000;
/** The base prompt and tools of a small setup, for replies that came with no usage at all. */
const ASSUMED_BASE_TOKENS = 8000;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const isPlausibleFactor = (factor: number): boolean => factor > 0.75 && factor < 1.5;

interface Lane {
  fixed: number;
  /** `fixed` when first seen, and the size that the files gave for it last time. */
  reference: number;
  expected: number;
}

/** The slots that enter with this request and are big enough to tell from a placeholder. */
function newSlots(window: ContextWindow): Slot[] {
  const found: Slot[] = [];
  for (let at = window.firstUnsent; at < window.slots.length; at++) {
    const slot = window.slots[at];
    if (!slot || slot.sent >= 0 || slot.piece.index < 0 || slot.tokens === 0) continue;
    const { kind, item, chars } = slot.piece;
    const isBilledOutput = item.kind === "assistant" && kind !== "image";
    if (!isBilledOutput && (slot.chars === chars || slot.chars > PLACEHOLDER_CHARS)) found.push(slot);
  }
  return found;
}

/** Shares `surplus` among the slots as far as that is plausible. */
function absorb(window: ContextWindow, slots: Slot[], surplus: number): void {
  let estimate = 0;
  for (const slot of slots) estimate += slot.tokens;
  if (estimate === 0) return;
  const most = estimate * MOST_SHARE + MESSAGE_OVERHEAD * slots.length;
  const ratio = clamp(estimate + surplus, estimate * LEAST_SHARE, most) / estimate;
  for (const slot of slots) {
    slot.piece.tokens *= ratio;
    window.resize(slot, slot.chars);
  }
}

class Anchor<S extends Step> {
  private readonly lanes = new Map<string, Lane>();
  /** Billed tokens per token of history, by tokenizer. History is kept in the first tokenizer's tokens. */
  private readonly units = new Map<string, number>();
  private firstFactor = 1;
  /** What the bill holds beyond the fixed prompt and the history; negative if it holds less. */
  private gap = 0;

  forgetGap(): void {
    this.gap = 0;
  }

  fit(step: Step, frame: Frame, projection: Projection<S>): void {
    const { window } = projection;
    const { usage, status } = step.call;
    const { measure } = step;
    const prompt = promptTokens(usage);
    if (status === "summed" || prompt === 0) {
      const assumed = frame.prompt.tokens + (frame.prompt.complete ? 0 : ASSUMED_BASE_TOKENS);
      measure.fixed = this.lanes.get(step.trigger)?.fixed ?? assumed;
      measure.history = window.tokens;
      return;
    }
    const tailIsInput = frame.cache.kind === "explicit" && usage.input < prompt && usage.input <= LARGEST_TAIL;
    measure.tail = frame.tailTokens > 0 && tailIsInput ? usage.input : Math.min(frame.tailTokens, prompt);
    const billed = prompt - measure.tail;
    const known = this.lanes.get(step.trigger);
    const unit = this.unitOf(frame, known && billed / (known.fixed + window.tokens + this.gap));
    const total = billed / unit;
    if (step.rewind < 0) this.forgetGap();

    const lane = known ?? this.openLane(step, frame, window, total);
    if (known) this.followLane(known, step, frame, projection, total);
    const fixed = Math.min(lane.fixed, total);
    this.gap = total - lane.fixed - window.tokens;
    const history = Math.min(window.tokens, total - fixed);
    measure.fixed = fixed * unit;
    measure.history = window.tokens;
    measure.scale = window.tokens > 0 ? (unit * history) / window.tokens : unit;
    measure.unexplained = (total - fixed - history) * unit;
  }

  private unitOf({ family }: Frame, measured: number | undefined): number {
    let unit = this.units.get(family.name);
    if (unit === undefined) {
      if (this.units.size === 0) this.firstFactor = family.factor;
      unit = measured !== undefined && isPlausibleFactor(measured) ? measured : family.factor / this.firstFactor;
      this.units.set(family.name, unit);
    }
    return unit;
  }

  /** The first request of its kind, less its messages, sizes its fixed prompt. */
  private openLane(step: Step, { prompt }: Frame, window: ContextWindow, total: number): Lane {
    const slots = newSlots(window);
    const estimate = slots.reduce((sum, slot) => sum + slot.tokens, 0);
    const factor = (total - this.gap - window.tokens + estimate) / (prompt.tokens + estimate);
    if (prompt.complete && this.lanes.size === 0 && isPlausibleFactor(factor))
      absorb(window, slots, estimate * (factor - 1));
    const least = Math.min(total / 2, prompt.complete ? prompt.tokens / 2 : total / 20);
    const room = total - this.gap - window.tokens - least;
    if (room < 0) absorb(window, slots, room);
    const fixed = Math.max(least, total - this.gap - window.tokens);
    const lane = { fixed, reference: fixed, expected: prompt.tokens };
    this.lanes.set(step.trigger, lane);
    return lane;
  }

  private followLane(lane: Lane, step: Step, { prompt }: Frame, projection: Projection<S>, total: number): void {
    const { window } = projection;
    const surplus = () => total - lane.fixed - window.tokens - this.gap;
    if (prompt.tokens !== lane.expected) {
      // The files changed. The bill says whether this session has picked that up.
      const change = (prompt.tokens - lane.expected) * this.firstFactor;
      if (Math.abs(surplus() - change) < Math.abs(surplus())) {
        lane.fixed = Math.max(0, lane.fixed + change);
        lane.reference = lane.fixed;
      }
      lane.expected = prompt.tokens;
    }
    const slots = newSlots(window);
    if (surplus() < 0) {
      const thinking = projection.thinkingTokens();
      const noise = slots.reduce((sum, slot) => sum + slot.tokens, 0) / 10;
      if (thinking > noise && -surplus() > Math.max(thinking / 2, noise)) {
        step.measure.dropsThinking = true;
        projection.dropThinking();
      }
    }
    // A gap that closes, as when injected text leaves again, says nothing about what entered.
    if (Math.abs(surplus() + this.gap) < Math.abs(surplus()) / 4) this.forgetGap();
    absorb(window, slots, surplus());
    if (!step.opensTurn) return;
    const drifted = lane.fixed + surplus();
    if (Math.abs(drifted - lane.reference) <= lane.reference * FIXED_DRIFT) lane.fixed = drifted;
  }
}

/** Sets the size of every piece and the measure of every step. */
export function anchor<S extends Step>(steps: S[], frameOf: (step: S) => Frame): void {
  const state = new Anchor<S>();
  project<S>(steps, frameOf, {
    compacted: () => state.forgetGap(),
    adjust(step, frame, projection) {
      if (step.enter.some((piece) => piece.kind === "reset")) state.forgetGap();
      state.fit(step, frame, projection);
    },
  });
}
