// The tool schemas of a run, worked out from those that a report lists for a run under other conditions.
import type { Trigger } from "../../ledger/facts";
import type { PromptPart } from "../../ledger/frame";
import { matchesGlob } from "../config/tools";
import type { AgentSetup, McpServer, ToolSize } from "../setup";
import { has } from "../versions";

/** Characters per o200k token in OpenClaw's and the reference servers' definitions, and the JSON around each one. */
const BUILT_IN_CHARS = { summary: 4.75, schema: 4.22 };
const MCP_CHARS = { summary: 5.5, schema: 4.3 };
const WRAPPER_TOKENS = 12;
/** Each visible tool is also named on a line of the system text. */
const NAME_LINE_TOKENS = 7.5;
/** The tool directory gives a deferred built-in tool its name and this much of its description. */
const DIRECTORY_SUMMARY_CHARS = 180;
const DIRECTORY_FRAME_TOKENS = 110;

// What Tool Search hides is in no log, so these are the sizes on a stock 2026.9.6.
const STOCK_DIRECTORY_TOKENS = 1830;
const STOCK_DEFERRED: ToolSize = { name: "deferred built-in tools", summaryChars: 30_000, schemaChars: 66_500 };
const SEARCH_TOOLS: ToolSize[] = [
  { name: "tool_search", summaryChars: 700, schemaChars: 480 },
  { name: "tool_describe", summaryChars: 130, schemaChars: 120 },
  { name: "tool_call", summaryChars: 330, schemaChars: 300 },
];
/** A server that was never sent or measured. */
const TYPICAL_SERVER: ToolSize = { name: "", summaryChars: 1900, schemaChars: 4000 };

const NEVER_DEFERRED = new Set(
  "apply_patch computer edit exec ls openclaw process read sessions_yield view_image write".split(" "),
);
/** Runs that no owner started go without these. */
const OWNER_ONLY = new Set(
  "automations gateway plugins sessions screen terminal portal conversations_list conversations_send conversations_turn nodes computer mobile_ui openclaw".split(
    " ",
  ),
);
const STOCK_OWNER_ONLY: ToolSize[] = [
  { name: "computer", summaryChars: 1500, schemaChars: 3790 },
  { name: "openclaw", summaryChars: 350, schemaChars: 130 },
];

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

export function toolParts(reported: ToolSize[], from: RunConditions, to: RunConditions, version: string): ToolParts {
  const searched = reported.some(({ name }) => isSearchTool(name));
  const searches =
    from.setup.settings.toolSearch === to.setup.settings.toolSearch ? searched : to.setup.settings.toolSearch;
  const isListed = (prefix: string) => reported.some(({ name }) => name.startsWith(`${prefix}__`));
  let tools = reported;
  if (has(version, "runtimeContextMessage") && byOwner(from.trigger) !== byOwner(to.trigger)) {
    tools = tools.filter(({ name }) => !OWNER_ONLY.has(name)).concat(byOwner(to.trigger) ? STOCK_OWNER_ONLY : []);
  }
  if (searched && !searches) {
    tools = tools.filter(({ name }) => NEVER_DEFERRED.has(name)).concat(STOCK_DEFERRED, serverTools(to.setup.servers));
  }
  if (from.setup !== to.setup) {
    const wasOff = ({ name }: McpServer) => !from.setup.servers.find((server) => server.name === name)?.enabled;
    if (!searched)
      tools = tools.concat(
        serverTools(to.setup.servers.filter((server) => wasOff(server) && !isListed(server.safeName))),
      );
    // A tool that the report lists although its own setup forbids it says that the setup is newer than the report.
    tools = tools.filter(
      ({ name }) =>
        isOffered(name, to.setup, from.setup) ||
        (!isOffered(name, from.setup, from.setup) && reported.some((tool) => tool.name === name)),
    );
  }
  const directoryBefore = searched ? STOCK_DIRECTORY_TOKENS : 0;
  let directory = searches ? directoryBefore : 0;
  if (searches && !searched) {
    const listed = tools.filter(({ name }) => isDeferrable(name) && !splitName(name));
    const lineChars = ({ name, summaryChars }: ToolSize) =>
      name.length + 12 + Math.min(summaryChars, DIRECTORY_SUMMARY_CHARS);
    directory = listed.reduce((sum, tool) => sum + lineChars(tool) / BUILT_IN_CHARS.summary, DIRECTORY_FRAME_TOKENS);
    tools = tools.filter(({ name }) => !isDeferrable(name)).concat(SEARCH_TOOLS);
  }
  const servers = [...to.setup.servers, ...from.setup.servers];
  const parts = tools.map((tool) => toPart(tool, servers));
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
