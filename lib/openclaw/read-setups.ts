// Reads what each agent of a home runs under. This loads the tokenizer, so import it only when the files changed.
import { join } from "node:path";
import { countTokens } from "../ledger/tokenizer";
import { isUserError } from "../text/errors";
import { redactConfig } from "../text/secrets";
import type { Text } from "../text/text";
import { readBootstrapFiles } from "./bootstrap/read";
import { readSettings } from "./config/agent-settings";
import { type JsonObject, objectAt, textAt } from "./config/json";
import { anthropicAuthOf, configuredModels, resolveModel, usesSubscription } from "./config/models";
import { dotEnvPath, gatewayEnv, type LoadedConfig, readConfig } from "./config/read";
import { defaultAgent } from "./config/roster";
import { readDeniedTools, readServers } from "./config/tools";
import { defaultSetup } from "./default-setup";
import { type AgentPlace, listAgents, placeOf } from "./home/agents";
import { readJson, statOf } from "./home/files";
import { setupFingerprint } from "./home/fingerprint";
import { type GatewayState, gatewayStateFiles, readGatewayState } from "./home/gateway-state";
import { findInstall, type Install } from "./home/install";
import { configPathOf, type Env } from "./home/locate";
import { type Home, homeAt } from "./home/relocate";
import { knownSecrets } from "./home/secrets";
import { homeVersion } from "./home/version";
import type { AgentSetup, ToolSize, VersionGuess } from "./setup";
import type { SkillLogs } from "./skills/logged";
import { readSkills } from "./skills/read";
import { has } from "./versions";

/** What the logs and the user know, and the files do not. */
export interface SetupHints {
  agents?: Record<string, SkillLogs>;
  loggedVersion?: VersionGuess;
  userVersion?: string;
  /** Each measured MCP server's tools. */
  measured?: Record<string, ToolSize[]>;
  /** The folder was dropped on the page, so nothing outside it is read. */
  dropped?: boolean;
  env?: Env;
}

export interface HomeSetups {
  setups: AgentSetup[];
  /** With includes merged and secrets masked; null where the home has none that can be read. */
  config: JsonObject | null;
  warnings: { file: string; message: Text }[];
  /** While `setupFingerprint(watched)` equals `fingerprint` and the hints are the same, so is all of this. */
  watched: string[];
  fingerprint: string;
}

interface Reading {
  home: Home;
  loaded: LoadedConfig | null;
  guess: VersionGuess;
  install: Install | null;
  state: GatewayState;
  secrets: string[];
  hints: SetupHints;
}

const misplacedServersNote = (names: string): Text => ({
  en: `The config lists MCP servers (${names}) under “mcpServers”, as other MCP clients do. OpenClaw reads them from “mcp.servers” and refuses to start with this block.`,
  zh: `配置把 MCP 服务器（${names}）写在了 “mcpServers” 下，这是其他 MCP 客户端的写法。OpenClaw 从 “mcp.servers” 读取，遇到这个配置块会拒绝启动。`,
});

function timeZoneOf(config: JsonObject): string | undefined {
  const timeZone = textAt(config, "agents.defaults.userTimezone");
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function readSetup(place: AgentPlace, reading: Reading, watched: Set<string>): AgentSetup {
  const { home, loaded, guess, install, state, secrets, hints } = reading;
  const { version } = guess;
  const agent = place.id;
  const config = loaded?.value ?? {};
  const modelsFile = join(place.agentDir, "models.json");
  const own = [...(loaded?.files ?? [])];
  const watch = (path: string) => void own.push(path);

  const anthropicAuth = anthropicAuthOf(config, gatewayEnv(home, config));
  const settings = readSettings(config, agent, version, anthropicAuth);
  const cronJobs = state.jobs
    .filter((job) => (job.agent ?? defaultAgent(config)) === agent)
    .map(({ id, name, model, enabled }) => ({ id, name, enabled, model: resolveModel(config, model) ?? null }));
  const { chatModel, heartbeatModel, subagentModel, compactionModel } = settings;
  const named = [chatModel, heartbeatModel, subagentModel, compactionModel, ...cronJobs.map((job) => job.model)];
  const setUp = [place.workspace, place.writtenWorkspace].some((path) => state.setUpWorkspaces.includes(path));
  const bootstrap = readBootstrapFiles(place, { config, version, secrets, setUp, watch });
  const skills = readSkills(place, hints.agents?.[agent] ?? {}, { home, config, version, install, secrets, watch });
  const checklist = has(version, "slimBootstrap") ? state.checklists.get(agent)?.text : undefined;

  for (const path of [...own, modelsFile]) watched.add(path);
  const base = defaultSetup(agent, guess);
  return {
    ...base,
    since: Math.floor(own.reduce((newest, path) => Math.max(newest, statOf(path)?.mtimeMs ?? 0), 0)),
    hasConfig: loaded !== null,
    settings,
    timeZone: timeZoneOf(config) ?? base.timeZone,
    subscription: usesSubscription(config, chatModel, anthropicAuth),
    anthropicAuth,
    models: configuredModels(config, readJson(modelsFile), {
      agent,
      version,
      named: named.filter((ref) => ref !== null),
    }),
    bootstrap,
    skills,
    servers: readServers(config, agent, version, hints.measured),
    deniedTools: readDeniedTools(config, agent, version),
    cronJobs,
    heartbeatChecklistTokens: countTokens(checklist?.trim() ?? ""),
  };
}

/** One setup for each agent of the config, of the `agents` folder and of the hints. A bad file becomes a warning. */
export async function readSetups(stateDir: string, hints: SetupHints = {}): Promise<HomeSetups> {
  const home = homeAt(stateDir, hints);
  const configPath = configPathOf(home.stateDir, home.env);
  const warnings: HomeSetups["warnings"] = [];
  const watched = new Set([configPath, dotEnvPath(home), join(home.stateDir, "agents"), ...gatewayStateFiles(home)]);
  if (home.kind === "dropped") watched.add(join(home.stateDir, "workspace"));

  let loaded: LoadedConfig | null = null;
  try {
    loaded = readConfig(home, (file) => watched.add(file));
  } catch (error) {
    if (!isUserError(error)) throw error;
    warnings.push({ file: configPath, message: error.text });
  }
  const config = loaded?.value ?? {};
  const misplaced = Object.keys(objectAt(config, "mcpServers"));
  if (misplaced.length > 0) warnings.push({ file: configPath, message: misplacedServersNote(misplaced.join(", ")) });

  const found = findInstall(home.env);
  if (found) watched.add(join(found.dir, "package.json"));
  const guess = homeVersion(home, config, found, hints);
  const state = await readGatewayState(home);
  if (state.warning) warnings.push(state.warning);
  const install = found?.version === guess.version ? found : null;
  const reading = { home, loaded, guess, install, state, hints, secrets: knownSecrets(home) };

  const ids = [...listAgents(home, config), ...Object.keys(hints.agents ?? {})];
  const setups = [...new Set(ids)].map((id) => readSetup(placeOf(home, config, id, guess.version), reading, watched));
  const paths = [...watched];
  return {
    setups,
    config: loaded && redactConfig(loaded.raw),
    warnings,
    watched: paths,
    fingerprint: setupFingerprint(paths),
  };
}
