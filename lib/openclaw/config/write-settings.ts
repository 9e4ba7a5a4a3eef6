// Writes settings into a config, and keeps every other setting of every agent as it was.
import type { Change } from "../scenario";
import type { SettingKey, Settings } from "../settings";
import { has } from "../versions";
import { readSettings } from "./agent-settings";
import { type Json, type JsonObject, type JsonPath, objectAt, sameJson, valueAt, withValue } from "./json";
import { keyOf, SETTING_KEYS } from "./keys";
import { cacheRetentionOf, MODELS_PATH, providerOf } from "./models";
import { agentIds, beatingAgents, rosterEntry } from "./roster";
import { REFUSALS, type WriteContext, type Written } from "./write-context";

function settingsOf(config: JsonObject, agent: string, { setups, version }: WriteContext): Settings {
  return readSettings(config, agent, version, setups[0]?.anthropicAuth ?? null);
}

const modelsOf = ({ chatModel, heartbeatModel, subagentModel, compactionModel }: Settings): string[] =>
  [chatModel, heartbeatModel, subagentModel, compactionModel].filter((model) => model !== null);

function withListed(config: JsonObject, models: string[]): JsonObject {
  const missing = models.filter((model) => valueAt(config, [...MODELS_PATH, model]) === undefined);
  return missing.reduce((next, model) => withValue(next, [...MODELS_PATH, model], {}), config);
}

const hasModelList = (config: JsonObject): boolean => Object.keys(objectAt(config, MODELS_PATH)).length > 0;

/** Listing one model forbids all others, so a new list starts with every model that the user is known to have. */
function withModelList(config: JsonObject, used: string[], { setups, version }: WriteContext): JsonObject {
  if (hasModelList(config)) return config;
  const known = [...used, ...setups.flatMap((setup) => Object.keys(setup.models))];
  return withListed(config, has(version, "agentOverrides") ? known.map((model) => `${providerOf(model)}/*`) : known);
}

const ownRetention = (config: JsonObject, agent: string) => [
  ...(rosterEntry(config, agent)?.path ?? []),
  "params",
  "cacheRetention",
];

function writeCacheRetention(config: JsonObject, value: Settings["cacheRetention"], context: WriteContext): Written {
  const { agent, version, setups } = context;
  if (agent) {
    if (!has(version, "agentOverrides")) return { reason: REFUSALS.allAgentsOnly };
    return { config: withValue(config, ownRetention(config, agent), value) };
  }
  const agents = agentIds(config);
  const jobModels = setups.flatMap((setup) => setup.cronJobs.flatMap((job) => job.model ?? []));
  const used = [...agents.flatMap((id) => modelsOf(settingsOf(config, id, context))), ...jobModels];
  return used.length === 0 ? { reason: REFUSALS.noModel } : { config: withRetention(config, used, value, context) };
}

export function writeModelCache(
  config: JsonObject,
  { model, retention }: Extract<Change, { type: "model-cache" }>,
  context: WriteContext,
): Written {
  return context.agent
    ? { reason: REFUSALS.allAgentsOnly }
    : { config: withRetention(config, [model], retention, context) };
}

function withRetention(
  config: JsonObject,
  used: string[],
  value: Settings["cacheRetention"],
  context: WriteContext,
): JsonObject {
  const { version } = context;
  let next = config;
  for (const model of new Set(used)) {
    for (const id of agentIds(config)) {
      if ((cacheRetentionOf(next, id, model, version) ?? "short") === value) continue;
      const parameter = ["params", "cacheRetention"];
      const perModel = [...(rosterEntry(config, id)?.path ?? []), "models", model, ...parameter];
      const override = [ownRetention(config, id), perModel].find((path) => valueAt(next, path) !== undefined);
      next = override
        ? withValue(next, override, value)
        : withValue(withModelList(next, used, context), [...MODELS_PATH, model, ...parameter], value);
    }
  }
  return next;
}

function writeKey<K extends SettingKey>(
  config: JsonObject,
  setting: K,
  value: Settings[K],
  context: WriteContext,
): Written {
  const { agent, version } = context;
  if (setting === "cacheRetention") return writeCacheRetention(config, value as Settings["cacheRetention"], context);
  const row = keyOf(setting, version);
  if (!row) return { reason: setting === "thinkingShare" ? REFUSALS.assumption : REFUSALS.noKey(version) };
  if (row.accepts?.(value, version) === false) return { reason: REFUSALS.badValue(version) };
  if (agent && !row.agentKey) return { reason: REFUSALS.allAgentsOnly };

  const ownPaths = (agent ? [agent] : agentIds(config)).flatMap((id) => {
    const entry = rosterEntry(config, id);
    return entry && row.agentKey ? [[...entry.path, ...row.agentKey.split(".")]] : [];
  });
  const paths: (JsonPath | string)[] = agent
    ? ownPaths
    : [row.key, ...ownPaths.filter((path) => valueAt(config, path) !== undefined)];
  const write = (old: Json | undefined) => row.write(value, old, { config, version });
  const next = paths.reduce((all, path) => withValue(all, path, write(valueAt(all, path))), config);
  const ignored =
    agent && setting !== "heartbeatMinutes" && !sameJson(settingsOf(next, agent, context)[setting], value);
  return ignored ? { reason: REFUSALS.allAgentsOnly } : { config: next };
}

/** Adding a `heartbeat` block changes which agents beat; giving each that should beat a block of its own undoes that. */
function withBeating(config: JsonObject, agents: string[], version: string): JsonObject {
  if (sameJson(beatingAgents(config, version).toSorted(), agents.toSorted())) return config;
  const paths = agents.flatMap((id) => {
    const found = rosterEntry(config, id);
    return found && !found.entry.heartbeat ? [[...found.path, "heartbeat"]] : [];
  });
  return paths.reduce((next, path) => withValue(next, path, {}), config);
}

/** Some defaults depend on whether another key is there: naming the pruning mode, for one, shortens its wait. */
function withoutSideEffects(before: JsonObject, after: JsonObject, changed: SettingKey, context: WriteContext) {
  let next = after;
  const agents = agentIds(before);
  for (const id of agents) {
    const was = settingsOf(before, id, context);
    let now = settingsOf(next, id, context);
    for (const setting of SETTING_KEYS) {
      if (setting === changed || sameJson(now[setting], was[setting])) continue;
      const scope = agents.length > 1 && (setting === "cacheRetention" || keyOf(setting, context.version)?.agentKey);
      const written = writeKey(next, setting, was[setting], { ...context, agent: scope ? id : undefined });
      if ("config" in written) next = written.config;
      now = settingsOf(next, id, context);
    }
  }
  return next;
}

export function writeSetting<K extends SettingKey>(
  config: JsonObject,
  setting: K,
  value: Settings[K],
  context: WriteContext,
): Written {
  const { agent, version } = context;
  const beating = beatingAgents(config, version);
  const ofHeartbeats = setting.startsWith("heartbeat");
  const affected = agent ? [agent] : ofHeartbeats ? beating : agentIds(config);
  const already = affected.every((id) => sameJson(settingsOf(config, id, context)[setting], value));
  // The chat model's cache setting says nothing of the other models'.
  if (already && (agent || setting !== "cacheRetention" || value === "short")) return { config };
  const starts = agent && setting === "heartbeatMinutes" && !beating.includes(agent);
  if (agent && ofHeartbeats && !starts && !beating.includes(agent)) return { config };

  const written = writeKey(config, setting, value, context);
  if ("reason" in written) return written;
  let next = withBeating(written.config, starts ? [...beating, agent] : beating, version);
  // OpenClaw refuses to run a model that its list, where it has one, leaves out.
  const isModel = setting.endsWith("Model") && typeof value === "string";
  if (isModel && hasModelList(next) && !valueAt(next, [...MODELS_PATH, `${providerOf(value)}/*`])) {
    next = withListed(next, [value]);
  }
  return { config: withoutSideEffects(config, next, setting, context) };
}
