// Prints new values in the manner of the file that they go into.
import JSON5 from "json5";
import type { Json } from "../../openclaw/config/json";
import type { Node } from "./syntax";

export interface Style {
  newline: string;
  /** One level of indentation; empty for a file on one line. */
  step: string;
  quote: string;
  bareKeys: boolean;
  trailingCommas: boolean;
}

/** The white space that opens the line on which `offset` lies. */
export function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

function firstQuote(text: string, node: Node): string | undefined {
  if (node.kind === "scalar") return /["']/.exec(text.charAt(node.start))?.[0];
  return node.members.map((member) => firstQuote(text, member.value)).find(Boolean);
}

export function styleOf(text: string, root: Node): Style {
  const [first] = root.members;
  const oneLine = first !== undefined && !text.slice(root.start, root.end).includes("\n");
  return {
    newline: text.includes("\r\n") ? "\r\n" : "\n",
    step: oneLine ? "" : (first && indentAt(text, first.start)) || "  ",
    quote: firstQuote(text, root) ?? '"',
    bareKeys: root.kind === "object" && root.members.some((member) => !/["']/.test(text.charAt(member.start))),
    trailingCommas: (root.members.at(-1)?.comma ?? -1) >= 0,
  };
}

const printString = (text: string, style: Style): string =>
  style.quote === '"' ? JSON.stringify(text) : JSON5.stringify(text, { quote: style.quote });

export const printKey = (key: string, style: Style): string =>
  style.bareKeys && /^[A-Za-z_$][\w$]*$/.test(key) ? key : printString(key, style);

const LONGEST_ONE_LINE_VALUE = 60;

/** `indent` is that of the line on which the value starts; null keeps the value on that line. */
export function printValue(value: Json, style: Style, indent: string | null): string {
  if (typeof value === "string") return printString(value, style);
  if (value === null || typeof value !== "object") return String(value);

  const inner = indent === null ? null : indent + style.step;
  const parts = Object.entries(value).map(
    ([key, item]) => (Array.isArray(value) ? "" : `${printKey(key, style)}: `) + printValue(item, style, inner),
  );
  const [open, close, pad] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", " "];
  if (parts.length === 0) return open + close;

  const oneLine = open + pad + parts.join(", ") + pad + close;
  if (inner === null || (oneLine.length <= LONGEST_ONE_LINE_VALUE && !oneLine.includes("\n"))) return oneLine;
  const lines = parts.map((part) => style.newline + inner + part).join(",");
  return open + lines + (style.trailingCommas ? "," : "") + style.newline + indent + close;
}
