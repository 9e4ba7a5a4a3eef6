// The part of OpenClaw's plugin API that the plugin uses.
import type { Json, JsonObject } from "../../openclaw/config/json";

export interface RunContext {
  runId?: string;
  agentId?: string;
  sessionKey?: string;
  trigger?: string;
}

export interface ToolEvent {
  toolName: string;
  toolCallId?: string;
  params: JsonObject;
  result?: Json;
  error?: string;
}

export interface ToolResult {
  content: { type: string; text?: string }[];
}

export interface ResultEvent {
  toolName: string;
  args: JsonObject;
  cwd?: string;
  result: ToolResult;
}

interface Hooks {
  before_prompt_build(
    event: { prompt: string; currentUserMessage?: string; messages: Json[] },
    context: RunContext,
  ): Promise<{ appendContext: string } | undefined>;
  llm_input(event: { prompt: string; historyMessages: Json[] }): void;
  before_tool_call(event: ToolEvent, context: RunContext): { block: true; blockReason: string } | undefined;
  after_tool_call(event: ToolEvent, context: RunContext): void;
}

export interface Host {
  config: JsonObject;
  pluginConfig?: JsonObject;
  logger: { warn(message: string): void };
  runtime: {
    version: string;
    state: { resolveStateDir(): string };
    agent: {
      resolveAgentWorkspaceDir(config: JsonObject, agentId: string): string;
      session: { getSessionEntry(session: { agentId: string; sessionKey: string }): Json | undefined };
    };
  };
  on<Name extends keyof Hooks>(name: Name, handler: Hooks[Name]): void;
  registerTextTransforms(transforms: { input: { from: RegExp; to: string }[] }): void;
  registerAgentToolResultMiddleware(
    middleware: (event: ResultEvent) => { result: ToolResult } | undefined,
    options: { runtimes: string[] },
  ): void;
}

/** Runs one of the plugin's steps. If it fails, the agent must carry on as though the plugin were not there. */
export function attempt<T>(host: Host, what: string, step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    warn(host, what, error);
    return undefined;
  }
}

export function warn(host: Host, what: string, error: unknown): void {
  host.logger.warn(`clawback: could not ${what}: ${error instanceof Error ? error.message : error}`);
}
