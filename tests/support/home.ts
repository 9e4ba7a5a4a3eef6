// Writes a small OpenClaw home in a few lines:
//   writeHome({ sessions: [conversation().user("Hi").reply("Hello")], files: { "SOUL.md": "Be kind." } })
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mergePatch } from "@/lib/openclaw/config/json";
import type { conversation } from "./conversation";
import { scratchDir } from "./shared";

interface AgentFiles {
  sessions?: ReturnType<typeof conversation>[];
  /** Workspace files by name, such as `SOUL.md`. */
  files?: Record<string, string>;
  /** Workspace skills: descriptions by name. */
  skills?: Record<string, string>;
  /** Characters of each tool's schema, by name. An MCP tool is `server__tool`, and its server enters the config. */
  tools?: Record<string, number>;
  /** More fields for entries of `sessions.json`, by session key. */
  entries?: Record<string, object>;
}

interface HomeFiles extends AgentFiles {
  dir?: string;
  version?: string;
  /** Merged into a minimal config. A string is written as it is; null writes none. */
  config?: object | string | null;
  /** Agents besides `main`. */
  agents?: Record<string, AgentFiles>;
}

const BASE_PROMPT_CHARS = 8000;

/** Writes files by relative path, and returns the folder. */
export function writeFiles(files, dir = scratchDir()) {
  for (const [path, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** The report lists every file whole: cutting is not applied. */
function promptReport(workspace, { files = {}, skills = {}, tools = {} }: AgentFiles, catalogue, generatedAt) {
  const injectedWorkspaceFiles = Object.entries(files).map(([name, text]) => {
    const chars = text.trimEnd().length;
    return {
      name,
      path: join(workspace, name),
      missing: false,
      rawChars: chars,
      injectedChars: chars,
      truncated: false,
    };
  });
  const projectContextChars = injectedWorkspaceFiles.reduce((sum, file) => sum + file.injectedChars, 0);
  return {
    source: "run",
    generatedAt,
    workspaceDir: workspace,
    systemPrompt: { chars: BASE_PROMPT_CHARS + projectContextChars + catalogue.length, projectContextChars },
    injectedWorkspaceFiles,
    skills: {
      promptChars: catalogue.length,
      entries: Object.entries(skills).map((skill) => ({
        name: skill[0],
        blockChars: skillBlock(workspace, skill).length,
      })),
    },
    tools: {
      schemaChars: Object.values(tools).reduce((sum, chars) => sum + chars, 0),
      entries: Object.entries(tools).map(([name, schemaChars]) => ({ name, summaryChars: 100, schemaChars })),
    },
  };
}

const skillBlock = (workspace, [name, description]: string[]) =>
  `<skill>\n    <name>${name}</name>\n    <description>${description}</description>\n` +
  `    <location>${join(workspace, "skills", name, "SKILL.md")}</location>\n  </skill>`;

function writeAgent(dir, agent, workspace, given: AgentFiles) {
  const { sessions = [], files = {}, skills = {}, entries = {} } = given;
  writeFiles(files, workspace);
  for (const [name, description] of Object.entries(skills)) {
    const text = `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n# ${name}\n`;
    writeFiles({ [`skills/${name}/SKILL.md`]: text }, workspace);
  }
  const blocks = Object.entries(skills).map((skill) => `  ${skillBlock(workspace, skill)}\n`);
  const prompt = blocks.length > 0 ? `<available_skills>\n${blocks.join("")}</available_skills>` : "";
  const sessionsDir = join(dir, "agents", agent, "sessions");
  const index = {};
  for (const [position, session] of sessions.entries()) {
    const key = session.key || `agent:${agent}:${position === 0 ? "main" : `chat:${position}`}`;
    writeFiles({ [`${session.id}.jsonl`]: session.jsonl() }, sessionsDir);
    index[key] = {
      sessionId: session.id,
      updatedAt: session.now(),
      skillsSnapshot: { prompt, skills: Object.keys(skills).map((name) => ({ name })) },
      systemPromptReport: promptReport(workspace, given, prompt, session.now()),
      ...entries[key],
    };
  }
  writeFiles({ "sessions.json": JSON.stringify(index) }, sessionsDir);
}

/** Returns the state directory. Transcripts are JSONL whatever the version. */
export function writeHome({
  dir = scratchDir(),
  version = "2026.6.11",
  config = {},
  agents = {},
  ...main
}: HomeFiles = {}) {
  const workspaceOf = (agent) => join(dir, agent === "main" ? "workspace" : `workspace-${agent}`);
  const all = Object.entries({ main, ...agents });
  for (const [agent, files] of all) writeAgent(dir, agent, workspaceOf(agent), files);

  const toolNames = all.flatMap(([, files]) => Object.keys(files.tools ?? {}));
  const servers = toolNames.filter((name) => name.includes("__")).map((name) => name.split("__")[0]);
  const list = all.map(([id]) => ({ id, workspace: workspaceOf(id) }));
  const minimal = {
    meta: { lastTouchedVersion: version },
    gateway: { mode: "local" },
    agents: {
      defaults: { workspace: workspaceOf("main"), model: { primary: "anthropic/claude-sonnet-4-6" } },
      ...(list.length > 1 && { list }),
    },
    ...(servers.length > 0 && {
      mcp: { servers: Object.fromEntries(servers.map((name) => [name, { command: name }])) },
    }),
  };
  if (config === null) return dir;
  const text = typeof config === "string" ? config : JSON.stringify(mergePatch(minimal, config as never), null, 2);
  return writeFiles({ "openclaw.json": text }, dir);
}
