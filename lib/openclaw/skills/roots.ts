// The folders in which OpenClaw looks for skills.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type JsonObject, textAt, textsAt, valueAt } from "../config/json";
import { defaultAgent } from "../config/roster";
import type { AgentPlace } from "../home/agents";
import { readJson, statOf } from "../home/files";
import type { Install } from "../home/install";
import { listDir, userHome } from "../home/locate";
import { type Home, isInside, localPath } from "../home/relocate";
import type { Skill } from "../setup";
import { has } from "../versions";

export interface SkillContext {
  home: Home;
  config: JsonObject;
  version: string;
  /** An install of that same version. */
  install: Install | null;
  watch(path: string): void;
}

export interface SkillRoot {
  dir: string;
  origin: Skill["origin"];
}

function isPluginOn(config: JsonObject, id: string, byDefault: boolean): boolean {
  const allowed = textsAt(config, "plugins.allow");
  if (valueAt(config, "plugins.enabled") === false || textsAt(config, "plugins.deny").includes(id)) return false;
  if (allowed.length > 0 && !allowed.includes(id)) return false;
  const channelOn = valueAt(config, ["channels", id, "enabled"]) === true;
  return (valueAt(config, ["plugins", "entries", id, "enabled"]) ?? (byDefault || channelOn)) === true;
}

function pluginRoots({ home, config, install }: SkillContext): string[] {
  const inside = (dir: string) => listDir(dir).map((name) => join(dir, name));
  const bundled = install ? ["dist/extensions", "extensions"].flatMap((dir) => inside(join(install.dir, dir))) : [];
  const added = [
    ...inside(join(home.stateDir, "extensions")),
    ...textsAt(config, "plugins.load.paths").map((path) => localPath(home, path)),
  ];
  return [...bundled, ...added].flatMap((dir) => {
    const manifest = readJson(join(dir, "openclaw.plugin.json"));
    const byDefault = added.includes(dir) || valueAt(manifest, "enabledByDefault") === true;
    if (!isPluginOn(config, textAt(manifest, "id") ?? "", byDefault)) return [];
    return textsAt(manifest, "skills")
      .map((path) => resolve(dir, path))
      .filter((root) => isInside(dir, root));
  });
}

/** Lowest precedence first. */
export function skillRoots(place: AgentPlace, context: SkillContext): SkillRoot[] {
  const { home, config, version, install } = context;
  const newer = has(version, "agentEntries");
  const roots = (origin: Skill["origin"], dirs: (string | false | null)[]) =>
    dirs.flatMap((dir) => (dir ? [{ dir, origin }] : []));
  const personal = home.kind === "live" && (!newer || basename(home.stateDir) === ".openclaw");
  const custodian = place.id === defaultAgent(config);
  const all = [
    ...roots(
      "extra",
      textsAt(config, "skills.load.extraDirs").map((dir) => localPath(home, dir)),
    ),
    ...roots("plugin", pluginRoots(context)),
    ...roots("bundled", [
      install && join(install.dir, "skills"),
      custodian && install && join(install.dir, "custodian-skills"),
    ]),
    ...roots("managed", [newer && join(place.agentDir, "workshop-skills"), join(home.stateDir, "skills")]),
    ...roots("personal", [personal && join(userHome(home.env), ".agents", "skills")]),
    ...roots("workspace", [join(place.workspace, ".agents", "skills"), join(place.workspace, "skills")]),
  ];
  return all.filter((root, index) => all.findLastIndex(({ dir }) => dir === root.dir) === index);
}

function skillFilesBelow(dir: string, levels: number, watch: SkillContext["watch"]): string[] {
  watch(dir);
  const file = join(dir, "SKILL.md");
  if (existsSync(file)) return [file];
  if (levels === 0) return [];
  return listDir(dir)
    .filter((name) => !name.startsWith(".") && name !== "node_modules" && statOf(join(dir, name))?.isDirectory())
    .flatMap((name) => skillFilesBelow(join(dir, name), name === "skills" && levels === 1 ? 1 : levels - 1, watch));
}

/** The SKILL.md files under a root, in the order in which they are loaded. */
export function skillFilesIn(root: SkillRoot, { version, watch }: SkillContext): string[] {
  const grouped = root.origin === "extra" && basename(root.dir) !== "skills" ? 2 : 6;
  return skillFilesBelow(root.dir, has(version, "groupedSkills") ? grouped : 1, watch);
}

export const folderNameOf = (skillFile: string): string => basename(dirname(skillFile));
