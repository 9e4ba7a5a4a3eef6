// Writes the switches of skills, MCP servers and tools into a config.
import type { Change } from "../scenario";
import { configGate, skillAllowlist } from "../skills/config-gate";
import { has } from "../versions";
import { type JsonObject, type JsonPath, textsAt, valueAt, withValue } from "./json";
import { agentIds, rosterEntry, rosterOf } from "./roster";
import { expandToolEntry, matchesGlob, readServers, serverGlob } from "./tools";
import { REFUSALS, type WriteContext, type Written } from "./write-context";

type ChangeOf<T extends Change["type"]> = Extract<Change, { type: T }>;

const withItem = (config: JsonObject, path: JsonPath | string, item: string): JsonObject =>
  withValue(config, path, [...new Set([...textsAt(config, path), item])]);

const withItems = (config: JsonObject, path: JsonPath, items: string[]): JsonObject =>
  withValue(config, path, items.length > 0 ? items : undefined);

const entryPath = (config: JsonObject, agent: string | undefined): JsonPath =>
  (agent && rosterEntry(config, agent)?.path) || [];

export function writeSkill(config: JsonObject, { name, enabled }: ChangeOf<"skill">, context: WriteContext): Written {
  const { agent, setups, version } = context;
  const skills = setups.filter((setup) => !agent || setup.agent === agent).flatMap((setup) => setup.skills);
  const skill = skills.find((known) => known.name === name) ?? { name, key: name, origin: "workspace" };
  const flag = ["skills", "entries", skill.key, "enabled"];
  const gateFor = (id: string, within = config) => configGate(within, id, version, skill);

  if (!enabled) {
    if (!agent) return { config: withValue(config, flag, false) };
    if (gateFor(agent)) return { config };
    const allowed = skillAllowlist(config, agent, version) ?? [...new Set(skills.map((known) => known.name))];
    const rest = allowed.filter((other) => other !== name);
    return { config: withValue(config, [...entryPath(config, agent), "skills"], rest) };
  }

  const disabled = valueAt(config, flag) === false;
  if (disabled && agent) return { reason: REFUSALS.allAgentsOnly };
  let next = disabled ? withValue(config, flag, true) : config;
  // A skill that was only disabled returns to the agents that had it, not to those whose own list leaves it out.
  if (disabled && agentIds(config).some((id) => !gateFor(id, next))) return { config: next };
  for (const id of agent ? [agent] : agentIds(config)) {
    const allowed = skillAllowlist(next, id, version);
    const own = agent || rosterEntry(next, id)?.entry.skills;
    const path = own ? [...entryPath(next, id), "skills"] : "agents.defaults.skills";
    if (allowed?.includes(name) === false) next = withValue(next, path, [...allowed, name]);
    if (!gateFor(id, next)) continue;
    if (agent) return { reason: REFUSALS.allAgentsOnly };
    next = withItem(next, "skills.allowBundled", name);
  }
  return { config: next };
}

/** Adds a name to `tools.deny`, or takes it out, of a group too. */
function writeDenied(config: JsonObject, name: string, enabled: boolean, agent: string | undefined): Written {
  const denyPath = (holder: JsonPath) => [...holder, "tools", "deny"];
  const covers = (entry: string) => expandToolEntry(entry).some((glob) => matchesGlob(glob, name));
  const isDenied = (within: JsonObject, holder: JsonPath) => textsAt(within, denyPath(holder)).some(covers);
  const own = entryPath(config, agent);
  if (!enabled) {
    return { config: isDenied(config, []) || isDenied(config, own) ? config : withItem(config, denyPath(own), name) };
  }
  if (agent && isDenied(config, [])) return { reason: REFUSALS.allAgentsOnly };

  let next = config;
  for (const holder of agent ? [own] : [[], ...rosterOf(config).map(({ path }) => path)]) {
    if (!isDenied(next, holder)) continue;
    const names = expandToolEntry(name);
    const entries = textsAt(next, denyPath(holder)).flatMap((entry) =>
      covers(entry) ? expandToolEntry(entry) : entry,
    );
    const rest = entries.filter((entry) => !expandToolEntry(entry).some((tool) => names.includes(tool)));
    next = withItems(next, denyPath(holder), rest);
    if (isDenied(next, holder)) return { reason: REFUSALS.behindPattern };
  }
  return { config: next };
}

export const writeTool = (config: JsonObject, { name, enabled }: ChangeOf<"tool">, { agent }: WriteContext): Written =>
  writeDenied(config, name, enabled, agent);

const serverNamed = (config: JsonObject, name: string, { agent, version }: WriteContext) =>
  readServers(config, agent ?? "", version).find((server) => server.name === name);

export function writeServer(
  config: JsonObject,
  { name, enabled }: ChangeOf<"mcp-server">,
  context: WriteContext,
): Written {
  const { agent, version } = context;
  if (!has(version, "mcpServers")) return { reason: REFUSALS.noKey(version) };
  const server = serverNamed(config, name, context);
  if (!server) return enabled ? { reason: REFUSALS.unknownServer(name) } : { config };
  const path = ["mcp", "servers", name];
  const switchedOff = valueAt(config, [...path, "enabled"]) === false;
  if (agent) {
    return enabled && switchedOff
      ? { reason: REFUSALS.allAgentsOnly }
      : writeDenied(config, serverGlob(server), enabled, agent);
  }
  if (enabled && switchedOff) return { config: withValue(config, [...path, "enabled"], true) };
  if (enabled) return writeDenied(config, serverGlob(server), true, undefined);
  const switched = withValue(config, [...path, "enabled"], false);
  return { config: has(version, "mcpSwitches") ? switched : withValue(config, path, undefined) };
}

export function writeServerInclude(
  config: JsonObject,
  { server, tools }: ChangeOf<"mcp-include">,
  context: WriteContext,
): Written {
  if (!has(context.version, "mcpSwitches")) return { reason: REFUSALS.noKey(context.version) };
  if (!serverNamed(config, server, context)) return { reason: REFUSALS.unknownServer(server) };
  if (context.agent) return { reason: REFUSALS.allAgentsOnly };
  return { config: withItems(config, ["mcp", "servers", server, "toolFilter", "include"], tools) };
}

export function writeServerTool(config: JsonObject, change: ChangeOf<"mcp-tool">, context: WriteContext): Written {
  const { agent, version, setups } = context;
  const { name, enabled } = change;
  if (!has(version, "mcpServers")) return { reason: REFUSALS.noKey(version) };
  const server = serverNamed(config, change.server, context);
  if (!server) return enabled ? { reason: REFUSALS.unknownServer(change.server) } : { config };

  const filter = (list: string) => ["mcp", "servers", server.name, "toolFilter", list];
  const covers = (glob: string) => matchesGlob(glob, name);
  const excluded = textsAt(config, filter("exclude"));
  const included = server.include.length === 0 || server.include.some(covers);
  const filteredOut = !included || excluded.some(covers);
  const deny = (within: JsonObject) =>
    writeDenied(within, `${server.safeName}__${name.replace(/[^\w-]/g, "-")}`, enabled, agent);
  if (!enabled) {
    if (filteredOut) return { config };
    return agent || !has(version, "mcpSwitches") ? deny(config) : { config: withItem(config, filter("exclude"), name) };
  }
  if (!filteredOut) return deny(config);
  if (agent) return { reason: REFUSALS.allAgentsOnly };

  const measured = setups.flatMap((setup) => setup.servers).find((known) => known.name === server.name)?.tools;
  const spell = (glob: string) => measured?.map((tool) => tool.name).filter((tool) => matchesGlob(glob, tool)) ?? glob;
  const rest = excluded.flatMap((glob) => (covers(glob) ? spell(glob) : glob)).filter((glob) => glob !== name);
  if (rest.some(covers)) return { reason: REFUSALS.behindPattern };
  return deny(withItems(included ? config : withItem(config, filter("include"), name), filter("exclude"), rest));
}
