import { type JsonObject, objectAt, textAt } from "../../openclaw/config/json";

/** The tool that really runs, also behind Tool Search's `tool_call`, whose ids may be `source:owner:name`. */
export function realCall(tool: string, args: JsonObject): { tool: string; args: JsonObject } {
  const id = tool === "tool_call" ? textAt(args, "id") : undefined;
  return id ? { tool: id.slice(id.lastIndexOf(":") + 1), args: objectAt(args, "args") } : { tool, args };
}

/** The path, command line or code of a call, with forward slashes. */
export const targetOf = (args: JsonObject): string =>
  (["path", "file_path", "command", "code"].map((key) => textAt(args, key)).find(Boolean) ?? "").replaceAll("\\", "/");

/** The skill that a call reads: the folder of a SKILL.md, or the name that Code Mode's `skills.read` is given. */
export const skillReadBy = (target: string): string | undefined =>
  (target.match(/\/([^/]+)\/SKILL\.md\b/) ?? target.match(/\bskills\.read\(\s*["'`]([^"'`]+)/))?.[1];
