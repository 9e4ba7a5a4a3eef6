// Measures from a whole request what OpenClaw's prompt report would say of it.
import { countTokens } from "../../ledger/tokenizer";
import type { PromptReport, ToolSize } from "../../openclaw/setup";
import { type Fields, fieldsOf, textOf } from "../../openclaw/transcripts/fields";
import type { Era } from "../../openclaw/transcripts/version-signs";
import { hashText } from "../../text/hash";

/** Goes between the blocks of a system prompt, where OpenClaw itself has it before sending. */
export const BLOCK_BREAK = "\n<!-- OPENCLAW_CACHE_BOUNDARY -->\n";

const FILE_HEADING = /^## (?:[^\n]{0,500}[\\/])?([A-Z]+\.md|memory\.md)\n/gm;
/** What can follow the last bootstrap file. */
const AFTER_FILES = /^(## (Silent Replies|Heartbeats|Runtime)$|# Dynamic Project Context$|<!-- \/?openclaw)/im;

const MAX_COUNTED_TEXTS = 2000;
const counted = new Map<number, number>();

/** The same files and skills come with every request, so each is tokenized once. */
function tokensOf(text: string): number {
  const key = hashText(text);
  if (counted.size > MAX_COUNTED_TEXTS) counted.clear();
  const tokens = counted.get(key) ?? countTokens(text);
  counted.set(key, tokens);
  return tokens;
}

function measureFiles(system: string): PromptReport["files"] {
  const context = system.slice(Math.max(0, system.search(/^# Project Context$/m)));
  const [, ...namesAndTexts] = context.split(FILE_HEADING);
  const files: PromptReport["files"] = [];
  for (let at = 0; at < namesAndTexts.length; at += 2) {
    const [name = "", section = ""] = namesAndTexts.slice(at, at + 2);
    const text = (section.split(AFTER_FILES, 1)[0] ?? "").trim();
    const missing = text.startsWith("[MISSING]");
    const wholeChars = /…\(truncated [^\n]{1,200} of (\d+)\)…/.exec(text)?.[1];
    const rawChars = missing ? 0 : Number(wholeChars ?? text.length);
    files.push({ name, missing, rawChars, injectedChars: text.length, tokens: tokensOf(text) });
  }
  return files;
}

function measureSkills(system: string): Pick<PromptReport, "skills" | "skillsChars"> {
  // The instructions above the list name the bare tag too.
  const start = system.search(/<available_skills>\s*<skill>/);
  const end = system.indexOf("</available_skills>", start);
  if (start < 0 || end < 0) return { skills: [], skillsChars: 0 };
  const blocks = system.slice(start, end).split("<skill>").slice(1);
  const skills = blocks.map((block) => ({
    name: /<name>([^<]{1,200})</.exec(block)?.[1] ?? "unknown",
    chars: "<skill>".length + block.trimEnd().length,
    tokens: tokensOf(`<skill>${block}`),
  }));
  return { skills, skillsChars: end - start };
}

function measureTool(definition: Fields): ToolSize {
  const tool = fieldsOf(definition.function ?? definition);
  return {
    name: textOf(tool.name ?? tool.type).slice(0, 200),
    summaryChars: textOf(tool.description).length,
    schemaChars: JSON.stringify(tool.input_schema ?? tool.parameters ?? {}).length,
  };
}

export function measurePrompt(time: number, system: string, tools: Fields[]): PromptReport {
  return {
    time,
    systemChars: system.length,
    files: measureFiles(system),
    ...measureSkills(system),
    tools: tools.map(measureTool),
  };
}

/** Which release wrote a system prompt, by its sections. One that is not OpenClaw's gets the release that adds least. */
export function eraOfPrompt(system: string): Era {
  if (system.includes("<!-- openclaw:attempt:")) return "newest";
  return system.includes("\n## Reply Tags\n") ? "oldest" : "middle";
}
