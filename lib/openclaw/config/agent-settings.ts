// One agent's settings under a config.
import type { SettingKey, Settings } from "../settings";
import type { AnthropicAuth } from "../setup";
import { defaultSettings } from "./defaults";
import { type JsonObject, valueAt } from "./json";
import { keyOf, PLUGIN_CONFIG, SETTING_KEYS } from "./keys";
import { cacheRetentionOf } from "./models";
import { beatingAgents, rosterEntry } from "./roster";

/** Signing in to Anthropic turns pruning on, and a subscription slows heartbeats, unless the config says otherwise. */
function defaultsUnder(config: JsonObject, version: string, auth: AnthropicAuth): Settings {
  const settings = defaultSettings(version);
  if (!auth || !valueAt(config, "agents.defaults")) return settings;
  if (auth === "subscription") settings.heartbeatMinutes = 60;
  if (valueAt(config, "agents.defaults.contextPruning.mode") !== undefined) return settings;
  return { ...settings, pruning: "cache-ttl", pruningTtlMinutes: 60 };
}

export function readSettings(config: JsonObject, agent: string, version: string, auth: AnthropicAuth): Settings {
  const settings = defaultsUnder(config, version, auth);
  const entry = rosterEntry(config, agent)?.entry;
  const pluginOff = ["plugins.enabled", "plugins.entries.clawback.enabled"].some(
    (key) => valueAt(config, key) === false,
  );

  function read<K extends SettingKey>(setting: K): void {
    const row = keyOf(setting, version);
    if (!row || (pluginOff && row.key.startsWith(PLUGIN_CONFIG))) return;
    const own = row.agentKey ? row.read(valueAt(entry, row.agentKey), { config, version }) : undefined;
    const value = own === undefined ? row.read(valueAt(config, row.key), { config, version }) : own;
    if (value !== undefined) settings[setting] = value;
  }
  SETTING_KEYS.forEach(read);

  settings.cacheRetention = cacheRetentionOf(config, agent, settings.chatModel ?? "", version) ?? "short";
  if (!beatingAgents(config, version).includes(agent)) settings.heartbeatMinutes = 0;
  return settings;
}
