// An agent's heartbeats, with those that the oldest releases erase from the transcript.
import { promptTokens } from "../ledger/facts";
import { memoize } from "../openclaw/memoize";
import { type AgentHistory, agentsOf, type ReplaySession } from "../replay/agents";
import type { History } from "../replay/outcome";
import { type Case, caseOf } from "./evidence";
import { explanationOf, historyTokens, historyUsd, turnsIn } from "./survey";

interface Beat extends Case {
  /** It had nothing to say. */
  quiet: boolean;
  historyTokens: number;
  historyUsd: number;
}

/** Fewer than this show no habit. */
export const LEAST_BEATS = 3;

function erasedBeats(history: History, session: ReplaySession): Beat[] {
  const fixed = session.steps[0]?.measure.fixed ?? 0;
  const beats = new Map<number, Beat>();
  for (const { reason, time, usage, usd: own } of explanationOf(history, session).estimated) {
    if (reason !== "erased-heartbeat") continue;
    const usd = own + (beats.get(time)?.usd ?? 0);
    const prompt = promptTokens(usage);
    const carried = Math.max(0, prompt - fixed);
    const share = prompt > 0 ? carried / prompt : 0;
    beats.set(time, {
      session,
      request: null,
      time,
      usd,
      quiet: true,
      historyTokens: carried,
      historyUsd: usd * share,
    });
  }
  return [...beats.values()];
}

/** Only agents whose heartbeats are still on. */
export const beatsIn = memoize((history: History): { agent: AgentHistory; beats: Beat[] }[] =>
  agentsOf(history)
    .filter(({ current }) => current.settings.heartbeatMinutes > 0)
    .map((agent) => {
      const recorded = turnsIn(history)
        .filter((turn) => turn.agent === agent && turn.first.trigger === "heartbeat")
        .map((turn) => ({
          ...caseOf(turn),
          quiet: turn.steps.at(-1)?.reply.at(-1)?.item.quiet === true,
          historyTokens: historyTokens(turn.first),
          historyUsd: historyUsd(history, turn),
        }));
      return { agent, beats: [...recorded, ...agent.sessions.flatMap((session) => erasedBeats(history, session))] };
    })
    .filter(({ beats }) => beats.length >= LEAST_BEATS),
);
