// Tool Search keeps schemas out of the prompt, and in return a hidden tool costs a search before it is called.
import { NO_REWIND, type Piece } from "../../ledger/steps";
import type { RecordedStep } from "../../openclaw/runs/measured";
import { isDeferrable, isSearchTool } from "../../openclaw/runs/prompt-tools";
import { addedPiece, NOT_RECORDED, resultsOf, withOutput, withoutExchanges } from "./turns";

// Sizes on a stock 2026.9.6: the call, its list of matches, and what `tool_call` wraps around a result.
const SEARCH_CALL_TOKENS = 10;
const SEARCH_RESULT_TOKENS = 1900;
const WRAPPER_TOKENS = 350;

function resized(piece: Piece, change: number): Piece {
  const tokens = Math.max(piece.tokens / 10, piece.tokens + change);
  return { ...piece, tokens, chars: Math.max(Math.ceil(piece.chars / 10), piece.chars + change * 4) };
}

const isHidden = ({ kind, item }: Piece): boolean => kind === "result" && !item.deferred && isDeferrable(item.tool);

export function withoutToolSearch(steps: RecordedStep[]): RecordedStep[] {
  const isWrapped = ({ kind, item }: Piece) => kind === "result" && item.deferred;
  return withoutExchanges(steps, (step) => resultsOf(step).every(({ item }) => isSearchTool(item.tool))).map((step) =>
    step.enter.some(isWrapped)
      ? { ...step, enter: step.enter.map((piece) => (isWrapped(piece) ? resized(piece, -WRAPPER_TOKENS) : piece)) }
      : step,
  );
}

/** Each turn looks a tool up once. */
export function withToolSearch(steps: RecordedStep[]): RecordedStep[] {
  const found = new Set<string>();
  return steps.flatMap((recorded, at) => {
    if (recorded.opensTurn) found.clear();
    const step = recorded.enter.some(isHidden)
      ? {
          ...recorded,
          enter: recorded.enter.map((piece) => (isHidden(piece) ? resized(piece, WRAPPER_TOKENS) : piece)),
        }
      : recorded;
    const wanted = steps[at + 1]?.enter.filter((piece) => isHidden(piece) && !found.has(piece.item.tool)) ?? [];
    if (wanted.length === 0) return [step];
    for (const { item } of wanted) found.add(item.tool);
    const matches = addedPiece("result", step, SEARCH_RESULT_TOKENS, "tool_search");
    return [
      {
        ...step,
        call: withOutput(step, SEARCH_CALL_TOKENS),
        reply: [addedPiece("assistant", step, SEARCH_CALL_TOKENS)],
      },
      { ...step, index: NOT_RECORDED, opensTurn: false, rewind: NO_REWIND, enter: [matches] },
    ];
  });
}
