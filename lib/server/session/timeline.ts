// A session's requests, as columns: thousands of small objects would be several times the JSON.
import { type MissCause, SOURCE_KINDS, type SourceKind } from "../../ledger/explanation";
import { modelRef, promptTokens, type Trigger } from "../../ledger/facts";
import type { SessionDetail } from "../../store/session-detail";
import { countedCalls } from "./counted-calls";

export interface Timeline {
  times: number[];
  /** Only the kinds that occur. */
  kinds: { kind: SourceKind; tokens: number[]; usd: number[] }[];
  /** Each entry holds from its request until the next entry. */
  runs: { request: number; model: string; trigger: Trigger }[];
  misses: { request: number; cause: MissCause; usd: number }[];
  compactions: number[];
  modelSwitches: number[];
  largestPrompt: number;
}

const toMicrodollar = (usd: number) => Math.round(usd * 1e6) / 1e6;

export function sessionTimeline({ record, explanation, estimated }: SessionDetail): Timeline {
  const counted = countedCalls(record);
  const timeline: Timeline = {
    times: [],
    kinds: [],
    runs: [],
    misses: [],
    compactions: [],
    modelSwitches: [],
    largestPrompt: 0,
  };
  for (const [request, index] of counted.entries()) {
    const call = record.conversation.calls[index];
    const note = explanation.requests[index];
    if (!call || !note) continue;
    const run = { request, model: modelRef(call), trigger: call.trigger };
    const lastRun = timeline.runs.at(-1);
    timeline.times.push(call.time);
    if (lastRun?.model !== run.model || lastRun.trigger !== run.trigger) timeline.runs.push(run);
    if (note.miss && !estimated) timeline.misses.push({ request, cause: note.miss, usd: toMicrodollar(note.missUsd) });
    if (note.afterCompaction) timeline.compactions.push(request);
    if (note.modelSwitched) timeline.modelSwitches.push(request);
    if (call.status === "counted") timeline.largestPrompt = Math.max(timeline.largestPrompt, promptTokens(call.usage));
  }
  for (const [offset, kind] of SOURCE_KINDS.entries()) {
    const column = (table: Float64Array, round: (value: number) => number) =>
      counted.map((index) => round(table[index * SOURCE_KINDS.length + offset] ?? 0));
    const tokens = column(explanation.tokensByKind, Math.round);
    const usd = column(explanation.usdByKind, toMicrodollar);
    if (tokens.some(Boolean) || usd.some(Boolean)) timeline.kinds.push({ kind, tokens, usd });
  }
  return timeline;
}
