// Every setting that changes what an agent is billed, under one name for all OpenClaw versions.
import { z } from "zod";

const count = z.number().int().nonnegative();
const minutes = z.number().nonnegative();
const ratio = z.number().min(0).max(1);
/** `provider/model`, with aliases resolved. */
const model = z.string().min(1).nullable();
const clockTime = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/);

/** Null means unset: no limit, or the same model as chat. */
export const settingsSchema = z.object({
  chatModel: model,
  heartbeatModel: model,
  subagentModel: model,
  compactionModel: model,
  thinking: z.string().min(1).nullable(),
  /** An assumption, with no config key: the share of thinking tokens that remains. */
  thinkingShare: ratio,
  /** For the agent's models. Where the config has it per model, `AgentSetup.models` says more. */
  cacheRetention: z.enum(["none", "short", "long"]),

  pruning: z.enum(["off", "cache-ttl"]),
  pruningTtlMinutes: minutes,
  pruningKeepAssistants: count,
  pruningSoftRatio: ratio,
  pruningHardRatio: ratio,
  pruningMinChars: count,
  softTrimMaxChars: count,
  softTrimHeadChars: count,
  softTrimTailChars: count,
  hardClear: z.boolean(),
  pruningAllowTools: z.array(z.string()),
  pruningDenyTools: z.array(z.string()),

  /** OpenClaw's own cap on one result; null is the version's default. */
  toolResultMaxChars: count.nullable(),
  keepLastResults: count.nullable(),
  keepLastTurns: count.nullable(),
  /** Completed turns after which images are dropped; null is the version's own rule. */
  imageTurns: count.nullable(),
  imageMaxPixels: count,
  /** A smaller window than the model's, which makes compaction come sooner. */
  contextTokens: count.nullable(),
  compactionReserveTokens: count,
  compactionKeepTokens: count,
  memoryFlush: z.boolean(),
  /** The hour of the daily session reset, in the agent's time zone. */
  dailyResetHour: z.number().int().min(0).max(23).nullable(),
  idleResetMinutes: minutes.nullable(),

  toolSearch: z.boolean(),
  bootstrapMaxChars: count,
  bootstrapTotalMaxChars: count,
  maxSkillsInPrompt: count,
  maxSkillsPromptChars: count,

  /** 0 is off. */
  heartbeatMinutes: minutes,
  heartbeatHours: z.object({ start: clockTime, end: clockTime, timezone: z.string().optional() }).nullable(),
  heartbeatLightContext: z.boolean(),
  heartbeatIsolated: z.boolean(),
  /** One daily job makes the tool calls that heartbeats repeat; its digest rides in every turn. */
  heartbeatDigest: z.object({ jobTokens: count, digestTokens: count }).nullable(),

  // These three need the Clawback plugin.
  skillRouter: z.object({ topK: count, namesIndex: z.boolean() }).nullable(),
  /** Tokens per result, by tool name; `*` stands for all other tools. */
  toolResultCaps: z.record(z.string(), count),
  maxFailedRepeats: z.number().int().positive().nullable(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof Settings;
