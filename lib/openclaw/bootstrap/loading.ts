// Which bootstrap files each kind of run loads.
import type { Trigger } from "../../ledger/facts";
import type { Settings } from "../settings";
import type { BootstrapFile } from "../setup";
import { has } from "../versions";

export interface Run {
  trigger: Trigger;
  /** For heartbeats, the default is the agent's own setting. */
  lightContext?: boolean;
  /** The session is a group or channel, not a direct chat. */
  group?: boolean;
}

/** Every name that some version loads, in the order in which they draw on the total budget. */
export const BOOTSTRAP_NAMES = [
  "AGENTS.md",
  "SOUL.md",
  "TOOLS.md",
  "IDENTITY.md",
  "USER.md",
  "HEARTBEAT.md",
  "BOOTSTRAP.md",
  "MEMORY.md",
  "memory.md",
];

export const baseName = (file: Pick<BootstrapFile, "name">): string => file.name.slice(file.name.lastIndexOf("/") + 1);

/** Whether the version loads a file of this name at all. */
export function versionLoads(name: string, version: string): boolean {
  if (name === "memory.md") return !has(version, "conditionalBootstrap");
  if (name === "TOOLS.md" || name === "HEARTBEAT.md") return !has(version, "slimBootstrap");
  return BOOTSTRAP_NAMES.includes(name);
}

const BACKGROUND_FILES = ["AGENTS.md", "TOOLS.md", "SOUL.md", "IDENTITY.md", "USER.md"];

function triggerLoads(name: string, trigger: Trigger, version: string): boolean {
  if (trigger === "subagent" && has(version, "conditionalBootstrap"))
    return name === "AGENTS.md" || name === "TOOLS.md";
  return (trigger !== "subagent" && trigger !== "cron") || BACKGROUND_FILES.includes(name);
}

/** A missing file that is loaded costs a marker; the optional ones are passed over. */
function isOptional(name: string, version: string): boolean {
  return name.toLowerCase() === "memory.md" || (name === "USER.md" && has(version, "slimBootstrap"));
}

export function runLoads(file: BootstrapFile, settings: Settings, version: string, run: Run): boolean {
  const name = baseName(file);
  const heartbeat = run.trigger === "heartbeat";
  if (file.override === "never" || (file.override === "heartbeats-only" && !heartbeat)) return false;
  if (!versionLoads(name, version) || !triggerLoads(name, run.trigger, version)) return false;
  if (file.text === null && isOptional(name, version)) return false;
  if (file.name === "MEMORY.md" && run.group && has(version, "slimBootstrap")) return false;

  const light = has(version, "lightContext") && (run.lightContext ?? (heartbeat && settings.heartbeatLightContext));
  if (light && !file.extra) return heartbeat && name === "HEARTBEAT.md";
  if (name !== "HEARTBEAT.md" || !has(version, "conditionalBootstrap")) return true;
  return heartbeat || settings.heartbeatMinutes > 0 || file.override === "even-without-heartbeats";
}
