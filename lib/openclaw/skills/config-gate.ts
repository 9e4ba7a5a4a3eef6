import { asTexts, type JsonObject, textsAt, valueAt } from "../config/json";
import { rosterEntry } from "../config/roster";
import type { Skill, SkillGate } from "../setup";
import { has } from "../versions";

/** The skills that an agent is limited to; undefined if it has them all. */
export function skillAllowlist(config: JsonObject, agent: string, version: string): string[] | undefined {
  const shared = has(version, "agentSkillAllowlist") ? valueAt(config, "agents.defaults.skills") : undefined;
  return asTexts(rosterEntry(config, agent)?.entry.skills ?? shared);
}

/** The gates that the config sets, and that a change can therefore lift. */
export function configGate(
  config: JsonObject,
  agent: string,
  version: string,
  skill: Pick<Skill, "name" | "key" | "origin">,
): SkillGate | null {
  if (valueAt(config, ["skills", "entries", skill.key, "enabled"]) === false) return "disabled";
  const bundled = skill.origin === "bundled" ? textsAt(config, "skills.allowBundled") : [];
  if (bundled.length > 0 && !bundled.includes(skill.key) && !bundled.includes(skill.name)) return "not-allowed";
  return skillAllowlist(config, agent, version)?.includes(skill.name) === false ? "not-allowed" : null;
}

export const isSwitchable = (skill: Skill): boolean =>
  skill.gate === null || skill.gate === "disabled" || skill.gate === "not-allowed";
