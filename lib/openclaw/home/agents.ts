// A home's agents and where their files are.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type JsonObject, textAt } from "../config/json";
import { agentIds, defaultAgent, rosterEntry, rosterOf } from "../config/roster";
import { has } from "../versions";
import { statOf } from "./files";
import { listDir, userHome } from "./locate";
import { type Home, localPath } from "./relocate";

export interface AgentPlace {
  id: string;
  /** On this machine; it need not exist. */
  workspace: string;
  /** As the config has it, which may be on another machine; otherwise the same as `workspace`. */
  writtenWorkspace: string;
  agentDir: string;
}

function configuredWorkspace(config: JsonObject, id: string, version: string): string | undefined {
  const shared = textAt(config, "agents.defaults.workspace");
  const below = shared && has(version, "agentOverrides") ? `${shared}/${id}` : undefined;
  const roster = rosterOf(config);
  // Newer releases no longer take the first of several agents for the default one.
  const marked = !has(version, "agentEntries") || roster.length < 2 || roster.some(({ entry }) => entry.default);
  const inherits = marked && id === defaultAgent(config);
  return textAt(rosterEntry(config, id)?.entry, "workspace") ?? (inherits ? shared : below);
}

function defaultWorkspace(home: Home, version: string): string {
  const inStateDir = join(home.stateDir, "workspace");
  if (home.kind !== "live") return inStateDir;
  const override = home.env.OPENCLAW_WORKSPACE_DIR?.trim();
  if (override) return localPath(home, override);
  const profile = basename(home.stateDir).match(/^\.openclaw(-.+)$/)?.[1] ?? "";
  const inUserHome = join(userHome(home.env), ".openclaw", `workspace${profile}`);
  const candidates = has(version, "agentEntries") ? [inStateDir, inUserHome] : [inUserHome, inStateDir];
  return candidates.find((dir) => existsSync(dir)) ?? inStateDir;
}

const WORKSPACE_SIGNS = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "TOOLS.md", "HEARTBEAT.md", "MEMORY.md"];

/** People bring a workspace under any name, or just its files. */
function broughtWorkspace(home: Home): string | undefined {
  const dirs = [join(home.stateDir, "workspace"), home.stateDir];
  return dirs.find((dir) => WORKSPACE_SIGNS.some((name) => existsSync(join(dir, name))));
}

export function placeOf(home: Home, config: JsonObject, id: string, version: string): AgentPlace {
  const isDefault = id === defaultAgent(config);
  const written = configuredWorkspace(config, id, version);
  const usual = isDefault ? defaultWorkspace(home, version) : join(home.stateDir, `workspace-${id}`);
  const expected = written ? localPath(home, written) : usual;
  const lost = isDefault && home.kind !== "live" && !existsSync(expected);
  const workspace = (lost && broughtWorkspace(home)) || expected;
  const agentDir = textAt(rosterEntry(config, id)?.entry, "agentDir");
  return {
    id,
    workspace,
    writtenWorkspace: written && home.kind !== "live" ? written.replace(/[\\/]+$/, "") : workspace,
    agentDir: agentDir ? localPath(home, agentDir) : join(home.stateDir, "agents", id, "agent"),
  };
}

/** The agents of the config, then those that only have a folder. */
export function listAgents(home: Home, config: JsonObject): string[] {
  const root = join(home.stateDir, "agents");
  const onDisk = listDir(root).filter((id) => statOf(join(root, id))?.isDirectory());
  return [...new Set([...agentIds(config), ...onDisk])];
}
