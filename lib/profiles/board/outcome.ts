// "Did it work?": what the last change was predicted to do to a request, beside what has been billed since.
import { FIXED_KINDS, type SourceTotal } from "../../ledger/explanation";
import { isCounted, promptTokens, TRIGGERS, type Trigger } from "../../ledger/facts";
import { compareInDetail } from "../../replay/detail";
import type { History, HistorySession, Totals } from "../../replay/outcome";
import { queryReport } from "../../store/report";
import type { Store } from "../../store/store";
import { type JournalEntry, lastEntry } from "../journal";
import type { Target } from "../target";

/** Below this, one long conversation or one cold cache decides the average. */
const ENOUGH_REQUESTS = 10;
const BEFORE_MS = 14 * 86_400_000;

/** Means over requests. `fixedTokens` is the part of the prompt that does not depend on the conversation's length. */
export interface PerRequest {
  fixedTokens: number;
  promptTokens: number;
  usd: number;
}

export interface TriggerOutcome {
  trigger: Trigger;
  before: PerRequest;
  predicted: PerRequest;
  /** Null while it is too early to tell. */
  measured: PerRequest | null;
  requestsSince: number;
}

export interface Outcome {
  time: number;
  profile: string | null;
  enoughRequests: number;
  triggers: TriggerOutcome[];
}

function perRequest({ tokens, usd }: Totals, sources: SourceTotal[], requests: number): PerRequest {
  const fixed = sources.reduce((sum, source) => sum + (FIXED_KINDS.includes(source.kind) ? source.tokens : 0), 0);
  const mean = (total: number) => total / Math.max(1, requests);
  return { fixedTokens: mean(fixed), promptTokens: mean(promptTokens(tokens)), usd: mean(usd) };
}

/** The sessions as they stood when the change was made, so that it is predicted from there. */
function rewound(history: History, entry: JournalEntry): HistorySession[] {
  return history.sessions.map((session) => {
    const { setups } = session.record;
    return {
      ...session,
      current: setups.findLast(({ since }) => since <= entry.setupTime) ?? setups[0] ?? session.current,
    };
  });
}

function lastRequestBefore({ sessions }: History, time: number): number {
  let last = 0;
  for (const { record } of sessions) {
    for (const call of record.conversation.calls)
      if (isCounted(call) && call.time < time) last = Math.max(last, call.time);
  }
  return last;
}

export async function outcomeOf(store: Store, target: Target): Promise<Outcome | null> {
  const entry = lastEntry(target.dir);
  if (!entry?.scenario.changes.length) return null;
  const history = await target.history();
  const period = { since: lastRequestBefore(history, entry.time) - BEFORE_MS, until: entry.time };
  const sessions = rewound(history, entry);

  const triggers: TriggerOutcome[] = [];
  for (const trigger of TRIGGERS) {
    const earlier = await queryReport(store, { home: target.id, trigger, ...period });
    if (earlier.requests === 0) continue;
    const later = await queryReport(store, { home: target.id, trigger, since: entry.time });
    const replay = compareInDetail({ sessions, filter: { trigger, ...period } }, entry.scenario);
    triggers.push({
      trigger,
      before: perRequest(replay.before, replay.sources.before, replay.before.requests),
      predicted: perRequest(replay.after, replay.sources.after, replay.after.requests),
      measured: later.requests < ENOUGH_REQUESTS ? null : perRequest(later, later.sources, later.requests),
      requestsSince: later.requests,
    });
  }
  return { time: entry.time, profile: entry.profile, enoughRequests: ENOUGH_REQUESTS, triggers };
}
