// The one table from each setting to its config key. Reading, writing and patches all go through it.
import type { SettingKey, Settings } from "../settings";
import { type Feature, has } from "../versions";
import { defaultSettings } from "./defaults";
import { asCount, asFlag, asText, asTexts, isObject, type Json, type JsonObject, textAt } from "./json";
import { resolveModel } from "./models";
import { readReset, writeReset } from "./reset";

interface KeyContext {
  config: JsonObject;
  version: string;
}

interface ConfigKey<T> {
  /** Dotted, from the root of the config. */
  key: string;
  /** The same setting within one agent's entry. */
  agentKey?: string;
  agentSince?: Feature;
  since?: Feature;
  until?: Feature;
  /** Undefined where the value says nothing, so that the default holds. */
  read(value: Json | undefined, context: KeyContext): T | undefined;
  /** The key's new value; undefined removes the key. */
  write(value: T, old: Json | undefined, context: KeyContext): Json | undefined;
  /** Whether OpenClaw's schema takes the value. Without this, it takes every one. */
  accepts?(value: T, version: string): boolean;
}

export const PLUGIN_CONFIG = "plugins.entries.clawback.config";

type Codec<T> = Pick<ConfigKey<T>, "read" | "write" | "accepts">;

const plain = <T extends Json>(read: (value: Json | undefined) => T | undefined): Codec<T> => ({
  read,
  write: (value) => value ?? undefined,
});
const count = plain(asCount);
const flag = plain(asFlag);
const texts = plain(asTexts);
const positive = { ...count, accepts: (value: number) => value > 0 };
const limit = (max = Number.MAX_SAFE_INTEGER): Codec<number | null> => ({
  ...plain<number | null>((value) => asCount(value) || undefined),
  accepts: (value) => value === null || (value > 0 && value <= max),
});

const fields = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const without = (object: JsonObject, key: string): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));

const model: Codec<string | null> = {
  read: (value, { config }) => resolveModel(config, value),
  write: (value, old) => {
    if (!isObject(old)) return value ?? undefined;
    return value === null ? without(old, "primary") : { ...old, primary: value };
  },
};

const UNIT_MINUTES: Record<string, number> = { ms: 1 / 60_000, s: 1 / 60, m: 1, h: 60, d: 1440 };

/** `30m`, `1h30m`, or a bare number of minutes. */
const duration: Codec<number> = {
  read: (value) => {
    const text = asText(value)?.toLowerCase();
    const parts = [...(text ?? "").matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|d|$)/gy)];
    if (!text || parts.map(([part]) => part).join("") !== text) return undefined;
    return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * (UNIT_MINUTES[unit || "m"] ?? 1), 0);
  },
  write: (minutes) => (minutes > 0 && minutes % 60 === 0 ? `${minutes / 60}h` : `${Number(minutes.toFixed(4))}m`),
};

function thinkingLevels(version: string): string[] {
  const later = has(version, "agentOverrides") ? ["adaptive", "max"] : [];
  return [
    "off",
    "minimal",
    "low",
    "medium",
    "high",
    "xhigh",
    ...later,
    ...(has(version, "agentEntries") ? ["ultra"] : []),
  ];
}

const shared = <T>(key: string, codec: Codec<T>, more: Partial<ConfigKey<T>> = {}): ConfigKey<T> => ({
  key: `agents.defaults.${key}`,
  ...codec,
  ...more,
});
const perAgent = <T>(key: string, codec: Codec<T>, more: Partial<ConfigKey<T>> = {}) =>
  shared(key, codec, { agentKey: key, ...more });
const perAgentLater = <T>(key: string, codec: Codec<T>, more: Partial<ConfigKey<T>> = {}) =>
  perAgent(key, codec, { agentSince: "agentOverrides", ...more });
const pruningKnob = (key: string) => shared(`contextPruning.${key}`, count, { until: "persistentPruning" });

/** `cacheRetention` is set model by model; see `cacheRetentionOf`. */
const CONFIG_KEYS: { [K in SettingKey]?: ConfigKey<Settings[K]> } = {
  chatModel: perAgent("model", model),
  heartbeatModel: perAgent("heartbeat.model", model),
  subagentModel: perAgent("subagents.model", model),
  compactionModel: shared("compaction.model", model, { since: "compactionModel" }),
  thinking: perAgentLater("thinkingDefault", plain<string | null>(asText), {
    accepts: (level, version) => level === null || thinkingLevels(version).includes(level),
  }),

  pruning: shared(
    "contextPruning.mode",
    plain((mode) => (mode === "off" || mode === "cache-ttl" ? mode : undefined)),
  ),
  pruningTtlMinutes: shared("contextPruning.ttl", duration),
  pruningKeepAssistants: pruningKnob("keepLastAssistants"),
  pruningSoftRatio: pruningKnob("softTrimRatio"),
  pruningHardRatio: pruningKnob("hardClearRatio"),
  pruningMinChars: pruningKnob("minPrunableToolChars"),
  softTrimMaxChars: pruningKnob("softTrim.maxChars"),
  softTrimHeadChars: pruningKnob("softTrim.headChars"),
  softTrimTailChars: pruningKnob("softTrim.tailChars"),
  hardClear: shared("contextPruning.hardClear.enabled", flag),
  pruningAllowTools: shared("contextPruning.tools.allow", texts),
  pruningDenyTools: shared("contextPruning.tools.deny", texts),

  toolResultMaxChars: perAgent("contextLimits.toolResultMaxChars", limit(1_000_000), {
    since: "windowedHistoryLimits",
    until: "persistentPruning",
  }),
  imageMaxPixels: shared("imageMaxDimensionPx", positive),
  contextTokens: perAgentLater("contextTokens", limit(), { until: "persistentPruning" }),
  compactionReserveTokens: {
    key: "agents.defaults.compaction",
    until: "persistentPruning",
    read: (block) =>
      Math.max(asCount(fields(block).reserveTokens) ?? 16_384, asCount(fields(block).reserveTokensFloor) ?? 20_000),
    write: (tokens, old) => ({ ...fields(old), reserveTokens: tokens, reserveTokensFloor: tokens }),
  },
  compactionKeepTokens: shared("compaction.keepRecentTokens", positive),
  memoryFlush: shared("compaction.memoryFlush.enabled", flag),
  dailyResetHour: {
    key: "session",
    read: (session, { version }) => readReset(session, version).hour,
    write: (hour, session, { version }) => writeReset(session, version, { hour }),
  },
  idleResetMinutes: {
    key: "session",
    read: (session, { version }) => readReset(session, version).idle,
    write: (idle, session, { version }) => writeReset(session, version, { idle }),
    accepts: (minutes) => minutes !== 0,
  },

  toolSearch: {
    key: "tools.toolSearch",
    since: "toolSearch",
    read: (value) => (isObject(value) ? (asFlag(value.enabled) ?? Object.keys(value).length > 0) : asFlag(value)),
    // A bare `true` would choose another mode, in which the model writes code to call its tools.
    write: (on, old) =>
      isObject(old) ? { mode: "tools", ...old, enabled: on } : on && { enabled: true, mode: "tools" },
  },
  bootstrapMaxChars: perAgentLater("bootstrapMaxChars", positive),
  bootstrapTotalMaxChars: perAgentLater("bootstrapTotalMaxChars", positive),
  maxSkillsInPrompt: { key: "skills.limits.maxSkillsInPrompt", ...count },
  maxSkillsPromptChars: {
    key: "skills.limits.maxSkillsPromptChars",
    agentKey: "skillsLimits.maxSkillsPromptChars",
    agentSince: "agentOverrides",
    ...count,
  },

  heartbeatMinutes: perAgent("heartbeat.every", duration),
  heartbeatHours: perAgent<Settings["heartbeatHours"]>("heartbeat.activeHours", {
    read: (hours) => {
      const [start, end, timezone] = ["start", "end", "timezone"].map((key) => textAt(hours, key));
      // The zones `user` and `local` mean the agent's own.
      const zone = timezone && timezone !== "user" && timezone !== "local" ? { timezone } : {};
      return start && end ? { start, end, ...zone } : undefined;
    },
    write: (hours) =>
      hours ? { start: hours.start, end: hours.end, ...(hours.timezone && { timezone: hours.timezone }) } : undefined,
    accepts: (hours) => hours?.start !== "24:00",
  }),
  heartbeatLightContext: perAgent("heartbeat.lightContext", flag, { since: "lightContext" }),
  heartbeatIsolated: perAgent("heartbeat.isolatedSession", flag, { since: "isolatedHeartbeats" }),

  skillRouter: {
    key: `${PLUGIN_CONFIG}.router`,
    since: "toolResultMiddleware",
    read: (router) => {
      const { enabled, topK, namesIndex } = fields(router);
      return enabled === true ? { topK: asCount(topK) ?? 5, namesIndex: asFlag(namesIndex) ?? true } : undefined;
    },
    write: (router, old) => ({ ...fields(old), enabled: router !== null, ...router }),
    accepts: (router) => router?.topK !== 0,
  },
  toolResultCaps: {
    key: `${PLUGIN_CONFIG}.guard.resultCaps`,
    since: "toolResultMiddleware",
    read: (caps) =>
      Object.fromEntries(
        Object.entries(fields(caps)).flatMap(([tool, cap]) => (asCount(cap) ? [[tool, Number(cap)]] : [])),
      ),
    write: (caps) => (Object.keys(caps).length > 0 ? caps : undefined),
    accepts: (caps) => Object.values(caps).every((cap) => cap > 0),
  },
  maxFailedRepeats: { key: `${PLUGIN_CONFIG}.guard.maxFailedRepeats`, since: "toolResultMiddleware", ...limit() },
};

/** A setting's row as it stands in one version: none if the version lacks the key. */
export function keyOf<K extends SettingKey>(setting: K, version: string): ConfigKey<Settings[K]> | undefined {
  const row: ConfigKey<Settings[K]> | undefined = CONFIG_KEYS[setting];
  if (!row || (row.since && !has(version, row.since)) || (row.until && has(version, row.until))) return undefined;
  return row.agentSince && !has(version, row.agentSince) ? { ...row, agentKey: undefined } : row;
}

export const SETTING_KEYS = Object.keys(defaultSettings("")) as SettingKey[];
