// Heartbeats: how often, in which hours, and whether in the chat's session.
import { NO_REWIND, type Piece } from "../../ledger/steps";
import { isActiveAt } from "../../openclaw/local-time";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { NOT_RECORDED, turnsOf } from "./turns";

const MINUTE = 60_000;
/** The interval where heartbeats are in the logs although the config that we have turns them off. */
const USUAL_MINUTES = 30;
/** Added beats are capped, so that an interval of a second can't stall a replay. */
const MOST_BEATS_FOR_ONE = 60;

const differs = ({ settings: a }: AgentSetup, { settings: b }: AgentSetup): boolean =>
  a.heartbeatMinutes !== b.heartbeatMinutes ||
  (b.heartbeatIsolated && !a.heartbeatIsolated) ||
  a.heartbeatHours?.start !== b.heartbeatHours?.start ||
  a.heartbeatHours?.end !== b.heartbeatHours?.end;

/** Where the heartbeat's own message starts. What enters before it, such as a summary, belongs to the chat. */
const ownStart = (step: RecordedStep): number =>
  Math.max(
    0,
    step.enter.findLastIndex(({ kind }) => kind === "user"),
  );

/** The times at which the new schedule beats in place of one recorded beat. `ordinal` counts the agent's beats. */
function beatTimes({ time, run }: RecordedStep, state: AgentSetup, ordinal: number): number[] {
  const recorded = run.setup.settings.heartbeatMinutes;
  const minutes = state.settings.heartbeatMinutes;
  const ratio =
    minutes === recorded ? 1 : minutes === 0 ? 0 : Math.min(MOST_BEATS_FOR_ONE, (recorded || USUAL_MINUTES) / minutes);
  const beats = Math.floor((ordinal + 1) * ratio + 1e-9) - Math.floor(ordinal * ratio + 1e-9);
  const times: number[] = [];
  for (let earlier = beats - 1; earlier >= 0; earlier--) times.push(time - earlier * minutes * MINUTE);
  return times.filter((at) => isActiveAt(state, at) || !isActiveAt(run.setup, at));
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
    const own = first.enter.slice(ownStart(first));
    for (const time of stays ? times.slice(0, -1) : times) {
      const alone = moves || first.run.setup.settings.heartbeatIsolated;
      const copy = turn.map((step) => {
        const moved = { ...step, index: NOT_RECORDED, time: step.time + time - first.time };
        return step === first ? { ...moved, rewind: alone ? -1 : NO_REWIND, enter: own } : moved;
      });
      if (alone) isolated.push(...copy);
      else {
        // An added beat can fall before the chat turns that precede the recorded one.
        const after = main.findLastIndex((earlier) => (earlier[0]?.time ?? 0) <= time);
        main.splice(after + 1, 0, copy);
      }
    }
    if (stays) keep(turn, first);
    else {
      carried = [...carried.filter(({ index }) => index <= first.rewind), ...first.enter.slice(0, ownStart(first))];
      rewind = Math.min(rewind, first.rewind);
    }
  }
  return [main.flat(), isolated];
}
