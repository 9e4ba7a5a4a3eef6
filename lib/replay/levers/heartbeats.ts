// Heartbeats: how often, in which hours, and whether in the chat's session.
import { NO_REWIND, type Piece } from "../../ledger/steps";
import { isActiveAt } from "../../openclaw/local-time";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { asGuest, isIsolated } from "./joins";
import { NOT_RECORDED, ownPieces, turnsOf } from "./turns";

const MINUTE = 60_000;
/** The interval where heartbeats are in the logs although the config that we have turns them off. */
export const USUAL_MINUTES = 30;
/** Added beats are capped, so that an interval of a second can't stall a replay. */
const MOST_BEATS_FOR_ONE = 60;

export const hoursDiffer = (
  { settings: { heartbeatHours: a } }: AgentSetup,
  { settings: { heartbeatHours: b } }: AgentSetup,
): boolean => a?.start !== b?.start || a?.end !== b?.end || a?.timezone !== b?.timezone;

const differs = (from: AgentSetup, to: AgentSetup): boolean =>
  from.settings.heartbeatMinutes !== to.settings.heartbeatMinutes ||
  (to.settings.heartbeatIsolated && !from.settings.heartbeatIsolated) ||
  hoursDiffer(from, to);

/** A heartbeat's turn once more, at another time. One that is `alone` starts from an empty context. */
export function beatAt(turn: RecordedStep[], time: number, alone: boolean): RecordedStep[] {
  const delay = time - (turn[0]?.time ?? time);
  return turn.map((step, at) => ({
    ...asGuest(at === 0 ? { ...step, enter: ownPieces(step) } : step),
    index: NOT_RECORDED,
    time: step.time + delay,
    rewind: alone && at === 0 ? -1 : NO_REWIND,
  }));
}

/**
 * The times at which the new schedule beats in place of one recorded beat: those since the beat before it, on an even
 * grid, because the gaps decide whether the cache lasts. `ordinal` counts the agent's beats.
 */
function beatTimes({ time, run }: RecordedStep, state: AgentSetup, ordinal: number): number[] {
  const { heartbeatMinutes } = state.settings;
  const times: number[] = [];
  if (heartbeatMinutes === run.setup.settings.heartbeatMinutes) times.push(time);
  else if (heartbeatMinutes > 0) {
    const recorded = Math.round((run.setup.settings.heartbeatMinutes || USUAL_MINUTES) * MINUTE);
    const interval = Math.ceil(Math.max(heartbeatMinutes * MINUTE, recorded / MOST_BEATS_FOR_ONE));
    const end = (ordinal + 1) * recorded;
    for (let at = (Math.floor((end - recorded) / interval) + 1) * interval; at <= end; at += interval)
      times.push(time - (end - at));
  }
  return times.filter(
    (at) => isActiveAt(state, at) || (!hoursDiffer(run.setup, state) && !isActiveAt(run.setup, time)),
  );
}

/** Returns the session's own steps, and then those of its heartbeats if they move to a session of their own. */
export function rescheduleHeartbeats(
  steps: RecordedStep[],
  state: AgentSetup,
  ordinalOf: (time: number) => number,
): RecordedStep[][] {
  if (!steps.some(({ trigger, run }) => trigger === "heartbeat" && differs(run.setup, state))) return [steps];
  const main: RecordedStep[][] = [];
  const isolated: RecordedStep[] = [];
  let carried: Piece[] = [];
  let rewind = NO_REWIND;
  const keep = (turn: RecordedStep[], first: RecordedStep) => {
    const plain = carried.length === 0 && rewind === NO_REWIND;
    const enter = first.rewind === NO_REWIND ? carried : carried.filter(({ index }) => index <= first.rewind);
    main.push(
      plain
        ? turn
        : [{ ...first, rewind: Math.min(rewind, first.rewind), enter: [...enter, ...first.enter] }, ...turn.slice(1)],
    );
    carried = [];
    rewind = NO_REWIND;
  };

  for (const turn of turnsOf(steps)) {
    const [first] = turn;
    if (!first) continue;
    if (first.trigger !== "heartbeat" || first.call.status === "copy") {
      keep(turn, first);
      continue;
    }
    const moves = state.settings.heartbeatIsolated && !first.run.setup.settings.heartbeatIsolated;
    const times = beatTimes(first, state, ordinalOf(first.time));
    const stays = !moves && times.at(-1) === first.time;
    const alone = moves || (state.settings.heartbeatIsolated && isIsolated(first));
    for (const time of stays ? times.slice(0, -1) : times) {
      const copy = beatAt(turn, time, alone);
      if (alone) isolated.push(...copy);
      else {
        // An added beat can fall before the chat turns that precede the recorded one.
        const after = main.findLastIndex((earlier) => (earlier[0]?.time ?? 0) <= time);
        main.splice(after + 1, 0, copy);
      }
    }
    if (stays) keep(turn, first);
    else {
      carried = [
        ...carried.filter(({ index }) => index <= first.rewind),
        ...first.enter.slice(0, first.enter.length - ownPieces(first).length),
      ];
      rewind = Math.min(rewind, first.rewind);
    }
  }
  return [main.flat(), isolated];
}
