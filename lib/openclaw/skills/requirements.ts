// What a skill needs before OpenClaw offers it.
import { delimiter, join } from "node:path";
import { type JsonObject, textAt, textsAt, valueAt } from "../config/json";
import { statOf } from "../home/files";
import type { Env } from "../home/locate";
import type { SkillFile } from "./skill-file";

const ON_BY_DEFAULT = ["browser.enabled", "browser.evaluateEnabled", "workspace.dir"];

/** What the machine that runs the gateway has. */
export interface Machine {
  platform: string;
  env: Env;
}

function hasProgram(name: string, { platform, env }: Machine): boolean {
  const endings = platform === "win32" ? ["", ...(env.PATHEXT ?? ".EXE;.CMD;.BAT").split(";")] : [""];
  const dirs = (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  return dirs.some((dir) => endings.some((ending) => statOf(join(dir, name + ending))?.isFile()));
}

/** The systems, programs, variables and config keys that are missing; without a machine, all that it would need. */
export function unmetRequirements({ key, manifest }: SkillFile, config: JsonObject, machine: Machine | null): string[] {
  const listed = (path: string) => textAt(manifest, path)?.split(/\s*,\s*/) ?? textsAt(manifest, path);
  const systems = listed("os");
  if (systems.length > 0 && !systems.includes(machine?.platform ?? "")) return [systems.join(" / ")];
  if (manifest.always === true) return [];

  const entry = valueAt(config, ["skills", "entries", key]);
  const hasVariable = (name: string) =>
    machine?.env[name] || valueAt(entry, ["env", name]) || (manifest.primaryEnv === name && valueAt(entry, "apiKey"));
  const installed = (name: string) => machine !== null && hasProgram(name, machine);
  const choices = listed("requires.anyBins");
  return [
    ...listed("requires.bins").filter((name) => !installed(name)),
    ...(choices.length === 0 || choices.some(installed) ? [] : [choices.join(" / ")]),
    ...listed("requires.env").filter((name) => !hasVariable(name)),
    ...listed("requires.config").filter((path) => !(valueAt(config, path) ?? ON_BY_DEFAULT.includes(path))),
  ];
}
