// What a plan may choose from. Each option is one decision with its alternatives, in the order in which they are tried.
import type { Trigger } from "../ledger/facts";
import { providerOf } from "../openclaw/runs/models";
import { isSearchTool } from "../openclaw/runs/prompt-tools";
import type { Change } from "../openclaw/scenario";
import type { Settings } from "../openclaw/settings";
import type { McpServer, Skill } from "../openclaw/setup";
import type { AgentHistory } from "./agents";
import { resultsOf } from "./levers/turns";
import { serverUse, skillUse, usesIn } from "./uses";

export const PLAN_LEVELS = ["careful", "balanced", "deepest"] as const;
export type PlanLevel = (typeof PLAN_LEVELS)[number];

export type StepKind =
  | "chat-model"
  | "heartbeat-isolation"
  | "heartbeat-light"
  | "heartbeat-model"
  | "cron-model"
  | "subagent-model"
  | "compaction-model"
  | "unused-skills"
  | "unused-servers"
  | "unused-tools"
  | "tool-search"
  | "daily-reset"
  | "result-cap"
  | "plugin-result-cap"
  | "retry-limit"
  | "skill-router"
  | "pruning"
  | "cache";

export interface PlanOption {
  kind: StepKind;
  level: PlanLevel;
  needsPlugin?: boolean;
  /** Its best answer can change with the decisions after it, so it is tried again at the end. */
  revisit?: boolean;
  alternatives: Change[][];
}

const MODEL_CANDIDATES = 2;
const TYPICAL_PROMPT_TOKENS = 30_000;
/** About 16,000 characters, which is OpenClaw's own cap for small windows. */
const RESULT_CAP = { tokens: 4000, chars: 16_000 };

/** Tools that an agent needs on the day it needs them, however long it went without. */
const ESSENTIAL_TOOLS =
  /^(read|write|edit|apply_patch|exec|process|ls|message|cron|automations|gateway|openclaw|image|view_image|ask_user|subagents|tool_call|heartbeat_\w+|sessions?_\w+|memory_\w+|web_\w+)$/;

const set = (values: Partial<Settings>): Change[] => [{ type: "settings", values }];

const runsOf = (agents: AgentHistory[]) =>
  new Set(agents.flatMap(({ sessions }) => sessions.flatMap(({ steps }) => [...new Set(steps.map(({ run }) => run))])));

/** The cheapest priced models in the home's config or history, from a provider that each of `agents` can sign in to. */
export function cheapModels(agents: AgentHistory[], everything = agents): string[] {
  const session = agents[0]?.sessions[0];
  if (!session) return [];
  const now = Math.max(
    ...agents.map(({ sessions }) =>
      sessions.reduce((latest, { steps }) => Math.max(latest, steps.at(-1)?.time ?? 0), 0),
    ),
  );
  const modelsOf = ({ current, billedRates }: AgentHistory) => [...Object.keys(current.models), ...billedRates.keys()];
  const names = new Set(everything.flatMap(modelsOf));
  return [...names]
    .filter((model) => agents.every((agent) => modelsOf(agent).some((own) => providerOf(own) === providerOf(model))))
    .map((model) => ({ model, rate: session.pricer.rates(model, now, TYPICAL_PROMPT_TOKENS)?.input ?? 0 }))
    .filter(({ rate }) => rate > 0)
    .sort((a, b) => a.rate - b.rate)
    .slice(0, MODEL_CANDIDATES)
    .map(({ model }) => model);
}

/** The enabled cron jobs that last ran at a higher price than this model's. One on a local model stays there. */
function dearerJobs(agents: AgentHistory[], model: string): string[] {
  const jobs = new Map<string, { time: number; dearer: boolean }>();
  for (const { current, sessions } of agents) {
    for (const { record, steps, pricer } of sessions) {
      const last = steps.at(-1);
      if (!last || !current.cronJobs.some(({ id, enabled }) => enabled && id === record.cronJob)) continue;
      if (last.time < (jobs.get(record.cronJob)?.time ?? 0)) continue;
      const rate = pricer.rates(model, last.time, TYPICAL_PROMPT_TOKENS)?.input ?? 0;
      jobs.set(record.cronJob, { time: last.time, dearer: last.frame.model !== model && last.bill.rates.input > rate });
    }
  }
  return [...jobs].filter(([, { dearer }]) => dearer).map(([job]) => job);
}

/** `everything` is all the history there is: a use outside the planned period, or by another agent, still counts. */
export function unused(agents: AgentHistory[], everything: AgentHistory[]) {
  const uses = everything.map((agent) => usesIn(agent));
  const isUsedTool = (name: string) => uses.some(({ tools }) => tools.has(name));
  const isUsedSkill = (skill: Skill) => uses.some((own) => skillUse(own, skill).count > 0);
  const isUsedServer = (server: McpServer) => uses.some((own) => serverUse(own, server).count > 0);
  // Where a whole turn is one row, as under Codex or a CLI, its tool calls may be in no transcript.
  const summed = everything
    .flatMap(({ sessions }) => sessions.map(({ steps }) => steps.filter(({ call }) => call.status === "summed")))
    .flat();
  const hidesUses = summed.length > 0 && summed.every((step) => resultsOf(step).length === 0);
  const off = (type: "skill" | "mcp-server" | "tool", names: string[]): Change[] =>
    [...new Set(hidesUses ? [] : names)].map((name) => ({ type, name, enabled: false }));
  const sent = new Set(
    [...runsOf(agents)].flatMap(({ evidence }) => evidence.report?.tools.map(({ name }) => name) ?? []),
  );
  const denied = agents.flatMap(({ current }) => current.deniedTools);
  return {
    skills: off(
      "skill",
      agents.flatMap(({ current }) =>
        current.skills.filter((skill) => skill.gate === null && !isUsedSkill(skill)).map(({ name }) => name),
      ),
    ),
    servers: off(
      "mcp-server",
      agents.flatMap(({ current }) =>
        current.servers.filter((server) => server.enabled && !isUsedServer(server)).map(({ name }) => name),
      ),
    ),
    tools: off(
      "tool",
      [...sent].filter(
        (name) =>
          !name.includes("__") &&
          !isUsedTool(name) &&
          !denied.includes(name) &&
          !ESSENTIAL_TOOLS.test(name) &&
          !isSearchTool(name),
      ),
    ),
  };
}

export function planOptions(agents: AgentHistory[], everything: AgentHistory[]): PlanOption[] {
  const triggers = new Set([...runsOf(agents)].map(({ trigger }) => trigger));
  const models = cheapModels(agents, everything);
  const idle = unused(agents, everything);
  const settings = agents.map(({ current }) => current.settings);
  const when = (trigger: Trigger, alternatives: Change[][]) => (triggers.has(trigger) ? alternatives : []);
  const options: PlanOption[] = [
    { kind: "chat-model", level: "deepest", alternatives: models.map((chatModel) => set({ chatModel })) },
    { kind: "heartbeat-isolation", level: "balanced", alternatives: [set({ heartbeatIsolated: true })] },
    {
      kind: "heartbeat-light",
      level: "balanced",
      revisit: true,
      alternatives: when("heartbeat", [set({ heartbeatLightContext: true })]),
    },
    {
      kind: "heartbeat-model",
      level: "balanced",
      alternatives: models.map((heartbeatModel) => set({ heartbeatModel })),
    },
    {
      kind: "cron-model",
      level: "balanced",
      alternatives: models.map((model) => dearerJobs(agents, model).map((job) => ({ type: "cron-model", job, model }))),
    },
    {
      kind: "subagent-model",
      level: "balanced",
      alternatives: when(
        "subagent",
        models.map((subagentModel) => set({ subagentModel })),
      ),
    },
    { kind: "unused-skills", level: "careful", alternatives: [idle.skills] },
    { kind: "unused-servers", level: "careful", alternatives: [idle.servers] },
    { kind: "unused-tools", level: "careful", alternatives: [idle.tools] },
    { kind: "tool-search", level: "balanced", alternatives: [set({ toolSearch: true })] },
    {
      kind: "daily-reset",
      level: "balanced",
      // An hour that the user has chosen stays.
      alternatives: settings.every(({ dailyResetHour }) => dailyResetHour === null) ? [set({ dailyResetHour: 4 })] : [],
    },
    {
      kind: "plugin-result-cap",
      level: "balanced",
      needsPlugin: true,
      alternatives: [set({ toolResultCaps: { "*": RESULT_CAP.tokens, ...settings[0]?.toolResultCaps } })],
    },
    { kind: "result-cap", level: "balanced", alternatives: [set({ toolResultMaxChars: RESULT_CAP.chars })] },
    { kind: "retry-limit", level: "balanced", needsPlugin: true, alternatives: [set({ maxFailedRepeats: 3 })] },
    {
      kind: "skill-router",
      level: "balanced",
      needsPlugin: true,
      revisit: true,
      alternatives: [set({ skillRouter: { topK: 5, namesIndex: true } })],
    },
    {
      kind: "pruning",
      level: "balanced",
      revisit: true,
      alternatives: [
        set({ pruning: "cache-ttl", pruningTtlMinutes: 5 }),
        set({ pruning: "cache-ttl", pruningTtlMinutes: 60 }),
        set({ pruning: "off" }),
      ],
    },
    {
      kind: "cache",
      level: "careful",
      revisit: true,
      alternatives: [set({ cacheRetention: "long" }), set({ cacheRetention: "short" })],
    },
    {
      kind: "compaction-model",
      level: "balanced",
      alternatives: models.slice(0, 1).map((compactionModel) => set({ compactionModel })),
    },
  ];
  return options.map((option) => ({
    ...option,
    alternatives: option.alternatives.filter((changes) => changes.length > 0),
  }));
}
