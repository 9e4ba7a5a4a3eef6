// Stands in for OpenClaw around the plugin, calling it in the order that the real one does. tests/live has the real one.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import plugin from "@/lib/plugin/gateway/index";
import { scratchDir } from "./shared";

export const RUNTIME_CONTEXT = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\nnone\n<<<END_OPENCLAW_INTERNAL_CONTEXT>>>";

let runs = 0;

export function pluginHost(
  pluginConfig,
  { stateDir = scratchDir(), eligible = [], version = "2026.9.6", entry = plugin } = {},
) {
  const workspace = join(stateDir, "workspace");
  mkdirSync(workspace, { recursive: true });
  const hooks = {};
  const replacements = [];
  const middleware = [];
  const warnings = [];
  entry.register({
    config: {},
    pluginConfig,
    logger: { warn: (message) => warnings.push(message) },
    runtime: {
      version,
      state: { resolveStateDir: () => stateDir },
      agent: {
        resolveAgentWorkspaceDir: () => workspace,
        session: { getSessionEntry: () => ({ skillsSnapshot: { skills: eligible.map((name) => ({ name })) } }) },
      },
    },
    on(name, handler) {
      hooks[name] = [...(hooks[name] ?? []), handler];
    },
    registerTextTransforms: ({ input }) => replacements.push(...input),
    registerAgentToolResultMiddleware: (handler) => middleware.push(handler),
  });

  const fire = async (name, event, context) =>
    (await Promise.all((hooks[name] ?? []).map((handler) => handler(event, context)))).find(Boolean);
  const transform = (text) => replacements.reduce((next, { from, to }) => next.replace(from, to), text);
  const location = (name) => join(workspace, "skills", name, "SKILL.md");
  const context = { agentId: "main", sessionKey: `agent:main:${stateDir}`, runId: "", trigger: "user" };

  return {
    stateDir,
    sessionKey: context.sessionKey,
    workspace,
    warnings,
    location,
    transform,
    writeSkill(name, description, more = "") {
      mkdirSync(join(location(name), ".."), { recursive: true });
      writeFileSync(location(name), `---\nname: ${name}\ndescription: ${description}\n${more}---\n`);
    },
    /** A system prompt with the compact catalogue, which has no descriptions. */
    systemPrompt: (names, notice = "") =>
      [
        "You are an assistant.\n## Skills\nScan <available_skills>.",
        `${notice}\n\nThe following skills provide specialized instructions for specific tasks.\nRead a skill's file.\n`,
        "<available_skills>",
        ...names.map(
          (name) => `  <skill>\n    <name>${name}</name>\n    <location>${location(name)}</location>\n  </skill>`,
        ),
        `</available_skills>\n## Memory\nRuntime: agent=main | session=${context.sessionKey} | host=test`,
      ].join("\n"),
    /** The first request of a turn. `history` alternates between the user and the assistant. */
    async turn(systemPrompt, message, { history = [], runtimeContext = false, trigger = "user" } = {}) {
      Object.assign(context, { runId: `run-${runs++}`, trigger });
      const system = transform(systemPrompt);
      const messages = history.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
      const added = await fire("before_prompt_build", { prompt: message, messages }, context);
      const prompt = added ? `${message}\n\n${added.appendContext}` : message;
      const carrier = runtimeContext ? [{ details: { runtimeContextCarrier: true } }] : [];
      await fire("llm_input", { prompt, historyMessages: [...messages, ...carrier] }, context);
      const texts = [...history, prompt, ...carrier.map(() => RUNTIME_CONTEXT)].map(transform);
      return { system, texts, offered: [...texts.at(-1).matchAll(/^- (\S+)/gm)].map(([, name]) => name) };
    },
    /** Runs a tool that gives `outcome`, unless the plugin blocks it: then its reason is returned. */
    async call(toolName, params, outcome = {}, runId = context.runId) {
      const event = { toolName, params, toolCallId: `call-${runs++}` };
      const verdict = await fire("before_tool_call", event, { runId });
      await fire("after_tool_call", { ...event, ...(verdict ? { error: "blocked" } : outcome) }, { runId });
      return verdict?.blockReason;
    },
    result: (toolName, args, content) =>
      middleware.reduce((result, handler) => handler({ toolName, args, cwd: workspace, result })?.result ?? result, {
        content,
      }).content,
  };
}
