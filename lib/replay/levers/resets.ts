// A new session each day, or after a time without the user.
import { dayNumber } from "../../openclaw/local-time";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { addedPiece, NOT_RECORDED, ownPieces } from "./turns";

export const resetsDiffer = ({ settings: a }: AgentSetup, { settings: b }: AgentSetup): boolean =>
  a.dailyResetHour !== b.dailyResetHour || a.idleResetMinutes !== b.idleResetMinutes;

function isDue({ settings, timeZone }: AgentSetup, since: number, time: number): boolean {
  const { dailyResetHour: hour, idleResetMinutes: idle } = settings;
  if (hour !== null && dayNumber(time, timeZone, hour) > dayNumber(since, timeZone, hour)) return true;
  return !!idle && time - since > idle * 60_000;
}

/** The recorded setup called for a reset before this message, and `state` does not. Any other was the user's own. */
export const isSparedReset = ({ run, time }: RecordedStep, lastChat: number, state: AgentSetup): boolean =>
  isDue(run.setup, lastChat, time) && !isDue(state, lastChat, time);

/** Only the user's own messages start a new session or keep one fresh. */
export function withResets(steps: RecordedStep[], state: AgentSetup): RecordedStep[] {
  if (!steps.some(({ run }) => resetsDiffer(run.setup, state))) return steps;
  let lastSeen = steps[0]?.time ?? 0;
  return steps.map((step) => {
    if (step.trigger !== "chat") return step;
    const since = lastSeen;
    lastSeen = step.time;
    if (!step.opensTurn || !resetsDiffer(step.run.setup, state)) return step;
    if (step.enter.some(({ kind }) => kind === "reset")) {
      const enter = step.enter.filter(({ kind }) => kind !== "reset");
      return isSparedReset(step, since, state) ? { ...step, index: NOT_RECORDED, enter } : step;
    }
    if (!isDue(state, since, step.time)) return step;
    return { ...step, index: NOT_RECORDED, enter: [addedPiece("reset", step, 0), ...ownPieces(step)] };
  });
}
