// The plugin's limit on repeats of a failing call. The blocked try is still paid for; that it is the last is assumed.
import type { RecordedStep } from "../../openclaw/runs/measured";
import { BLOCK_MESSAGE_SIZE } from "../../plugin/footprint";
import { callKey, resultsOf, withoutExchanges } from "./turns";

export function withRetryLimit(steps: RecordedStep[], limit: number): RecordedStep[] {
  const failures = new Map<string, number>();
  const spared = new Set<RecordedStep>();
  const limited = steps.map((step) => {
    if (step.opensTurn && failures.size > 0) failures.clear();
    if (failures.size === 0 && !step.enter.some(({ item }) => item.error)) return step;
    const tries = new Map(
      resultsOf(step).map((result) => {
        if (!result.item.error) failures.clear();
        else if (result.item.argHash !== 0) failures.set(callKey(result), (failures.get(callKey(result)) ?? 0) + 1);
        return [result, failures.get(callKey(result)) ?? 0];
      }),
    );
    const blocked = [...tries.values()].some((count) => count > limit);
    const changed = blocked
      ? {
          ...step,
          enter: step.enter.map((piece) =>
            (tries.get(piece) ?? 0) > limit ? { ...piece, ...BLOCK_MESSAGE_SIZE } : piece,
          ),
        }
      : step;
    if (blocked && [...tries.values()].every((count) => count > limit + 1)) spared.add(changed);
    return changed;
  });
  return spared.size === 0 ? limited : withoutExchanges(limited, (step) => spared.has(step));
}
