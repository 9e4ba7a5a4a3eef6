import { type JsonObject, objectAt, textAt } from "../../openclaw/config/json";

/** The tool that really runs, also behind Tool Search's `tool_call`, whose ids may be `source:owner:name`. */
export function realCall(tool: string, args: JsonObject): { tool: string; args: JsonObject } {
  const id = tool === "tool_call" ? textAt(args, "id") : undefined;
  return id ? { tool: id.slice(id.lastIndexOf(":") + 1), args: objectAt(args, "args") } : { tool, args };
}

/** The path or command line of a call, with forward slashes. */
export const targetOf = (args: JsonObject): string =>
  (textAt(args, "path") ?? textAt(args, "file_path") ?? textAt(args, "command") ?? "").replaceAll("\\", "/");

/** The folder of the SKILL.md that a path or command line names. */
export const skillFolderIn = (target: string): string | undefined => target.match(/\/([^/]+)\/SKILL\.md\b/)?.[1];
