// Reads `--scenario`, `--patch` and `--profile`.
import { readFileSync } from "node:fs";
import { z } from "zod";
import type { JsonObject } from "../openclaw/config/json";
import { scenarioFromPatch } from "../openclaw/config/patch";
import { type Scenario, scenarioSchema } from "../openclaw/scenario";
import { type Text, UserError } from "../text/text";
import { withoutOverruled } from "./changes";
import { configIn } from "./config-files";
import type { Draft } from "./draft";
import { errorCode } from "./files";
import { ownFiles, todaysFiles, wayBack } from "./own-setup";
import { parseDocument } from "./parse";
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

function loadFile(target: Target, source: ScenarioSource, against: Draft): LoadedScenario {
  if (source.scenario !== undefined) {
    return { scenario: parseDocument(readInput(source.scenario), source.scenario, scenarioFile), leftOut: [] };
  }
  const path = source.patch ?? "";
  const patch = parseDocument(readInput(path), path, z.record(z.string(), z.unknown())) as JsonObject;
  const { scenario, notSimulated } = scenarioFromPatch(patch, configIn(target, against).value, target.setups);
  const note = {
    en: `Left out, because Clawback keeps only switches and settings that change the bill: ${notSimulated.join(", ")}.`,
    zh: `以下内容已略去，因为 Clawback 只保留影响费用的开关和设置：${notSimulated.join("、")}。`,
  };
  return { scenario, leftOut: notSimulated.length > 0 ? [note] : [] };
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
