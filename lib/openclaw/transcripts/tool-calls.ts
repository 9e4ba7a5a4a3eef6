// What a result inherits from the call that asked for it.
import { hashText } from "../../text/hash";
import { type Fields, fieldsOf, textOf } from "./fields";
import { previewOf } from "./previews";

export interface ToolUse {
  tool: string;
  deferred: boolean;
  argHash: number;
  skill: string;
  /** Masked. */
  label: string;
  /** A tool that ran inside this call failed. */
  failed: boolean;
}

/** Tool Search's way to a tool whose schema is not in the prompt. */
const DEFERRING_TOOL = "tool_call";

const LABEL_FIELDS = ["command", "path", "file_path", "url", "query", "pattern", "action", "task", "name", "id"];

function skillUsed(tool: string, args: Fields): string {
  const target = tool === "read" ? textOf(args.path ?? args.file_path) : tool === "exec" ? textOf(args.command) : "";
  if (target.includes("SKILL.md")) return /[\\/]([^\\/\s"']{1,100})[\\/]SKILL\.md/.exec(target)?.[1] ?? "";
  const server = target.includes("mcporter") && /mcporter (?:call|list) +["']?(\w[\w-]{0,60})/.exec(target)?.[1];
  return server ? `mcporter:${server}` : "";
}

/** `json` is the arguments as they are sent. */
export function readToolUse(name: string, input: unknown, json: string, secrets: readonly string[]): ToolUse {
  const outer = fieldsOf(input);
  const deferred = name === DEFERRING_TOOL;
  // A catalogue id reads `source:server:tool`.
  const tool =
    (deferred &&
      textOf(outer.id ?? outer.name)
        .split(":")
        .at(-1)) ||
    name;
  const args = deferred ? fieldsOf(outer.args ?? outer.arguments ?? outer.input) : outer;
  const labelField = LABEL_FIELDS.find((field) => typeof args[field] === "string");
  return {
    tool,
    deferred,
    argHash: hashText(json) >>> 2 || 1,
    skill: skillUsed(tool, args),
    label: labelField ? previewOf(textOf(args[labelField]), secrets) : "",
    failed: false,
  };
}

export function resultFailed(result: Fields, text: string): boolean {
  const { exitCode, status } = fieldsOf(result.details);
  if (result.isError === true || status === "error" || status === "failed") return true;
  return typeof exitCode === "number" ? exitCode !== 0 : /\(Command exited with code [1-9]\d*\)$/.test(text.slice(-40));
}
