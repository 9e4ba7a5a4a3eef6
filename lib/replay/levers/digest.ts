// One daily job in place of the tool calls that heartbeat after heartbeat repeats.
import type { RecordedStep } from "../../openclaw/runs/measured";
import { callKey, resultsOf, withoutExchanges } from "./turns";

/** A call counts as routine once this many heartbeats have made it. */
const ROUTINE_REPEATS = 3;

/** The calls that an agent's heartbeats repeat. Reading a file is not one: the checklist itself is read so. */
export function routineCalls(sessions: RecordedStep[][]): Set<string> {
  const counts = new Map<string, number>();
  for (const steps of sessions) {
    let inTurn = new Set<string>();
    for (const step of steps) {
      if (step.trigger !== "heartbeat") continue;
      if (step.opensTurn) inTurn = new Set();
      for (const result of resultsOf(step)) {
        const key = callKey(result);
        if (result.item.tool === "read" || result.item.argHash === 0 || inTurn.has(key)) continue;
        inTurn.add(key);
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
  }
  return new Set([...counts].filter(([, count]) => count >= ROUTINE_REPEATS).map(([key]) => key));
}

export function withoutRoutineCalls(steps: RecordedStep[], routine: Set<string>): RecordedStep[] {
  return withoutExchanges(
    steps,
    (step) => step.trigger === "heartbeat" && resultsOf(step).every((result) => routine.has(callKey(result))),
  );
}
