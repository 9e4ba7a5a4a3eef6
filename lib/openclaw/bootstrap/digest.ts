// Which lines of an oversized AGENTS.md OpenClaw takes for rules, and which of those it keeps.
import { has } from "../versions";
import type { Piece } from "./cut";

export interface Rule {
  lines: Piece[];
  chars: number;
  urgent: boolean;
}

const MAX_LINE_CHARS = 240;

const anyWord = (words: string) => new RegExp(`\\b(?:${words.replaceAll(", ", "|")})\\b`, "iu");
const URGENT_WORDS = anyWord(
  "must, never, do not, required, security, secret, credential, scoped, before subtree, AGENTS\\.md",
);
const RULE_WORDS = anyWord("owner, test, validation, command, commit, push, github, pr");
const URGENT_CHINESE = /禁止|不得|切勿|嚴禁|絕不|絕對不|🔴/u;
const RULE_CHINESE = /必須|務必|一律|紅線/u;
const HEADING_OR_ITEM = /^(#{1,6}|[-*+]|\d+[.)]) \S/;
const FENCE = /^(```|~~~)/;

function tidy(line: string, start: number): Piece {
  const flat = line.trim().replace(/\s+/g, " ");
  if (flat.length <= MAX_LINE_CHARS) return { text: flat, range: [start, start + line.length] };
  const head = flat.slice(0, MAX_LINE_CHARS - 1).replace(/[\ud800-\udbff]$/, "");
  return { text: `${head}…`, range: [start, start + head.length] };
}

export function digestRules(text: string, version: string): Rule[] {
  const contextual = has(version, "contextualDigest");
  const rules: Rule[] = [];
  let lead: Piece[] = [];
  let start = 0;
  for (const source of text.split("\n")) {
    const line = tidy(source, start);
    start += source.length + 1;
    const urgent = URGENT_WORDS.test(line.text) || (contextual && URGENT_CHINESE.test(line.text));
    const worded = RULE_WORDS.test(line.text) || (contextual && RULE_CHINESE.test(line.text));
    const skipped = line.text === "" || (contextual && FENCE.test(line.text));
    const isRule = !skipped && (urgent || worded || HEADING_OR_ITEM.test(line.text));
    if (isRule) {
      const lines = [...lead, line];
      rules.push({ lines, urgent, chars: lines.map((piece) => piece.text).join("\n").length });
    }
    lead = contextual && !skipped && !isRule ? [line] : [];
  }
  return rules;
}

/** Urgent rules get room first; the result is in the file's order. */
export function pickRules(rules: Rule[], room: number): Rule[] {
  const picked = new Set<Rule>();
  // Every rule but the first also takes a line break.
  let left = room + 1;
  for (const rule of rules.toSorted((a, b) => Number(b.urgent) - Number(a.urgent))) {
    if (rule.chars + 1 > left) continue;
    picked.add(rule);
    left -= rule.chars + 1;
  }
  return rules.filter((rule) => picked.has(rule));
}
