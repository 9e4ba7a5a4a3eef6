// What an agent ran under. These are plain JSON with no secrets, because the store keeps every one it sees.
import type { Conversation, Usage } from "../ledger/facts";
import type { Settings } from "./settings";

/** Characters in each entry of `BootstrapFile.tokensPerSlice`. */
export const TOKEN_SLICE_CHARS = 500;

export interface BootstrapFile {
  /** Its path within the workspace, such as `SOUL.md`, or `today/AGENTS.md` for an extra file. */
  name: string;
  /** As OpenClaw sees it, which may be a path on another machine. */
  path: string;
  /** Where it is on this machine. */
  localPath: string;
  /** Secrets are masked at the same length. Null if the file is missing. */
  text: string | null;
  /** o200k tokens of each slice of the text, so that a cut can be priced without loading the tokenizer. */
  tokensPerSlice: number[];
  /** Added by the extra-files hook. */
  extra: boolean;
  /** The config or the workspace's state overrules the usual rule for when it is loaded. */
  override?: "never" | "even-without-heartbeats" | "heartbeats-only";
}

/** Why a skill is not offered to the model. */
export type SkillGate = "disabled" | "not-allowed" | "requirements" | "hidden" | "shadowed" | "invalid";

export interface Skill {
  name: string;
  /** Its key under `skills.entries`. */
  key: string;
  description: string;
  /** As the catalogue prints it. */
  location: string;
  /** Length of the location before the home folder became `~`. Early releases measure the catalogue's cap by it. */
  fullLocationChars: number;
  origin: "workspace" | "personal" | "managed" | "bundled" | "plugin" | "extra";
  gate: SkillGate | null;
  /** What a `requirements` gate is missing, or what shadows the skill. */
  gateDetail: string;
  /** The full description's size, which can exceed `description` where only a shortened one was ever sent. */
  descriptionChars: number;
  descriptionTokens: number;
  /** o200k tokens of its catalogue entry without the description. */
  entryTokens: number;
  /** The description's size is a guess, because neither the logs nor an install hold it. */
  estimated: boolean;
}

/** Sizes of one tool's definition, as `systemPromptReport` counts them. */
export interface ToolSize {
  name: string;
  summaryChars: number;
  schemaChars: number;
}

export interface McpServer {
  name: string;
  /** The prefix of its tools' names in a prompt, before `__`. */
  safeName: string;
  enabled: boolean;
  /** `toolFilter` globs, over the tools' own names. */
  include: string[];
  exclude: string[];
  /** From "Measure", under the tools' own names; null if never measured. */
  tools: ToolSize[] | null;
}

export interface ConfiguredModel {
  api: string | null;
  contextWindow: number | null;
  /** Dollars per million tokens, from the config or `models.json`. */
  cost: (Usage & { tiers: (Usage & { from: number })[] }) | null;
  cacheRetention: Settings["cacheRetention"] | null;
  /** The provider has a `baseUrl` other than its maker's own. */
  proxied: boolean;
}

export interface CronJob {
  id: string;
  name: string;
  model: string | null;
  enabled: boolean;
}

export interface VersionGuess {
  version: string;
  /** `user`, `install` and `recorded` are certain; `inferred` must be confirmed before a write. */
  basis: "user" | "install" | "recorded" | "inferred";
}

/** How OpenClaw signs in to Anthropic, which changes its defaults for pruning and heartbeats. */
export type AnthropicAuth = "api-key" | "subscription" | null;

/** One agent's config and files at one time. */
export interface AgentSetup {
  agent: string;
  /** From when it held: the newest modification time among its files. The oldest setup also covers all before it. */
  since: number;
  version: VersionGuess;
  /** False where no config was found, so that `settings` are only the version's defaults. */
  hasConfig: boolean;
  settings: Settings;
  timeZone: string;
  /** The agent signs in with a subscription, so dollars are API equivalents. */
  subscription: boolean;
  anthropicAuth: AnthropicAuth;
  /** Every model that the config or `models.json` names, by `provider/model`. */
  models: Record<string, ConfiguredModel>;
  /** In budget order, files that this version no longer loads included. Empty if the workspace was not found. */
  bootstrap: BootstrapFile[];
  /** In catalogue order, gated ones included. */
  skills: Skill[];
  servers: McpServer[];
  /** Globs from `tools.deny`, with groups expanded. */
  deniedTools: string[];
  cronJobs: CronJob[];
  /** Tokens of the checklist that newer releases send inside the heartbeat's message; otherwise 0. */
  heartbeatChecklistTokens: number;
}

/** OpenClaw's `systemPromptReport` for one run, or the same sizes measured from a whole request. */
export interface PromptReport {
  time: number;
  /** The whole system text, bootstrap files and skills included. */
  systemChars: number;
  /** `tokens` is there, for files and skills, only where the text itself was seen. */
  files: { name: string; missing: boolean; rawChars: number; injectedChars: number; tokens?: number }[];
  skillsChars: number;
  skills: { name: string; chars: number; tokens?: number }[];
  tools: ToolSize[];
  /** Measured from a log that left out tools or system text. */
  partial?: boolean;
}

/** Everything that is needed to explain or replay one session. */
export interface SessionRecord {
  agent: string;
  /** OpenClaw's session key, or "" if unknown. */
  key: string;
  /** The id of the cron job that ran it, or "". */
  cronJob: string;
  conversation: Conversation;
  /** The version that its own files point to. An old transcript can predate the home's version. */
  version: VersionGuess;
  /** Its agent's setups, oldest first; never empty. Sessions share the objects, and caches key on their identity. */
  setups: AgentSetup[];
  /** Its own reports, oldest first. */
  reports: PromptReport[];
  /** For a session with no report: the agent's first chat report after it ended, or else the newest. */
  agentReport: PromptReport | null;
  /** It was rebuilt from whole requests, so its history has been through OpenClaw's own cuts already. */
  asSent?: boolean;
  /** When OpenClaw last touched the session; 0 if unknown. */
  updatedAt: number;
  /** The session entry shows that a heartbeat ran in it, or that a utility model wrote a recap of it. */
  traces: { heartbeat: boolean; recap: boolean };
}
