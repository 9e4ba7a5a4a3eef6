// Sessions that ran apart and would now be one: a chat that is no longer reset, and heartbeats that return to it.
import { NO_REWIND, type Piece } from "../../ledger/steps";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import type { AgentHistory, ReplaySession } from "../agents";
import { countBelow } from "../cache";
import { isSparedReset, resetsDiffer } from "./resets";
import { turnsOf } from "./turns";

const ISOLATED_KEY = /:heartbeat$/;

export const mainKeyOf = ({ current }: AgentHistory): string => `agent:${current.agent}:main`;

export const isIsolated = ({ run }: RecordedStep): boolean => ISOLATED_KEY.test(run.record.key);

const startOf = ({ steps }: ReplaySession): number => steps[0]?.time ?? 0;

/** The sessions that each chat has had, oldest first. One that was reset may have lost its key. */
export function chatsOf(agent: AgentHistory): Map<string, ReplaySession[]> {
  const chats = new Map<string, ReplaySession[]>();
  for (const session of agent.sessions.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (!session.steps.some(({ trigger }) => trigger === "chat")) continue;
    const key = session.record.key || mainKeyOf(agent);
    (chats.get(key) ?? chats.set(key, []).get(key))?.push(session);
  }
  return chats;
}

/** The step as it would be with `offset` items before its session's own. */
function shifted(step: RecordedStep, offset: number): RecordedStep {
  const shift = (piece: Piece): Piece => ({
    ...piece,
    index: piece.index + offset,
    item: piece.item.keptFrom < 0 ? piece.item : { ...piece.item, keptFrom: piece.item.keptFrom + offset },
  });
  return { ...step, rewind: step.rewind + offset, enter: step.enter.map(shift), reply: step.reply.map(shift) };
}

type Joined = Map<ReplaySession, RecordedStep[]>;

function joinAcrossResets(joined: Joined, sessions: ReplaySession[], state: AgentSetup): void {
  let host: { session: ReplaySession; items: number } | undefined;
  let lastChat = 0;
  for (const session of sessions) {
    const [first] = session.steps;
    const items = session.record.conversation.items.length;
    if (host && first?.trigger === "chat" && isSparedReset(first, lastChat, state)) {
      const steps = joined.get(host.session) ?? [...host.session.steps];
      for (const step of session.steps) steps.push(shifted(step, host.items));
      joined.set(host.session, steps).set(session, []);
      host.items += items;
    } else host = { session, items };
    lastChat = session.steps.findLast(({ trigger }) => trigger === "chat")?.time ?? lastChat;
  }
}

/** A heartbeat's step away from where it ran: its items take no place among the session's own. */
export function asGuest(step: RecordedStep): RecordedStep {
  const own = (pieces: Piece[]) =>
    pieces.filter(({ kind }) => kind !== "reset" && kind !== "summary").map((piece) => ({ ...piece, index: -1 }));
  return { ...step, rewind: NO_REWIND, enter: own(step.enter), reply: own(step.reply) };
}

function joinHeartbeats(joined: Joined, returning: ReplaySession[], chat: ReplaySession[]): void {
  const hosts = chat.filter((session) => joined.get(session)?.length !== 0);
  const starts = hosts.map(startOf);
  const guests = new Map<ReplaySession, RecordedStep[][]>();
  for (const session of returning) {
    for (const turn of turnsOf(session.steps)) {
      const host = hosts[Math.max(0, countBelow(starts, turn[0]?.time ?? 0) - 1)];
      if (host) (guests.get(host) ?? guests.set(host, []).get(host))?.push(turn.map(asGuest));
    }
    joined.set(session, []);
  }
  for (const [host, beats] of guests) {
    const turns = [...turnsOf(joined.get(host) ?? host.steps), ...beats];
    joined.set(host, turns.sort(([a], [b]) => (a?.time ?? 0) - (b?.time ?? 0)).flat());
  }
}

/** The steps of the sessions that would take in others; those that they take in have none. */
export function joinSessions(agent: AgentHistory, state: AgentSetup): Joined {
  const joined: Joined = new Map();
  const resets = agent.sessions.some(({ steps: [first] }) => first && resetsDiffer(first.run.setup, state));
  const returning = new Map<string, ReplaySession[]>();
  for (const session of state.settings.heartbeatIsolated ? [] : agent.sessions) {
    const [first] = session.steps;
    if (!first?.run.setup.settings.heartbeatIsolated || !isIsolated(first)) continue;
    const key = session.record.key.replace(ISOLATED_KEY, "");
    (returning.get(key) ?? returning.set(key, []).get(key))?.push(session);
  }
  if (!resets && returning.size === 0) return joined;
  for (const [key, sessions] of chatsOf(agent)) {
    if (resets) joinAcrossResets(joined, sessions, state);
    joinHeartbeats(joined, returning.get(key) ?? [], sessions);
  }
  return joined;
}
