// Compaction follows the size of the context, so a change that moves the size moves the compactions too.
import { promptTokens } from "../../ledger/facts";
import type { Frame } from "../../ledger/frame";
import type { Projection } from "../../ledger/project";
import { AUTOMATIC_COMPACTION_SHARE } from "../../openclaw/runs/hidden-calls";
import type { RecordedStep } from "../../openclaw/runs/measured";
import { addedPiece } from "./turns";

const SUMMARY_TOKENS = 1200;
/** A recorded compaction stays where it was until the context before it is this much emptier. */
const STILL_DUE_SHARE = 0.85;

const recordedFullness = ({ call, frame }: RecordedStep): number => promptTokens(call.usage) / frame.compactAt;

/** `last` is the request before the compaction, and `fullness` its simulated prompt over the threshold. */
export function isStillDue(last: RecordedStep, fullness: number): boolean {
  const recorded = recordedFullness(last);
  return recorded < AUTOMATIC_COMPACTION_SHARE || fullness >= Math.min(1, recorded * STILL_DUE_SHARE);
}

/** A prompt that really went past the threshold shows that the threshold was higher than we think. */
export const isOverfull = (step: RecordedStep, { compactAt }: Frame, prompt: number): boolean =>
  prompt > compactAt && prompt > compactAt * recordedFullness(step) + 1;

export function compact(step: RecordedStep, frame: Frame, context: Projection<RecordedStep>, keepTokens: number): void {
  const { slots, tokens } = context.window;
  let kept = 0;
  let position = slots.length;
  // A result is never parted from its call.
  while (position > 0 && (kept < keepTokens || slots[position]?.piece.item.kind === "result"))
    kept += slots[--position]?.tokens ?? 0;
  if (tokens - kept > 4 * SUMMARY_TOKENS)
    context.compact(step, frame, addedPiece("summary", step, SUMMARY_TOKENS), position);
}
