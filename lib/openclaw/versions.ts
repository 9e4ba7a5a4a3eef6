// The one table of what differs between OpenClaw releases. All other code asks `has`.

/** The first release known to have each behaviour. */
const SINCE = {
  lightContext: "2026.3.13",
  mcpServers: "2026.3.22",
  isolatedHeartbeats: "2026.3.22",
  textTransforms: "2026.4.15",
  /** Quiet heartbeats stay in the transcript and are filtered from later prompts. Before, they were erased. */
  keptHeartbeats: "2026.4.15",
  /** Bootstrap files keep 75% head and 25% tail, and AGENTS.md a digest, within 60,000 characters in all. */
  digestTruncation: "2026.5.28",
  unpersistedPromptContext: "2026.5.28",
  conversationAccessKey: "2026.5.28",
  mcpSwitches: "2026.6.1",
  cronInSqlite: "2026.6.1",
  // The next ones were seen in 2026.6.11 and not in 2026.2.26; the exact release is not known.
  /** The system prompt is two cache blocks, with runtime details in the second. */
  cacheBoundary: "2026.5.28",
  /** Tool results are capped by window size, CJK counts fourfold in pruning, and images go after three turns. */
  windowedHistoryLimits: "2026.5.28",
  compactSkillCatalogue: "2026.5.28",
  agentSkillAllowlist: "2026.5.28",
  compactionModel: "2026.5.28",
  liveSkillReload: "2026.5.28",
  configValidation: "2026.5.28",
  toolSearch: "2026.5.28",
  toolResultMiddleware: "2026.5.28",
  /** An agent's entry takes its own caps, thinking level and model parameters. */
  agentOverrides: "2026.5.28",
  /** Skills are found in nested folders and listed by name. */
  groupedSkills: "2026.5.28",
  /** HEARTBEAT.md is left out while heartbeats are off, and BOOTSTRAP.md once set-up is over. */
  conditionalBootstrap: "2026.5.28",
  /** `cron edit` takes `--clear-model`. */
  clearableCronModel: "2026.6.11",
  sqliteTranscripts: "2026.8.1",
  agentEntries: "2026.8.1",
  /** USER.md has its own cap, and TOOLS.md and HEARTBEAT.md are no longer loaded. */
  slimBootstrap: "2026.8.1",
  /** Pruning lasts beyond one request, and its tuning keys and `toolResultMaxChars` are gone. */
  persistentPruning: "2026.8.1",
  promptHookPermission: "2026.8.1",
  // The next ones were seen in 2026.9.6 and not in 2026.6.11; the exact release is not known.
  shortenedSkillDescriptions: "2026.8.1",
  /** Runtime context travels in a message of its own, after the last cache breakpoint. */
  runtimeContextMessage: "2026.8.1",
  /** Recaps by a utility model, and memory flushes outside the transcript. */
  detachedRuns: "2026.8.1",
  noDefaultReset: "2026.8.1",
  /** The AGENTS.md digest knows Chinese rule words and keeps the line that introduces a rule; cuts spare emoji. */
  contextualDigest: "2026.8.1",
  toolSearchByDefault: "2026.9.6",
} as const;

export type Feature = keyof typeof SINCE;

/** The releases whose behaviour was recorded. An inferred version is one of these. */
export const KNOWN_VERSIONS = { oldest: "2026.2.26", middle: "2026.6.11", newest: "2026.9.6" } as const;

/** Orders versions by year, month and patch; a suffix such as `-beta.1` is ignored. */
export function versionRank(version: string): number {
  const [year = 0, month = 0, patch = 0] = version.split(".").map((part) => Number.parseInt(part, 10) || 0);
  return (year * 100 + month) * 1000 + patch;
}

// Replays ask about the same few versions for every session.
const ranks = new Map<string, number>();
const rankOf = (version: string): number =>
  ranks.get(version) ?? ranks.set(version, versionRank(version)).get(version) ?? 0;

export function has(version: string, feature: Feature): boolean {
  return rankOf(version) >= rankOf(SINCE[feature]);
}

/** From the first release with a feature on, every release at which some behaviour changes. */
export const releasesFrom = (feature: Feature): string[] =>
  [...new Set(Object.values(SINCE))].filter((version) => has(version, feature));
