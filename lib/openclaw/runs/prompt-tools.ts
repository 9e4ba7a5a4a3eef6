// The tool schemas of a run, worked out from those that a report lists for a run under other conditions.
import type { Trigger } from "../../ledger/facts";
import type { PromptPart } from "../../ledger/frame";
import { matchesGlob } from "../config/tools";
import type { AgentSetup, McpServer, ToolSize } from "../setup";
import { has } from "../versions";
import { SEARCH_TOOLS, stockTools } from "./stock-tools";

/** Characters per o200k token in OpenClaw's and the reference servers' definitions, and the JSON around each one. */
const BUILT_IN_CHARS = { summary: 4.75, schema: 4.22 };
const MCP_CHARS = { summary: 5.5, schema: 4.3 };
const WRAPPER_TOKENS = 12;
/** Each visible tool is also named on a line of the system text. */
const NAME_LINE_TOKENS = 7.5;
/** The tool directory gives a deferred built-in tool its name and this much of its description. */
const DIRECTORY_SUMMARY_CHARS = 180;
const DIRECTORY_FRAME_TOKENS = 110;

/** A server, or one tool of a server, that was never sent or measured. */
const TYPICAL_SERVER: ToolSize = { name: "", summaryChars: 1900, schemaChars: 4000 };
const TYPICAL_MCP_TOOL = { summaryChars: 150, schemaChars: 240 };

const NEVER_DEFERRED = new Set(
  "apply_patch computer edit exec ls openclaw process read sessions_yield view_image write".split(" "),
);
/** Runs that no owner started go without these. */
const OWNER_ONLY = new Set(
  "automations gateway plugins sessions screen terminal portal conversations_list conversations_send conversations_turn nodes computer mobile_ui openclaw".split(
    " ",
  ),
);

export const isSearchTool = (name: string): boolean => name === "tool_search" || name === "tool_describe";
export const isDeferrable = (name: string): boolean =>
  !NEVER_DEFERRED.has(name) && !isSearchTool(name) && name !== "tool_call";

export function toolTokens({ name, summaryChars, schemaChars }: ToolSize): number {
  const chars = name.includes("__") ? MCP_CHARS : BUILT_IN_CHARS;
  return summaryChars / chars.summary + schemaChars / chars.schema + WRAPPER_TOKENS;
}

const splitName = (name: string): [server: string, tool: string] | null => {
  const at = name.indexOf("__");
  return at > 0 ? [name.slice(0, at), name.slice(at + 2)] : null;
};

const matchesAny = (globs: string[], name: string): boolean => globs.some((glob) => matchesGlob(glob, name));

const offers = (server: McpServer, tool: string): boolean =>
  server.enabled &&
  !matchesAny(server.exclude, tool) &&
  (server.include.length === 0 || matchesAny(server.include, tool));

/** A server that neither setup knows came from a plugin or from a config we don't have, and is left alone. */
export function isOffered(name: string, setup: AgentSetup, earlier: AgentSetup): boolean {
  if (matchesAny(setup.deniedTools, name)) return false;
  const [prefix, tool] = splitName(name) ?? [];
  if (tool === undefined) return true;
  const server = setup.servers.find(({ safeName }) => safeName === prefix);
  return server ? offers(server, tool) : !earlier.servers.some(({ safeName }) => safeName === prefix);
}

export interface RunConditions {
  setup: AgentSetup;
  trigger: Trigger;
}

export interface ToolParts {
  parts: PromptPart[];
  /** The tool directory in the reported run and in the new one. */
  directoryBefore: number;
  directory: number;
  /** How much the list of tool names in the system text grows. */
  nameLines: number;
}

const byOwner = (trigger: Trigger): boolean => trigger === "chat" || trigger === "cron";

function serverTools(servers: McpServer[]): ToolSize[] {
  return servers.flatMap((server) =>
    (server.tools ?? [TYPICAL_SERVER]).map((tool) => ({ ...tool, name: `${server.safeName}__${tool.name}` })),
  );
}

function toPart(tool: ToolSize, servers: McpServer[]): PromptPart {
  const [prefix, detail] = splitName(tool.name) ?? [];
  const tokens = toolTokens(tool);
  if (prefix === undefined || detail === undefined) return { kind: "tool-schema", name: tool.name, detail: "", tokens };
  return {
    kind: "mcp-schema",
    name: servers.find(({ safeName }) => safeName === prefix)?.name ?? prefix,
    detail,
    tokens,
  };
}

/** A server's tools as far as they are known: measured, or named in its filter. */
function namedTools({ safeName, tools, include, exclude }: McpServer): ToolSize[] {
  const known = tools ?? [...include, ...exclude].map((name) => ({ ...TYPICAL_MCP_TOOL, name }));
  return known.map((tool) => ({ ...tool, name: `${safeName}__${tool.name}` }));
}

/** What the setup `from` kept out of a report, whether or not `to` offers it. */
function keptOut(reported: ToolSize[], from: AgentSetup, to: AgentSetup, stock: ToolSize[]): ToolSize[] {
  const ofServers = to.servers.flatMap((server) => {
    const earlier = from.servers.find(({ name }) => name === server.name);
    const listed = reported.filter(({ name }) => name.startsWith(`${server.safeName}__`));
    if (!earlier?.enabled)
      return listed.length > 0 ? [] : server.include.length > 0 ? namedTools(server) : serverTools([server]);
    const unknownRest = !server.tools && earlier.include.length > 0 && server.include.length === 0;
    return unknownRest ? serverTools([server]) : [...namedTools(earlier), ...namedTools(server)];
  });
  const missing = [...stock, ...ofServers].filter(
    ({ name }) =>
      (!isOffered(name, from, from) || !isOffered(name, from, to)) && !reported.some((tool) => tool.name === name),
  );
  return [...new Map(missing.map((tool) => [tool.name, tool])).values()];
}

/** The directory names the built-in tools that Tool Search hides. */
const directoryTokens = (tools: ToolSize[]): number =>
  tools
    .filter(({ name }) => isDeferrable(name) && !splitName(name))
    .reduce(
      (sum, { name, summaryChars }) =>
        sum + (name.length + 12 + Math.min(summaryChars, DIRECTORY_SUMMARY_CHARS)) / BUILT_IN_CHARS.summary,
      DIRECTORY_FRAME_TOKENS,
    );

/** In 2026.6, a run that belongs to no channel gets the message tool with every channel's actions. */
const ALL_CHANNELS_SCHEMA_CHARS = 3900;

export const hasNoChannel = ({ trigger, setup }: RunConditions): boolean =>
  trigger === "cron" || (trigger === "heartbeat" && setup.settings.heartbeatIsolated);

function withMessageTool(tool: ToolSize, from: RunConditions, to: RunConditions, version: string): ToolSize {
  if (tool.name !== "message" || !has(version, "cacheBoundary") || has(version, "runtimeContextMessage")) return tool;
  const change = (Number(hasNoChannel(to)) - Number(hasNoChannel(from))) * ALL_CHANNELS_SCHEMA_CHARS;
  return { ...tool, schemaChars: Math.max(tool.schemaChars / 4, tool.schemaChars + change) };
}

export function toolParts(reported: ToolSize[], from: RunConditions, to: RunConditions, version: string): ToolParts {
  const searched = reported.some(({ name }) => isSearchTool(name));
  const searches =
    from.setup.settings.toolSearch === to.setup.settings.toolSearch ? searched : to.setup.settings.toolSearch;
  const withholds = has(version, "runtimeContextMessage");
  const stockFor = (trigger: Trigger) =>
    stockTools(version).filter(({ name }) => !withholds || byOwner(trigger) || !OWNER_ONLY.has(name));
  const offeredBefore = (tools: ToolSize[]) => tools.filter(({ name }) => isOffered(name, from.setup, from.setup));
  const stock = stockFor(to.trigger);

  // First every tool that the run would have without Tool Search.
  let tools = reported;
  if (searched) {
    const hidden = [...stock.filter(({ name }) => isDeferrable(name)), ...serverTools(from.setup.servers)];
    tools = tools.filter(({ name }) => NEVER_DEFERRED.has(name)).concat(offeredBefore(hidden));
  }
  if (withholds && byOwner(from.trigger) !== byOwner(to.trigger)) {
    const owners = offeredBefore(stock.filter(({ name }) => OWNER_ONLY.has(name)));
    tools = tools.filter(({ name }) => !OWNER_ONLY.has(name)).concat(owners);
  }
  if (from.setup !== to.setup) {
    // A tool that the report lists although its own setup forbids it says that the setup is newer than the report.
    tools = [...tools, ...keptOut(tools, from.setup, to.setup, stock)].filter(
      (tool) =>
        isOffered(tool.name, to.setup, from.setup) ||
        (!isOffered(tool.name, from.setup, from.setup) && reported.includes(tool)),
    );
  }
  const directoryBefore = searched ? directoryTokens(offeredBefore(stockFor(from.trigger))) : 0;
  const directory = searches ? directoryTokens(tools) : 0;
  if (searches) {
    // A report can list a tool that Tool Search leaves in view although we would expect it hidden.
    const own = searched ? reported.filter(({ name }) => !NEVER_DEFERRED.has(name)) : SEARCH_TOOLS;
    const stays = ({ name }: ToolSize) =>
      isOffered(name, to.setup, from.setup) || !isOffered(name, from.setup, from.setup);
    tools = tools.filter(({ name }) => !isDeferrable(name)).concat(own.filter(stays));
  }
  const servers = [...to.setup.servers, ...from.setup.servers];
  const parts = tools.map((tool) => toPart(withMessageTool(tool, from, to, version), servers));
  return {
    parts: [
      ...parts.filter(({ kind }) => kind === "tool-schema"),
      ...parts.filter(({ kind }) => kind === "mcp-schema"),
    ],
    directoryBefore,
    directory,
    nameLines: (tools.length - reported.length) * NAME_LINE_TOKENS,
  };
}
