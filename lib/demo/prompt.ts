// The fixed part of a demo prompt: its size in tokens, and the report that OpenClaw would write of it.
import type { Trigger } from "../ledger/facts";
import { injectBootstrap } from "../openclaw/bootstrap/inject";
import type { AgentSetup, ToolSize } from "../openclaw/setup";
import { buildCatalogue } from "../openclaw/skills/catalogue";

/** OpenClaw's own instructions. A sub-agent gets a shorter form. */
const BASE_CHARS = { full: 15_700, subagent: 8000 };
const CHARS_PER_TOKEN = 4.2;
/** The JSON around a tool's name, description and schema. */
const TOOL_FRAME_CHARS = 45;

const sum = <T>(list: T[], size: (each: T) => number): number => list.reduce((total, each) => total + size(each), 0);

export function fixedPrompt(setup: AgentSetup, tools: ToolSize[], trigger: Trigger) {
  const { version } = setup.version;
  const files = injectBootstrap(setup.bootstrap, setup.settings, version, { trigger });
  const catalogue = buildCatalogue(setup.skills, setup.settings, version);
  const baseChars = trigger === "subagent" ? BASE_CHARS.subagent : BASE_CHARS.full;
  const toolChars = sum(tools, (tool) => tool.name.length + tool.summaryChars + tool.schemaChars + TOOL_FRAME_CHARS);
  const projectContextChars = sum(files, (file) => file.injectedChars);
  return {
    tokens: Math.round(
      (baseChars + toolChars) / CHARS_PER_TOKEN + catalogue.tokens + sum(files, (file) => file.tokens),
    ),
    report: {
      source: "run",
      systemPrompt: { chars: baseChars + projectContextChars + catalogue.chars, projectContextChars },
      injectedWorkspaceFiles: files.map(({ name, path, missing, rawChars, injectedChars, truncated }) => ({
        name,
        path,
        missing,
        rawChars,
        injectedChars,
        truncated,
      })),
      skills: {
        promptChars: catalogue.chars,
        entries: catalogue.entries.map(({ name, chars }) => ({ name, blockChars: chars })),
      },
      tools: { schemaChars: sum(tools, (tool) => tool.schemaChars), entries: tools },
    },
  };
}

export type FixedPrompt = ReturnType<typeof fixedPrompt>;
