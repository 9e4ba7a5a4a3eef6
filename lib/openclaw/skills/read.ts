// Every skill of one agent: those on disk, and those that only its logs show.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { countTokens } from "../../ledger/tokenizer";
import { maskSecrets } from "../../text/secrets";
import { asCount, valueAt } from "../config/json";
import { gatewayEnv } from "../config/read";
import type { AgentPlace } from "../home/agents";
import { readText } from "../home/files";
import { userHome } from "../home/locate";
import { isInside } from "../home/relocate";
import type { Skill, SkillGate } from "../setup";
import { has } from "../versions";
import { configGate } from "./config-gate";
import { bareEntry, entryField, escapeXml } from "./entry";
import { type LoggedSkill, loggedSkills, originOf, type SkillLogs } from "./logged";
import { type Machine, unmetRequirements } from "./requirements";
import { folderNameOf, type SkillContext, skillFilesIn, skillRoots } from "./roots";
import { parseSkillFile, type SkillFile } from "./skill-file";

interface FoundSkill extends SkillFile {
  path: string;
  origin: Skill["origin"];
  hash: string;
  /** Why OpenClaw can't load the file; "" if it can. */
  flaw: string;
}

interface Reading extends SkillContext {
  place: AgentPlace;
  logged: Map<string, LoggedSkill>;
  machine: Machine;
  secrets: string[];
}

/** The mean description of the bundled skills that need nothing installed, measured on releases 2026.6 and 2026.9. */
const TYPICAL_DESCRIPTION_CHARS = 110;
const DESCRIPTION_CHARS_PER_TOKEN = 4.75;

function findSkills(reading: Reading): FoundSkill[] {
  const limit = (key: string) => asCount(valueAt(reading.config, ["skills", "limits", key]));
  const perSource = limit("maxSkillsLoadedPerSource") ?? 200;
  return skillRoots(reading.place, reading).flatMap((root) =>
    skillFilesIn(root, reading).map((path, index) => {
      reading.watch(path);
      const text = readText(path, limit("maxSkillFileBytes") ?? 256_000);
      const file = parseSkillFile(text ?? "", folderNameOf(path));
      const flaws = {
        maxSkillFileBytes: text === null,
        description: !file.description,
        maxSkillsLoadedPerSource: index >= perSource,
      };
      const hash = createHash("sha256")
        .update(text ?? "")
        .digest("hex")
        .slice(0, 16);
      return { ...file, path, origin: root.origin, hash, flaw: Object.entries(flaws).find(([, is]) => is)?.[0] ?? "" };
    }),
  );
}

/** The home folder on the machine that runs the gateway. */
function gatewayHome({ home, place }: Reading): string {
  if (home.kind === "live") return userHome(home.env);
  return place.writtenWorkspace.match(/^(.+?)[\\/]\.(openclaw|clawdbot)/)?.[1] ?? userHome(home.env);
}

/** As the catalogue would print a skill that the logs give no location for. */
function guessLocation(name: string, origin: Skill["origin"], path: string | null, reading: Reading): string {
  const { home, place, logged, version } = reading;
  const below = (dir: string, file: string) => relative(dir, file).replaceAll(sep, "/");
  const shorten = (full: string) => {
    const prefix = gatewayHome(reading);
    return full.startsWith(prefix) ? `~${full.slice(prefix.length)}` : full;
  };
  if (origin === "plugin" && has(version, "groupedSkills")) return `~/.openclaw/plugin-skills/${name}/SKILL.md`;
  if (path && home.kind === "live") return shorten(path);
  if (path && isInside(place.workspace, path)) {
    const written = place.writtenWorkspace === place.workspace ? "~/.openclaw/workspace" : place.writtenWorkspace;
    return shorten(`${written}/${below(place.workspace, path)}`);
  }
  if (path && isInside(home.stateDir, path)) return `~/.openclaw/${below(home.stateDir, path)}`;
  const sibling = [...logged.values()].findLast((skill) => skill.location && originOf(skill) === origin)?.location;
  const root = sibling?.replace(/[\\/][^\\/]+[\\/]SKILL\.md$/, "");
  return root ? `${root}/${name}/SKILL.md` : (path ?? `/usr/lib/node_modules/openclaw/skills/${name}/SKILL.md`);
}

function describe(text: string | undefined, log: LoggedSkill | undefined, bareChars: number, secrets: string[]) {
  if (text !== undefined) {
    const descriptionTokens = countTokens(escapeXml(text));
    return {
      description: maskSecrets(text, secrets),
      descriptionChars: text.length,
      descriptionTokens,
      estimated: false,
    };
  }
  // A report's entry runs from `<skill>` to `</skill>`, without the indent and the line break.
  const reported = (log?.reportedChars ?? 0) + 3 - bareChars - entryField("description", "").length;
  const atLeast = Math.max(TYPICAL_DESCRIPTION_CHARS, Math.round((log?.description?.length ?? 0) * 1.3));
  const descriptionChars = reported > 0 && !log?.clipped ? reported : atLeast;
  const descriptionTokens = Math.round(descriptionChars / DESCRIPTION_CHARS_PER_TOKEN);
  return {
    description: maskSecrets(log?.description ?? "", secrets),
    descriptionChars,
    descriptionTokens,
    estimated: true,
  };
}

function toSkill(name: string, file: FoundSkill | null, log: LoggedSkill | undefined, reading: Reading): Skill {
  const origin = file?.origin ?? originOf(log ?? { name });
  const location = log?.location ?? guessLocation(name, origin, file?.path ?? null, reading);
  const bare = bareEntry(name, location, reading.version, file?.hash ?? log?.hash);
  const identity = { name, key: file?.key ?? name, origin };
  const gate = configGate(reading.config, reading.place.id, reading.version, identity);
  return {
    ...identity,
    ...describe(file?.description ?? (log?.clipped ? undefined : log?.description), log, bare.length, reading.secrets),
    location,
    fullLocationChars: location.replace(/^~/, () => gatewayHome(reading)).length,
    entryTokens: countTokens(bare),
    gate: (file ?? log)?.hidden ? "hidden" : gate,
    gateDetail: "",
  };
}

const gated = (skill: Skill, gate: SkillGate, gateDetail: string): Skill => ({ ...skill, gate, gateDetail });

/** The logs know best what the gateway's machine has; this machine speaks only for a live home, or without logs. */
function missingFor(file: FoundSkill, skill: Skill, { home, config, logged, machine }: Reading): string[] {
  if (logged.has(file.name)) return [];
  const logsWouldShowIt = home.kind !== "live" && logged.size > 0 && skill.gate === null;
  return unmetRequirements(file, config, logsWouldShowIt ? null : machine);
}

/** A skill in the logs has been removed since if the folder that held it is here and it is not. */
function isRemoved(log: LoggedSkill, { home, place, install }: Reading): boolean {
  const origin = originOf(log);
  if (origin === "workspace") return existsSync(join(place.workspace, "skills"));
  return home.kind === "live" && (origin === "managed" || origin === "personal" || (origin === "bundled" && !!install));
}

/** Early releases list skills as they load them. One that the logs lack follows the skill that loads before it. */
function inLoadOrder(skills: Skill[], logged: Map<string, LoggedSkill>): Skill[] {
  const positions = new Map([...logged.keys()].map((name, index) => [name, index]));
  let position = -1;
  const placed = skills.map((skill) => {
    position = positions.get(skill.name) ?? position;
    return { skill, position };
  });
  return placed.sort((a, b) => a.position - b.position).map(({ skill }) => skill);
}

/** In catalogue order. Shadowed copies come last, so that the first skill of a name is the one that counts. */
export function readSkills(place: AgentPlace, logs: SkillLogs, context: SkillContext & { secrets: string[] }): Skill[] {
  const { home, config, version } = context;
  const logged = loggedSkills(logs);
  const machine = { platform: process.platform, env: { PATH: home.env.PATH, ...gatewayEnv(home, config) } };
  const reading: Reading = { ...context, place, logged, machine };
  const found = findSkills(reading);
  const winners = new Map(found.filter((file) => !file.flaw).map((file) => [file.name, file]));

  const fromLogs = [...logged.values()]
    .filter((log) => !winners.has(log.name) && !isRemoved(log, reading))
    .map((log) => toSkill(log.name, null, log, reading));
  const fromDisk = [...winners.values()].flatMap((file) => {
    const skill = toSkill(file.name, file, logged.get(file.name), reading);
    const missing = missingFor(file, skill, reading);
    if (missing.length > 0) return gated(skill, "requirements", missing.join(", "));
    const ofThisInstall = file.origin === "bundled" || file.origin === "plugin";
    const neverOffered = home.kind !== "live" && logged.size > 0 && !logged.has(file.name) && skill.gate === null;
    return ofThisInstall && neverOffered ? [] : skill;
  });
  const unused = found
    .filter((file) => winners.get(file.name) !== file)
    .map((file) => {
      const skill = toSkill(file.name, file, undefined, reading);
      return file.flaw
        ? gated(skill, "invalid", file.flaw)
        : gated(skill, "shadowed", winners.get(file.name)?.origin ?? "");
    });

  const skills = [...fromLogs, ...fromDisk];
  const byName = new Intl.Collator("en");
  const ordered = has(version, "groupedSkills")
    ? skills.sort((a, b) => byName.compare(a.name, b.name))
    : inLoadOrder(skills, logged);
  return [...ordered, ...unused];
}
