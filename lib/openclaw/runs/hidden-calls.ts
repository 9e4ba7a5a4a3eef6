// Estimates the calls that OpenClaw pays for but leaves out of its transcripts, where the disk shows that they happened.
import type { EstimatedCall, EstimateReason } from "../../ledger/explanation";
import type { Trigger, Usage } from "../../ledger/facts";
import type { CacheRules, Frame } from "../../ledger/frame";
import { costOf, type Pricer, type Rates } from "../../ledger/money";
import type { Piece, Step } from "../../ledger/steps";
import type { Slot } from "../../ledger/window";
import { isActiveAt } from "../local-time";
import type { AgentSetup, SessionRecord } from "../setup";
import { has } from "../versions";
import { cacheRulesOf, providerOf } from "./models";

// The fixed sizes of these calls on a stock install.
const SUMMARY_INSTRUCTION_TOKENS = 700;
const FLUSH_PROMPT_TOKENS = 5000;
const RECAP: Usage = { input: 450, output: 40, cacheRead: 0, cacheWrite: 0 };
export const HEARTBEAT_MESSAGE_TOKENS = 60;
export const SHORT_REPLY_TOKENS = 10;
/** Newer releases show the summariser only this much of each result. */
const SUMMARISED_RESULT_CHARS = 2000;
/** A compaction this near the limit was OpenClaw's own; any other was asked for. */
export const AUTOMATIC_COMPACTION_SHARE = 0.75;
/** Beyond this, a silent gateway is likelier than a heartbeat that never had anything to say. */
const LONGEST_SILENCE_MS = 14 * 86_400_000;

const UTILITY_MODELS: Record<string, string> = { anthropic: "claude-haiku-4-5", openai: "gpt-5-mini" };

const checklistOf = ({ bootstrap }: AgentSetup) => bootstrap.find(({ name }) => name === "HEARTBEAT.md");

/** A checklist of nothing but headings, comments and empty boxes makes OpenClaw skip the heartbeat. */
export function hasHeartbeatTasks(setup: AgentSetup): boolean {
  const text = checklistOf(setup)?.text;
  return (
    text == null || setup.heartbeatChecklistTokens > 0 || /^(?!\s*(#+(\s|$)|[-*+]\s*(\[[ xX]?\]\s*)?$)).*\S/m.test(text)
  );
}

function usageOf(cache: CacheRules, read: number, rest: number, output: number): Usage {
  if (cache.kind === "none") return { input: read + rest, output, cacheRead: 0, cacheWrite: 0 };
  return cache.kind === "explicit"
    ? { input: 0, output, cacheRead: read, cacheWrite: rest }
    : { input: rest, output, cacheRead: read, cacheWrite: 0 };
}

/** One request as these estimates need it. */
export interface Seen {
  step: Step;
  frame: Frame;
  setup: AgentSetup;
  version: string;
  /** Null where it was unpriced. */
  rates: Rates | null;
  /** The size of its prompt. */
  tokens: number;
  fixed: number;
}

/** Follows one session's requests and compactions in order. */
export class HiddenCalls {
  private last: Seen | null = null;
  private lastBeat = Number.NaN;
  private readonly losesHeartbeats: boolean;

  constructor(
    private readonly record: SessionRecord,
    private readonly pricer: Pricer,
    private readonly emit: (call: EstimatedCall) => void,
  ) {
    this.losesHeartbeats = record.traces.heartbeat && !has(record.version.version, "keptHeartbeats");
  }

  request(seen: Seen): void {
    const { step, frame } = seen;
    const own = step.call.status !== "copy";
    if (own && this.losesHeartbeats) this.beatUntil(step.time, step.trigger === "heartbeat");
    if (own && step.opensTurn && this.record.traces.recap) {
      const provider = providerOf(frame.model);
      const small = Object.hasOwn(UTILITY_MODELS, provider) ? `${provider}/${UTILITY_MODELS[provider]}` : frame.model;
      this.add("recap", step.time, small, "system", RECAP, false);
    }
    if (step.call.status === "unreported") {
      const output = step.reply.reduce((sum, piece) => sum + piece.tokens, 0);
      this.add(
        "unreported",
        step.time,
        frame.model,
        step.trigger,
        { input: seen.tokens, output, cacheRead: 0, cacheWrite: 0 },
        false,
      );
    }
    this.last = seen;
  }

  compacted(step: Step, summary: Piece, summarised: Slot[]): void {
    if (!this.last || step.call.status === "copy") return;
    const { frame, setup, version, tokens, fixed } = this.last;
    const time = summary.index < 0 ? step.time : summary.item.time;
    const shortens = has(version, "windowedHistoryLimits");
    let input = SUMMARY_INSTRUCTION_TOKENS;
    for (const { piece, chars, tokens } of summarised) {
      if (piece.kind === "image") continue;
      input +=
        shortens && piece.kind === "result"
          ? tokens * Math.min(1, SUMMARISED_RESULT_CHARS / Math.max(1, chars))
          : tokens;
    }
    const model = setup.settings.compactionModel ?? frame.model;
    this.add(
      "compaction",
      time,
      model,
      "system",
      usageOf(cacheRulesOf(setup, model, version), 0, input, summary.tokens),
      false,
    );
    if (
      has(version, "detachedRuns") &&
      setup.settings.memoryFlush &&
      tokens >= frame.compactAt * AUTOMATIC_COMPACTION_SHARE
    ) {
      const flush = usageOf(frame.cache, 0, tokens - fixed + Math.min(fixed, FLUSH_PROMPT_TOKENS), SHORT_REPLY_TOKENS);
      this.add("memory-flush", time, frame.model, "system", flush, frame.cache.long);
    }
  }

  finish(): void {
    if (this.losesHeartbeats) this.beatUntil(this.record.updatedAt, false);
  }

  /** Each erased heartbeat sent the whole history twice: to ask for the checklist, and with it. */
  private beatUntil(time: number, isBeat: boolean): void {
    const { last } = this;
    if (!last) {
      this.lastBeat = time;
      return;
    }
    const { setup, version, frame } = last;
    const interval = setup.settings.heartbeatMinutes * 60_000;
    const end = Math.min(isBeat ? time - interval / 2 : time, last.step.time + LONGEST_SILENCE_MS);
    if (interval > 0 && this.lastBeat + interval <= end) {
      const runs = hasHeartbeatTasks(setup);
      const checklistTokens = checklistOf(setup)?.tokensPerSlice.reduce((sum, tokens) => sum + tokens, 0) ?? 0;
      const model = setup.settings.heartbeatModel ?? frame.model;
      const cache = cacheRulesOf(setup, model, version);
      const prompt = (setup.settings.heartbeatIsolated ? last.fixed : last.tokens) + HEARTBEAT_MESSAGE_TOKENS;
      const read = interval < cache.ttlMs ? prompt : 0;
      for (; this.lastBeat + interval <= end; this.lastBeat += interval) {
        const at = this.lastBeat + interval;
        if (!runs || !isActiveAt(setup, at)) continue;
        this.add(
          "erased-heartbeat",
          at,
          model,
          "heartbeat",
          usageOf(cache, read, prompt - read, SHORT_REPLY_TOKENS),
          cache.long,
        );
        if (checklistTokens > 0)
          this.add(
            "erased-heartbeat",
            at,
            model,
            "heartbeat",
            usageOf(cache, prompt, checklistTokens, SHORT_REPLY_TOKENS),
            cache.long,
          );
      }
    }
    if (isBeat || interval === 0 || end < time) this.lastBeat = time;
  }

  private add(
    reason: EstimateReason,
    time: number,
    model: string,
    trigger: Trigger,
    usage: Usage,
    long: boolean,
  ): void {
    const listed = this.pricer.rates(model, time, usage.input + usage.cacheRead + usage.cacheWrite);
    const rates = model === this.last?.frame.model ? (this.last.rates ?? listed) : (listed ?? this.last?.rates);
    this.emit({
      reason,
      time,
      model,
      trigger,
      usage,
      usd: rates ? costOf(usage, long ? usage.cacheWrite : 0, rates) : 0,
    });
  }
}
