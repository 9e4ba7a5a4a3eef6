// The skills that an agent's logs show it was offered.
import type { PromptReport, Skill } from "../setup";
import { unescapeXml } from "./entry";

export interface SkillLogs {
  /** The newest `skillsSnapshot`: its catalogue text, and the names of all eligible skills. */
  catalogue?: string;
  skillNames?: string[];
  report?: PromptReport | null;
}

export interface LoggedSkill {
  name: string;
  location?: string;
  description?: string;
  hash?: string;
  /** The description was cut to fit. */
  clipped?: boolean;
  /** It was eligible, but left out of a catalogue that had room. */
  hidden?: boolean;
  /** The length of its entry by OpenClaw's report. */
  reportedChars?: number;
}

function parseCatalogue(catalogue: string): LoggedSkill[] {
  return catalogue
    .split("<skill>")
    .slice(1)
    .flatMap((entry) => {
      const [name, location, description, hash] = ["name", "location", "description", "version"].map((tag) => {
        const value = entry.match(new RegExp(`<${tag}>([^<]*)</${tag}>`))?.[1];
        return value && unescapeXml(value);
      });
      const clipped = description?.endsWith("...") && catalogue.includes("descriptions shortened");
      return name ? [{ name, location, description, clipped, hash: hash?.replace("sha256:", "") }] : [];
    });
}

/** By name, in the order of the logs. */
export function loggedSkills({ catalogue = "", skillNames = [], report }: SkillLogs): Map<string, LoggedSkill> {
  const listed = parseCatalogue(catalogue);
  const hidden = listed.length > 0 && !catalogue.includes("Skills truncated");
  const skills = new Map<string, LoggedSkill>(skillNames.map((name) => [name, { name, hidden }]));
  for (const skill of listed) skills.set(skill.name, skill);
  const reportIsAllThereIs = skills.size === 0;
  for (const { name, chars } of report?.skills ?? []) {
    if (reportIsAllThereIs || skills.has(name)) skills.set(name, { name, ...skills.get(name), reportedChars: chars });
  }
  return skills;
}

const ORIGIN_BY_PATH: [RegExp, Skill["origin"]][] = [
  [/\/(plugin-skills|extensions)\//, "plugin"],
  [/\/(openclaw|app)\/(custodian-)?skills\//, "bundled"],
  [/^~\/\.agents\/skills\//, "personal"],
  [/\/\.openclaw[^/]*\/skills\/|\/workshop-skills\//, "managed"],
  [/\/workspace[^/]*\//, "workspace"],
];

/** For a skill whose file is not at hand. One with no location either is taken to be bundled. */
export function originOf({ location }: LoggedSkill): Skill["origin"] {
  if (!location) return "bundled";
  return ORIGIN_BY_PATH.find(([pattern]) => pattern.test(location.replaceAll("\\", "/")))?.[1] ?? "extra";
}
