import type { SettingKey } from "../settings";
import { keyOf, PLUGIN_CONFIG } from "./keys";

/** How a setting can be put into effect. `keys` are dotted config keys. */
export type LeverSupport =
  { how: "config" | "plugin"; keys: string[] } | { how: "command" | "assumption" | "unavailable" };

/** Settings whose row in the table is a whole block, of which they use these keys. */
const KEYS_WITHIN: Partial<Record<SettingKey, string[]>> = {
  compactionReserveTokens: ["reserveTokens", "reserveTokensFloor"],
  dailyResetHour: ["reset.mode", "reset.atHour"],
  idleResetMinutes: ["reset.mode", "reset.idleMinutes"],
};

export function leverSupport(setting: SettingKey, version: string): LeverSupport {
  if (setting === "thinkingShare") return { how: "assumption" };
  if (setting === "heartbeatDigest") return { how: "command" };
  if (setting === "cacheRetention") return { how: "config", keys: ["agents.defaults.models.*.params.cacheRetention"] };
  const key = keyOf(setting, version)?.key;
  if (!key) return { how: "unavailable" };
  const keys = KEYS_WITHIN[setting]?.map((inner) => `${key}.${inner}`) ?? [key];
  return { how: key.startsWith(PLUGIN_CONFIG) ? "plugin" : "config", keys };
}
