// Heartbeats at times when none ran: they were off, or outside their hours.
import { isOnePrompt } from "../../ledger/facts";
import { NO_REWIND } from "../../ledger/steps";
import { isActiveAt } from "../../openclaw/local-time";
import { memoize } from "../../openclaw/memoize";
import type { Run } from "../../openclaw/runs/frames";
import { HEARTBEAT_MESSAGE_TOKENS, hasHeartbeatTasks, SHORT_REPLY_TOKENS } from "../../openclaw/runs/hidden-calls";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { has } from "../../openclaw/versions";
import type { AgentHistory, ReplaySession } from "../agents";
import { countBelow } from "../cache";
import { beatAt, hoursDiffer, USUAL_MINUTES } from "./heartbeats";
import { chatsOf, mainKeyOf } from "./joins";
import { addedPiece, turnsOf, withOutput } from "./turns";

const MINUTE = 60_000;

const heartbeatRunOf = memoize(
  (run: Run): Run => ({ ...run, trigger: "heartbeat", model: run.setup.settings.heartbeatModel ?? run.model }),
);

/** The least that a heartbeat does: one request, with nothing to report. */
function quietBeat(chat: RecordedStep): RecordedStep[] {
  const step = { ...chat, trigger: "heartbeat" as const, opensTurn: true, rewind: NO_REWIND };
  const reply = addedPiece("assistant", step, SHORT_REPLY_TOKENS);
  return [
    {
      ...step,
      run: heartbeatRunOf(chat.run),
      call: withOutput(chat, SHORT_REPLY_TOKENS),
      measure: { ...chat.measure, dropsThinking: false },
      enter: [addedPiece("user", step, HEARTBEAT_MESSAGE_TOKENS)],
      reply: [{ ...reply, item: { ...reply.item, quiet: true } }],
    },
  ];
}

/** The agent's recorded heartbeat with the median number of requests, among those with nothing to report. */
const usualBeatOf = memoize(({ sessions }: AgentHistory): RecordedStep[] | undefined => {
  const quiet = sessions
    .flatMap(({ steps }) => turnsOf(steps))
    .filter((turn) => turn.every(({ trigger, call }) => trigger === "heartbeat" && isOnePrompt(call)))
    .filter((turn) => turn.at(-1)?.reply.at(-1)?.item.quiet);
  return quiet.sort((a, b) => a.length - b.length)[quiet.length >> 1];
});

const opensUp = ({ run }: RecordedStep, state: AgentSetup): boolean =>
  (run.setup.settings.heartbeatMinutes === 0 || hoursDiffer(run.setup, state)) && has(run.version, "keptHeartbeats");

function wasSilent({ beats }: AgentHistory, { run: { setup } }: RecordedStep, time: number): boolean {
  if (setup.settings.heartbeatMinutes > 0 && isActiveAt(setup, time)) return false;
  // The logs can be older than the config that silences them.
  const near = ((setup.settings.heartbeatMinutes || USUAL_MINUTES) * MINUTE) / 2;
  return countBelow(beats, time - near) === countBelow(beats, time + near);
}

const mainChatOf = memoize((agent: AgentHistory): ReplaySession[] => chatsOf(agent).get(mainKeyOf(agent)) ?? []);

/** Takes and returns a session's own steps, and those of its isolated heartbeats. */
export function withNewBeats(
  threads: RecordedStep[][],
  session: ReplaySession,
  agent: AgentHistory,
  state: AgentSetup,
): RecordedStep[][] {
  const [steps = [], apart = []] = threads;
  const { heartbeatMinutes, heartbeatIsolated } = state.settings;
  const [first] = steps;
  if (heartbeatMinutes === 0 || !first || !steps.some((step) => opensUp(step, state))) return threads;
  const chat = mainChatOf(agent);
  if (!chat.includes(session) || !hasHeartbeatTasks(state)) return threads;

  const interval = Math.max(1, heartbeatMinutes) * MINUTE;
  const last = steps.at(-1)?.time ?? 0;
  // They go on until the chat's next session begins, or else for as long as the logs show the gateway at work.
  const end = chat.find(({ steps: [next] }) => next && next.time > last)?.steps[0]?.time ?? agent.lastTime;
  const main: RecordedStep[] = [];
  const isolated = turnsOf(apart);
  let time = (Math.floor((first.time - agent.firstTime) / interval) + 1) * interval + agent.firstTime;
  let latest = first;
  const beatUntil = (limit: number) => {
    for (; time < limit; time += interval) {
      if (!isOnePrompt(latest.call) || !opensUp(latest, state)) continue;
      if (!isActiveAt(state, time) || !wasSilent(agent, latest, time)) continue;
      const beat = beatAt(usualBeatOf(agent) ?? quietBeat(latest), time, heartbeatIsolated);
      if (heartbeatIsolated) isolated.push(beat);
      else main.push(...beat);
    }
  };
  for (const step of steps) {
    if (step.opensTurn) beatUntil(step.time);
    main.push(step);
    if (isOnePrompt(step.call)) latest = step;
  }
  beatUntil(end);
  return [main, isolated.sort(([a], [b]) => (a?.time ?? 0) - (b?.time ?? 0)).flat()];
}
