// How OpenClaw would reach an MCP server, from its entry in the config.
import { asText, isObject, type Json, type JsonObject } from "../../openclaw/config/json";

export interface StdioLaunch {
  kind: "stdio";
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string | undefined;
}

export interface HttpLaunch {
  kind: "sse" | "streamable-http";
  url: string;
  headers: Record<string, string>;
}

export type Launch = StdioLaunch | HttpLaunch;

const stringsOf = (value: Json | undefined): Record<string, string> =>
  Object.fromEntries(Object.entries(isObject(value) ? value : {}).map(([key, item]) => [key, String(item)]));

/** A command wins over a URL, and a URL without a transport means SSE. Null if the entry has neither. */
export function launchOf(entry: JsonObject): Launch | null {
  const command = asText(entry.command);
  if (command) {
    const args = Array.isArray(entry.args) ? entry.args.map(String) : [];
    const cwd = asText(entry.cwd) ?? asText(entry.workingDirectory);
    return { kind: "stdio", command, args, env: stringsOf(entry.env), cwd };
  }
  const url = asText(entry.url);
  if (!url || !/^https?:\/\//i.test(url)) return null;
  const transport = (asText(entry.transport) ?? asText(entry.type))?.toLowerCase();
  const kind = transport === "streamable-http" || transport === "http" ? "streamable-http" : "sse";
  return { kind, url, headers: stringsOf(entry.headers) };
}
