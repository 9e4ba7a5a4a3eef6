// Reads `--scenario`, `--patch` and `--profile`.
import { readFileSync } from "node:fs";
import { z } from "zod";
import type { JsonObject } from "../openclaw/config/json";
import { mistypedKeys, scenarioFromPatch } from "../openclaw/config/patch";
import { type Scenario, scenarioSchema } from "../openclaw/scenario";
import { type Text, UserError } from "../text/text";
import { withoutOverruled } from "./changes";
import { configIn } from "./config-files";
import type { Draft } from "./draft";
import { errorCode } from "./files";
import { ownFiles, todaysFiles, wayBack } from "./own-setup";
import { checkShape, parseDocument } from "./parse";
import { getProfile } from "./saved";
import type { Target } from "./target";

export interface ScenarioSource {
  scenario?: string;
  patch?: string;
  profile?: string;
}

export interface LoadedScenario {
  scenario: Scenario;
  leftOut: Text[];
}

/** `plan --json` prints its scenario under a key of that name. */
const scenarioFile = z.preprocess(
  (value) => (value as { scenario?: unknown } | null)?.scenario ?? value,
  scenarioSchema,
);

export function readInput(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    const code = errorCode(error);
    throw new UserError(
      code === "ENOENT"
        ? { en: `There is no file ${path}.`, zh: `文件 ${path} 不存在。` }
        : { en: `${path} can't be read (${code}).`, zh: `无法读取 ${path}（${code}）。` },
    );
  }
}

/** A misspelt name would otherwise pass for a change that saves nothing. */
function unknownNames({ setups }: Target, { changes }: Scenario): Text[] {
  const known = (kind: "skills" | "servers", name: string) =>
    setups.some((setup) => setup[kind].some((each) => each.name === name));
  const names = changes.flatMap((change) => {
    if (change.agent && !setups.some(({ agent }) => agent === change.agent)) return change.agent;
    if (change.type === "skill" && !known("skills", change.name)) return change.name;
    if (change.type === "mcp-tool" && !known("servers", change.server)) return change.server;
    return change.type === "mcp-server" && !known("servers", change.name) ? change.name : [];
  });
  const list = [...new Set(names)];
  const note = {
    en: `Clawback found no agent, skill or server by these names, so they have no price: ${list.join(", ")}.`,
    zh: `Clawback 没有找到这些名称的智能体、技能或服务器，因此无法计价：${list.join("、")}。`,
  };
  return list.length > 0 ? [note] : [];
}

function loadFile(target: Target, source: ScenarioSource, against: Draft): LoadedScenario {
  if (source.scenario !== undefined) {
    const scenario = parseDocument(readInput(source.scenario), source.scenario, scenarioFile);
    return { scenario, leftOut: unknownNames(target, scenario) };
  }
  const path = source.patch ?? "";
  const patch = parseDocument(readInput(path), path, z.record(z.string(), z.unknown())) as JsonObject;
  const config = configIn(target, against).value;
  const mistyped = mistypedKeys(patch, config, target.version.version);
  if (mistyped.length > 0) {
    throw new UserError({
      en: `${path} has a value that OpenClaw does not take at ${mistyped.join(", ")}. Numbers, true and false go without quotes, and a duration looks like "30m" or "2h".`,
      zh: `${path} 中 ${mistyped.join("、")} 的值不被 OpenClaw 接受。数字、true 和 false 不加引号，时长应写成 "30m" 或 "2h"。`,
    });
  }
  const { scenario, notSimulated } = scenarioFromPatch(patch, config, target.setups);
  const note = {
    en: `Left out, because Clawback keeps only the switches and settings that it can price: ${notSimulated.join(", ")}.`,
    zh: `以下内容已略去，因为 Clawback 只保留它能计价的开关和设置：${notSimulated.join("、")}。`,
  };
  return { scenario: checkShape(scenario, path, scenarioSchema), leftOut: notSimulated.length > 0 ? [note] : [] };
}

const given = (source: ScenarioSource): number =>
  [source.scenario, source.patch, source.profile].filter((value) => value !== undefined).length;

/** The changes from today's setup. For a profile, those include taking back what the active one did. */
export async function loadScenario(target: Target, source: ScenarioSource): Promise<LoadedScenario> {
  if (given(source) !== 1) {
    throw new UserError({
      en: "Give exactly one of --scenario FILE, --patch FILE and --profile NAME.",
      zh: "请在 --scenario FILE、--patch FILE 和 --profile NAME 中指定且只指定一项。",
    });
  }
  if (source.profile === undefined) return loadFile(target, source, todaysFiles(target));
  const { changes } = await getProfile(target, source.profile);
  return { scenario: { changes: withoutOverruled([...wayBack(target), ...changes]) }, leftOut: [] };
}

/** The changes from the user's own setup, which is what a profile holds. */
export function loadForProfile(target: Target, source: Omit<ScenarioSource, "profile">): LoadedScenario {
  if (given(source) === 1) return loadFile(target, source, ownFiles(target, todaysFiles(target)).own);
  throw new UserError({
    en: "Give exactly one of --scenario FILE and --patch FILE.",
    zh: "请在 --scenario FILE 和 --patch FILE 中指定且只指定一项。",
  });
}
