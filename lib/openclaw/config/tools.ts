// The MCP servers and the denied tools of a config.
import type { McpServer, ToolSize } from "../setup";
import { has } from "../versions";
import { type JsonObject, objectAt, textsAt, valueAt } from "./json";
import { rosterEntry } from "./roster";

const MAX_PREFIX_CHARS = 30;

function safeName(name: string, taken: Set<string>): string {
  const plain = name.trim().replace(/[^\w-]/g, "-") || "mcp";
  const base = (/^[a-z]/i.test(plain) ? plain : `mcp-${plain}`).slice(0, MAX_PREFIX_CHARS);
  let candidate = base;
  for (let n = 2; taken.has(candidate.toLowerCase()); n++) {
    candidate = `${base.slice(0, MAX_PREFIX_CHARS - `-${n}`.length)}-${n}`;
  }
  taken.add(candidate.toLowerCase());
  return candidate;
}

/** `*` stands for any text, and case does not matter. */
export function matchesGlob(glob: string, name: string): boolean {
  const parts = glob.split(/\*+/).map((part) => part.replace(/[^\w-]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`, "i").test(name);
}

/** The entry of `tools.deny` that takes all of a server's tools from one agent. */
export const serverGlob = (server: Pick<McpServer, "safeName">): string => `${server.safeName}__*`;

export function readServers(
  config: JsonObject,
  agent: string,
  version: string,
  measured: Record<string, ToolSize[]> = {},
): McpServer[] {
  if (!has(version, "mcpServers")) return [];
  const switches = has(version, "mcpSwitches");
  const denied = denyListOf(config, agent);
  const taken = new Set<string>();
  return Object.entries(objectAt(config, "mcp.servers")).map(([name, entry]) => {
    const server = { name, safeName: safeName(name, taken) };
    const off = (switches && valueAt(entry, "enabled") === false) || denied.includes(serverGlob(server));
    const prefix = `${server.safeName}__`;
    const deniedOwn = denied.filter((tool) => tool.startsWith(prefix) && tool !== serverGlob(server));
    return {
      ...server,
      enabled: !off,
      include: switches ? textsAt(entry, "toolFilter.include") : [],
      exclude: [
        ...(switches ? textsAt(entry, "toolFilter.exclude") : []),
        ...deniedOwn.map((tool) => tool.slice(prefix.length)),
      ],
      tools: Object.hasOwn(measured, name) ? (measured[name] ?? null) : null,
    };
  });
}

/** The members of each group over all versions; a name that a version lacks matches nothing there. */
const TOOL_GROUPS: Record<string, string> = {
  fs: "ls read write edit apply_patch",
  runtime: "exec process code_execution secrets",
  web: "web_search web_fetch x_search",
  memory: "memory_search memory_get",
  sessions:
    "sessions sessions_* conversations_* github_identity_status github_publish agents_wait subagents session_status suggest_task dismiss_task",
  ui: "browser canvas screen theme dashboard terminal portal show_widget",
  messaging: "message",
  automation: "heartbeat_respond cron automations gateway plugins openclaw",
  nodes: "nodes computer mobile_ui",
  agents: "agents_list get_goal create_goal update_goal update_plan progress_card ask_user skill_workshop",
  media: "image view_image image_generate music_generate video_generate tts pdf",
};
const ALIASES = new Map([
  ["bash", ["exec"]],
  ["apply-patch", ["apply_patch"]],
  ["cron", ["cron", "automations"]],
  ...Object.entries(TOOL_GROUPS).map(([group, tools]) => [`group:${group}`, tools.split(" ")] as const),
]);
const CODING_TOOLS = ["ls", "read", "write", "edit", "apply_patch", "exec", "process"];

/** The tool names or globs that one entry of `tools.deny` stands for. */
export function expandToolEntry(entry: string): string[] {
  if (entry.toLowerCase() !== "group:openclaw") return ALIASES.get(entry.toLowerCase()) ?? [entry];
  return Object.values(TOOL_GROUPS)
    .flatMap((tools) => tools.split(" "))
    .filter((tool) => !CODING_TOOLS.includes(tool));
}

const denyListOf = (config: JsonObject, agent: string): string[] =>
  [config, rosterEntry(config, agent)?.entry].flatMap((holder) => textsAt(holder, "tools.deny"));

export function readDeniedTools(config: JsonObject, agent: string, version: string): string[] {
  const prefixes = readServers(config, agent, version).map((server) => `${server.safeName}__`);
  // What is denied of a server is part of that server's state.
  const builtIn = denyListOf(config, agent).filter((tool) => !prefixes.some((prefix) => tool.startsWith(prefix)));
  return [...new Set(builtIn.flatMap(expandToolEntry))];
}
