import type { Settings } from "../settings";
import { has } from "../versions";

/** What a version does with an empty config and no Anthropic sign-in. */
export function defaultSettings(version: string): Settings {
  return {
    chatModel: null,
    heartbeatModel: null,
    subagentModel: null,
    compactionModel: null,
    thinking: null,
    thinkingShare: 1,
    cacheRetention: "short",

    pruning: "off",
    pruningTtlMinutes: 5,
    pruningKeepAssistants: 3,
    pruningSoftRatio: 0.3,
    pruningHardRatio: 0.5,
    pruningMinChars: 50_000,
    softTrimMaxChars: 4000,
    softTrimHeadChars: 1500,
    softTrimTailChars: 1500,
    hardClear: true,
    pruningAllowTools: [],
    pruningDenyTools: [],

    toolResultMaxChars: null,
    keepLastResults: null,
    keepLastTurns: null,
    imageTurns: null,
    imageMaxPixels: 1200,
    contextTokens: null,
    compactionReserveTokens: 20_000,
    compactionKeepTokens: 20_000,
    memoryFlush: true,
    dailyResetHour: has(version, "noDefaultReset") ? null : 4,
    idleResetMinutes: null,

    toolSearch: has(version, "toolSearchByDefault"),
    bootstrapMaxChars: 20_000,
    bootstrapTotalMaxChars: has(version, "digestTruncation") ? 60_000 : 150_000,
    maxSkillsInPrompt: 150,
    maxSkillsPromptChars: has(version, "compactSkillCatalogue") ? 18_000 : 30_000,

    heartbeatMinutes: 30,
    heartbeatHours: null,
    heartbeatLightContext: false,
    heartbeatIsolated: false,
    heartbeatDigest: null,

    skillRouter: null,
    toolResultCaps: {},
    maxFailedRepeats: null,
  };
}
