// Reads the skills that OpenClaw offers out of its own system prompt, and fills in what its size limit cut.
import { basename, dirname, resolve } from "node:path";
import { readText, statOf } from "../../openclaw/home/files";
import { resolveUserPath } from "../../openclaw/home/locate";
import { parseSkillFile, type SkillFile } from "../../openclaw/skills/skill-file";
import type { ListedSkill } from "../wording";
import { Recent } from "./recent";

export interface StockCatalogue {
  /** Where it stands in the system prompt, with its preamble and limit notice. */
  start: number;
  end: number;
  skills: ListedSkill[];
  truncated: boolean;
  agentId: string;
  sessionKey: string;
  sandboxed: boolean;
}

const PREAMBLE =
  /(?:^⚠️ Skills (truncated|catalog).*\n+)?^The following skills provide.*\n(?:.*\n){1,5}?<available_skills>\n/m;
const CLOSE = "</available_skills>";
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function field(entry: string, tag: string): string {
  const escaped = entry.match(new RegExp(`<${tag}>([^<]*)</${tag}>`))?.[1] ?? "";
  return escaped.replace(/&(amp|lt|gt|quot|apos);/g, (_, name: string) => ENTITIES[name] ?? "");
}

/** Null unless the text is a system prompt whose every entry is understood; it is then best left as it is. */
export function findCatalogue(text: string): StockCatalogue | null {
  if (!text.includes("\n## Skills\n")) return null;
  const preamble = PREAMBLE.exec(text);
  const runtime = text.match(/^Runtime: .*/gm)?.at(-1) ?? "";
  const agentId = runtime.match(/\bagent=(\S+)/)?.[1];
  const sessionKey = runtime.match(/\bsession=(.+?)(?: \||$)/)?.[1];
  const close = preamble ? text.indexOf(CLOSE, preamble.index) : -1;
  if (!preamble || !agentId || !sessionKey || close < 0) return null;
  const entries = text.slice(preamble.index, close).split("<skill>").slice(1);
  const skills = entries.map((entry) => ({
    name: field(entry, "name"),
    description: field(entry, "description"),
    location: field(entry, "location"),
    note: field(entry, "location_note") || undefined,
  }));
  if (skills.length === 0 || skills.some(({ name, location }) => !name || !location)) return null;
  return {
    start: preamble.index,
    end: close + CLOSE.length,
    skills,
    truncated: preamble[1] === "truncated",
    agentId,
    sessionKey,
    sandboxed: /^## Sandbox$/m.test(text),
  };
}

const MAX_SKILL_BYTES = 256_000;
const parsed = new Recent<{ stamp: string; file: SkillFile }>(5000);

function readSkill(location: string): SkillFile | null {
  const path = resolveUserPath(location, process.env);
  const stats = statOf(path);
  const stamp = `${stats?.mtimeMs} ${stats?.size}`;
  const known = parsed.get(path);
  if (known?.stamp === stamp) return known.file;
  const text = readText(path, MAX_SKILL_BYTES);
  if (text === null) return null;
  const file = parseSkillFile(text, basename(dirname(path)));
  parsed.set(path, { stamp, file });
  return file;
}

/** A skill that did not fit is looked for beside those that did. Of two with its name, the workspace's own wins. */
function locate(name: string, roots: string[]): ListedSkill[] {
  for (const root of roots) {
    const location = `${root}/${name}/SKILL.md`;
    const file = readSkill(location);
    if (file?.name === name) return file.hidden ? [] : [{ name, description: file.description, location }];
  }
  return [];
}

/** `eligible` names every skill that OpenClaw would list if it had the room. */
export function completeSkills(listed: ListedSkill[], eligible: string[], workspace: string): ListedSkill[] {
  const names = new Set(listed.map(({ name }) => name));
  const seen = listed.map(({ location }) => dirname(dirname(location)));
  const own = resolve(workspace, "skills");
  const ownAsListed = seen.find((root) => resolveUserPath(root, process.env) === own) ?? own;
  const bundled = (root: string) => Number(root.includes("node_modules"));
  const roots = [...new Set([ownAsListed, ...seen.toSorted((a, b) => bundled(a) - bundled(b))])];
  return [
    ...listed.map((skill) => ({ ...skill, description: readSkill(skill.location)?.description || skill.description })),
    ...eligible.filter((name) => !names.has(name)).flatMap((name) => locate(name, roots)),
  ];
}
