// A new session each day, or after a time without the user.
import { dayNumber } from "../../openclaw/local-time";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { addedPiece, NOT_RECORDED } from "./turns";

/** Only the user's own messages start a new session or keep one fresh. */
export function withResets(steps: RecordedStep[], { settings, timeZone }: AgentSetup): RecordedStep[] {
  const { dailyResetHour: hour, idleResetMinutes: idle } = settings;
  const isNew = ({ run }: RecordedStep) =>
    (hour !== null && hour !== run.setup.settings.dailyResetHour) ||
    (idle !== null && idle !== run.setup.settings.idleResetMinutes);
  if ((hour === null && idle === null) || !steps.some(isNew)) return steps;
  let lastSeen = steps[0]?.time ?? 0;
  return steps.map((step) => {
    if (step.trigger !== "chat") return step;
    const since = lastSeen;
    lastSeen = step.time;
    if (!step.opensTurn || !isNew(step)) return step;
    const newDay = hour !== null && dayNumber(step.time, timeZone, hour) > dayNumber(since, timeZone, hour);
    if (!newDay && !(idle && step.time - since > idle * 60_000)) return step;
    const message = step.enter.slice(
      Math.max(
        0,
        step.enter.findLastIndex(({ kind }) => kind === "user"),
      ),
    );
    return { ...step, index: NOT_RECORDED, enter: [addedPiece("reset", step, 0), ...message] };
  });
}
