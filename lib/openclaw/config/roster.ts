// The agents that a config names, in `agents.entries` or the older `agents.list`.
import { has } from "../versions";
import { isObject, type JsonObject, type JsonPath, objectAt, textAt, valueAt } from "./json";

const MAIN_AGENT = "main";

export interface RosterEntry {
  id: string;
  path: JsonPath;
  entry: JsonObject;
}

function normalizeId(id: string | undefined): string {
  const plain = (id ?? "").toLowerCase().replace(/[^a-z\d_-]+/g, "-");
  return plain.replace(/^-+|-+$/g, "").slice(0, 64) || MAIN_AGENT;
}

export function rosterOf(config: JsonObject): RosterEntry[] {
  const entries = Object.entries(objectAt(config, "agents.entries"));
  const list = valueAt(config, "agents.list");
  const found =
    entries.length === 0 && Array.isArray(list)
      ? list.map((entry, index) => ({ id: textAt(entry, "id"), path: ["agents", "list", index], entry }))
      : entries.map(([id, entry]) => ({ id, path: ["agents", "entries", id], entry }));
  return found.flatMap(({ id, path, entry }) => (isObject(entry) ? [{ id: normalizeId(id), path, entry }] : []));
}

export const rosterEntry = (config: JsonObject, agent: string): RosterEntry | undefined =>
  rosterOf(config).find(({ id }) => id === agent);

export function agentIds(config: JsonObject): string[] {
  const ids = rosterOf(config).map(({ id }) => id);
  return ids.length > 0 ? ids : [MAIN_AGENT];
}

export function defaultAgent(config: JsonObject): string {
  const roster = rosterOf(config);
  return (roster.find(({ entry }) => entry.default === true) ?? roster[0])?.id ?? MAIN_AGENT;
}

/** Once any agent has a `heartbeat` block of its own, only such agents beat. */
export function beatingAgents(config: JsonObject, version: string): string[] {
  const explicit = rosterOf(config).filter(({ entry }) => entry.heartbeat);
  if (explicit.length > 0) return explicit.map(({ id }) => id);
  const shared = valueAt(config, "agents.defaults.heartbeat");
  if (!shared || !has(version, "agentEntries")) return [defaultAgent(config)];
  const named = textAt(shared, "agentId");
  return named ? [normalizeId(named)] : agentIds(config);
}
