// The openclaw.json that every scenario starts from: the mock provider, and nothing that calls out.
import { has } from "@/lib/openclaw/versions";
import { PRICES } from "../../provider/prices.mjs";
import { GATEWAY_PORT, GATEWAY_TOKEN, PROVIDER_PORT, WORKSPACE } from "../../sandbox/layout.mjs";

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** RFC 7386. The tests keep their own, so that the real side of a pair owes nothing to the code under test. */
export function mergePatch(target, patch) {
  if (!isObject(patch)) return patch;
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = mergePatch(result[key], value);
  }
  return result;
}

export const agentDefaults = (defaults) => ({ agents: { defaults } });

export function baseConfig(version) {
  const models = Object.entries(PRICES).map(([id, cost]) => ({
    id,
    name: id,
    reasoning: true,
    input: ["text", "image"],
    contextWindow: 200_000,
    maxTokens: 16_000,
    cost,
  }));
  const config = {
    update: { checkOnStart: false },
    discovery: { mdns: { mode: "off" } },
    gateway: { mode: "local", bind: "loopback", port: GATEWAY_PORT, auth: { mode: "token", token: GATEWAY_TOKEN } },
    models: {
      providers: {
        anthropic: {
          baseUrl: `http://127.0.0.1:${PROVIDER_PORT}`,
          apiKey: "mock-key",
          api: "anthropic-messages",
          models,
        },
      },
    },
    ...agentDefaults({
      workspace: WORKSPACE,
      skipBootstrap: true,
      userTimezone: "UTC",
      model: { primary: "anthropic/claude-sonnet-4-6" },
      heartbeat: { every: "0m" },
      contextPruning: { mode: "off" },
    }),
  };
  // Memory search must not ask for embeddings, and the weekly skill review would land in some runs and not in others.
  const quiet = has(version, "detachedRuns")
    ? {
        telemetry: { enabled: false },
        models: { catalogRefresh: { enabled: false } },
        memory: { search: { provider: "none" } },
        skills: { workshop: { autonomous: { mode: "off" } } },
      }
    : { models: { pricing: { enabled: false } }, ...agentDefaults({ memorySearch: { enabled: false } }) };
  return mergePatch(config, quiet);
}

/** A config patch that adds reference MCP servers: `filesystem`, `memory` or `everything`. */
export function mcpServers(...names) {
  const entry = (name) => `/opt/mcp/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`;
  const servers = {
    filesystem: { args: [entry("filesystem"), WORKSPACE] },
    memory: { args: [entry("memory")], env: { MEMORY_FILE_PATH: "/home/demo/graph.jsonl" } },
    everything: { args: [entry("everything"), "stdio"] },
  };
  return { mcp: { servers: Object.fromEntries(names.map((name) => [name, { command: "node", ...servers[name] }])) } };
}
