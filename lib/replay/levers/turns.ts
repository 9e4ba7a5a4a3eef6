// What the levers share: ways to reshape a session's steps without touching the recorded ones.
import { newItem } from "../../ledger/facts";
import { newPiece, type Piece, type PieceKind } from "../../ledger/steps";
import type { RecordedStep } from "../../openclaw/runs/measured";

/** The `index` of a request that did not happen as it stands, so that the bill says nothing about its cache. */
export const NOT_RECORDED = -1;

export function turnsOf(steps: RecordedStep[]): RecordedStep[][] {
  const turns: RecordedStep[][] = [];
  for (const step of steps) {
    const turn = turns[turns.length - 1];
    if (step.opensTurn || !turn) turns.push([step]);
    else turn.push(step);
  }
  return turns;
}

/** A turn's own message and what follows it. What enters before, such as a summary, belongs to the chat so far. */
export const ownPieces = ({ enter }: RecordedStep): Piece[] =>
  enter.slice(
    Math.max(
      0,
      enter.findLastIndex(({ kind }) => kind === "user"),
    ),
  );

export const resultsOf = (step: RecordedStep): Piece[] => step.enter.filter(({ kind }) => kind === "result");

export const callKey = ({ item }: Piece): string => `${item.tool} ${item.argHash}`;

/** Takes out the exchanges that `isSpared` names: a request that only called tools, and the results that it got. */
export function withoutExchanges(steps: RecordedStep[], isSpared: (answered: RecordedStep) => boolean): RecordedStep[] {
  const kept: RecordedStep[] = [];
  for (const step of steps) {
    const caller = kept[kept.length - 1];
    const onlyResults = !step.opensTurn && step.enter.every(({ item }) => item.kind === "result");
    if (isSpared(step) && onlyResults && caller) {
      kept[kept.length - 1] = { ...caller, call: withOutput(caller, step.call.usage.output), reply: step.reply };
    } else kept.push(step);
  }
  return kept;
}

/** Text that the change would add to the conversation. */
export function addedPiece(
  kind: Exclude<PieceKind, "thinking" | "image" | "injected">,
  step: RecordedStep,
  tokens: number,
  tool = "",
): Piece {
  const chars = tokens * 4;
  return newPiece(kind, { ...newItem(kind, -1, step.time, step.trigger), chars, tokens, tool }, -1, chars, tokens);
}

export const withOutput = (step: RecordedStep, output: number): RecordedStep["call"] => ({
  ...step.call,
  usage: { ...step.call.usage, output },
});
