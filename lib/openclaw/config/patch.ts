// Turns a JSON merge patch of openclaw.json into a scenario, by comparing what each agent runs under with and without it.

import { familyOf } from "../runs/models";
import type { Change, Scenario } from "../scenario";
import type { Settings } from "../settings";
import type { AgentSetup, McpServer } from "../setup";
import { configGate, isSwitchable } from "../skills/config-gate";
import { has } from "../versions";
import { readSettings } from "./agent-settings";
import { editsBetween } from "./edits";
import { isObject, type Json, type JsonObject, type JsonPath, mergePatch, objectAt, sameJson, valueAt } from "./json";
import { keyOf, SETTING_KEYS } from "./keys";
import { leverSupport } from "./levers";
import { cacheRetentionOf, MODELS_PATH } from "./models";
import { agentIds } from "./roster";
import { matchesGlob, readDeniedTools, readServers } from "./tools";

const flipped = (before: string[], after: string[]) => [
  ...after.filter((name) => !before.includes(name)).map((name) => ({ name, enabled: false })),
  ...before.filter((name) => !after.includes(name)).map((name) => ({ name, enabled: true })),
];

function settingChanges(before: JsonObject, after: JsonObject, setup: AgentSetup): Change[] {
  const read = (config: JsonObject) => readSettings(config, setup.agent, setup.version.version, setup.anthropicAuth);
  const [from, to] = [read(before), read(after)];
  const changed = SETTING_KEYS.filter((key) => !sameJson(from[key], to[key]));
  const values: Partial<Settings> = Object.fromEntries(changed.map((key) => [key, to[key]]));
  // The cache setting is for all of an agent's models, where a patch may set it for only some.
  const retention = (config: JsonObject, model: string) =>
    cacheRetentionOf(config, setup.agent, model, setup.version.version) ?? "short";
  const models = new Set([...Object.keys(setup.models), ...Object.keys(objectAt(after, MODELS_PATH))]);
  const caches = [...models]
    .filter((model) => familyOf(model).name === "claude")
    .filter((model) => retention(after, model) !== (values.cacheRetention ?? retention(before, model)))
    .map((model): Change => ({ type: "model-cache", model, retention: retention(after, model) }));
  return changed.length > 0 ? [{ type: "settings", values }, ...caches] : caches;
}

function skillChanges(before: JsonObject, after: JsonObject, { agent, skills, version }: AgentSetup): Change[] {
  const entries = [before, after].flatMap((config) => Object.keys(objectAt(config, "skills.entries")));
  const unknown = [...new Set(entries)].filter((key) => !skills.some((skill) => skill.key === key));
  const all = [
    ...skills.filter(isSwitchable),
    ...unknown.map((key) => ({ name: key, key, origin: "workspace" as const })),
  ];
  const off = (config: JsonObject) =>
    all.filter((skill) => configGate(config, agent, version.version, skill)).map((skill) => skill.name);
  return flipped(off(before), off(after)).map((change) => ({ type: "skill", ...change }));
}

/** By name where the server was measured; otherwise its exclusions as they are written. */
function toolsOff({ include, exclude }: McpServer, tools: McpServer["tools"] | undefined): string[] {
  const matches = (globs: string[], name: string) => globs.some((glob) => matchesGlob(glob, name));
  const names = tools?.map((tool) => tool.name);
  return names?.filter((name) => matches(exclude, name) || (include.length > 0 && !matches(include, name))) ?? exclude;
}

function serverChanges(before: JsonObject, after: JsonObject, setup: AgentSetup): Change[] {
  const read = (config: JsonObject) => readServers(config, setup.agent, setup.version.version);
  const [from, to] = [read(before), read(after)];
  const on = (servers: McpServer[]) => servers.filter((server) => server.enabled).map((server) => server.name);
  const tools = to.flatMap((server) => {
    const measured = setup.servers.find(({ name }) => name === server.name)?.tools;
    const old = from.find(({ name }) => name === server.name);
    const changes = flipped(old ? toolsOff(old, measured) : [], toolsOff(server, measured));
    const switches = changes.map((change): Change => ({ type: "mcp-tool", server: server.name, ...change }));
    if (measured || sameJson(old?.include ?? [], server.include)) return switches;
    return [...switches, { type: "mcp-include", server: server.name, tools: server.include } satisfies Change];
  });
  return [...flipped(on(to), on(from)).map((change): Change => ({ type: "mcp-server", ...change })), ...tools];
}

function changesFor(before: JsonObject, after: JsonObject, setup: AgentSetup): Change[] {
  const denied = (config: JsonObject) => readDeniedTools(config, setup.agent, setup.version.version);
  return [
    ...settingChanges(before, after, setup),
    ...skillChanges(before, after, setup),
    ...serverChanges(before, after, setup),
    ...flipped(denied(before), denied(after)).map((change): Change => ({ type: "tool", ...change })),
  ];
}

/** Dotted keys that the comparison takes in, with all below them. `*` is any one key, and `@` an agent's entry. */
function simulatedKeys(version: string): string[] {
  const settings = SETTING_KEYS.flatMap((setting) => {
    const support = leverSupport(setting, version);
    const agentKey = keyOf(setting, version)?.agentKey;
    return [...("keys" in support ? support.keys : []), ...(agentKey ? [`@.${agentKey}`] : [])];
  });
  const later = ["agents.defaults.skills", "agents.defaults.params.cacheRetention", "@.params.cacheRetention"];
  return [
    ...settings,
    ...["skills.entries.*.enabled", "skills.allowBundled", "@.skills", "@.id", "tools.deny", "@.tools.deny"],
    ...["session.idleMinutes", "plugins.entries.clawback.enabled"],
    ...(has(version, "agentOverrides") ? later : []),
    ...(has(version, "mcpSwitches") ? ["mcp.servers.*.enabled", "mcp.servers.*.toolFilter"] : []),
  ].flatMap((key) =>
    key.startsWith("@") ? ["list", "entries"].map((roster) => key.replace("@", `agents.${roster}.*`)) : key,
  );
}

/** The paths of the plain values within a value; an empty object has none. */
function leaves(value: Json | undefined, path: JsonPath): JsonPath[] {
  if (isObject(value)) return Object.entries(value).flatMap(([key, child]) => leaves(child, [...path, key]));
  if (Array.isArray(value) && path.join(".") === "agents.list") {
    return value.flatMap((entry, index) => leaves(entry, [...path, index]));
  }
  return value === undefined ? [] : [path];
}

function unsimulatedKeys(before: JsonObject, after: JsonObject, version: string): string[] {
  const patterns = simulatedKeys(version).map((key) => key.split("."));
  const isSimulated = (path: JsonPath) => {
    const server = path.slice(0, 3);
    const wholeServer =
      path[0] === "mcp" && path[1] === "servers" && !(valueAt(before, server) && valueAt(after, server));
    if (wholeServer) return has(version, "mcpServers");
    return (
      !path.includes("fallbacks") && patterns.some((keys) => keys.every((key, i) => key === "*" || key === path[i]))
    );
  };
  const changed = editsBetween(before, after).flatMap(({ path, value }) =>
    leaves(value ?? valueAt(before, path), path),
  );
  return changed.filter((path) => !isSimulated(path)).map((path) => path.join("."));
}

/** The dotted keys to which a patch gives a value that OpenClaw does not take, and that would read as the default. */
export function mistypedKeys(patch: JsonObject, config: JsonObject, version: string): string[] {
  const rows = SETTING_KEYS.flatMap((setting) => keyOf(setting, version) ?? []);
  const isMistyped = (path: JsonPath): boolean => {
    const value = valueAt(patch, path);
    if (value === null || sameJson(value, valueAt(config, path))) return false;
    if (path.at(-1) === "enabled") return typeof value !== "boolean";
    if (path.at(-1) === "cacheRetention") return !["none", "short", "long"].includes(String(value));
    const agentKey = path[0] === "agents" && path[1] !== "defaults" ? path.slice(3).join(".") : null;
    const row = rows.find((row) => row.key === path.join(".") || row.agentKey === agentKey);
    return row !== undefined && row.read(value, { config, version }) === undefined;
  };
  return leaves(patch, [])
    .filter(isMistyped)
    .map((path) => path.join("."));
}

/** `config` may have its secrets masked. `notSimulated` are the dotted keys that change, and that the scenario lacks. */
export function scenarioFromPatch(
  patch: JsonObject,
  config: JsonObject,
  setups: readonly AgentSetup[],
): { scenario: Scenario; notSimulated: string[] } {
  const patched = mergePatch(config, patch);
  const configured = setups.filter((setup) => agentIds(config).includes(setup.agent));
  const byAgent = (configured.length > 0 ? configured : setups).map((setup) => {
    const changes = changesFor(config, patched, setup);
    return { agent: setup.agent, changes: new Map(changes.map((change) => [JSON.stringify(change), change])) };
  });
  const isShared = (id: string) => byAgent.every(({ changes }) => changes.has(id));
  const changes = byAgent.flatMap(({ agent, changes }, index) =>
    [...changes].flatMap(([id, change]) => {
      if (!isShared(id)) return { ...change, agent };
      return index === 0 ? change : [];
    }),
  );
  return { scenario: { changes }, notSimulated: unsimulatedKeys(config, patched, setups[0]?.version.version ?? "") };
}
