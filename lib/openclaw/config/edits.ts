// Compiles a scenario into edits of the config that the given version accepts.
import type { Text } from "../../text/text";
import type { Change, Scenario } from "../scenario";
import type { SettingKey } from "../settings";
import type { AgentSetup } from "../setup";
import { isObject, type Json, type JsonObject, sameJson, withValue } from "./json";
import { SETTING_KEYS } from "./keys";
import { agentIds } from "./roster";
import { REFUSALS, type WriteContext, type Written } from "./write-context";
import { writeModelCache, writeSetting } from "./write-settings";
import { writeServer, writeServerInclude, writeServerTool, writeSkill, writeTool } from "./write-switches";

/** A number in the path indexes `agents.list`. Missing parents are to be created, and `undefined` deletes. */
export interface ConfigEdit {
  path: (string | number)[];
  value: Json | undefined;
}

export interface SkippedChange {
  change: Change;
  setting?: SettingKey;
  reason: Text;
}

/** The smallest edits that turn one value into the other. */
export function editsBetween(
  before: Json | undefined,
  after: Json | undefined,
  path: ConfigEdit["path"] = [],
): ConfigEdit[] {
  if (sameJson(before, after)) return [];
  if (
    path.join(".") === "agents.list" &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length
  ) {
    return after.flatMap((entry, index) => editsBetween(before[index], entry, [...path, index]));
  }
  const from = before === undefined && !sameJson(after, {}) ? {} : before;
  if (!isObject(from) || !isObject(after)) return [{ path, value: after }];
  return Object.keys({ ...from, ...after }).flatMap((key) => editsBetween(from[key], after[key], [...path, key]));
}

export const applyEdits = (config: JsonObject, edits: readonly ConfigEdit[]): JsonObject =>
  edits.reduce((next, { path, value }) => withValue(next, path, value), config);

interface Step {
  change: Change;
  setting?: SettingKey;
  write(config: JsonObject, context: WriteContext): Written;
}

function stepsOf(change: Change): Step[] {
  const step = <C extends Change>(of: C, write: (config: JsonObject, change: C, context: WriteContext) => Written) => [
    { change, write: (config: JsonObject, context: WriteContext) => write(config, of, context) },
  ];
  if (change.type === "skill") return step(change, writeSkill);
  if (change.type === "tool") return step(change, writeTool);
  if (change.type === "mcp-server") return step(change, writeServer);
  if (change.type === "mcp-tool") return step(change, writeServerTool);
  if (change.type === "mcp-include") return step(change, writeServerInclude);
  if (change.type === "model-cache") return step(change, writeModelCache);
  if (change.type !== "settings") return [];
  return SETTING_KEYS.flatMap((setting): Step[] => {
    const value = change.values[setting];
    if (value === undefined || setting === "heartbeatDigest") return [];
    return [{ change, setting, write: (config, context) => writeSetting(config, setting, value, context) }];
  });
}

/** Of two steps that set the same thing, only the later one is taken. The cache goes last, once the models are set. */
function orderedSteps(scenario: Scenario): Step[] {
  const latest = new Map<string, Step>();
  for (const step of scenario.changes.flatMap(stepsOf)) {
    const { change, setting } = step;
    const target = JSON.stringify([
      change.type,
      change.agent,
      setting,
      "name" in change && change.name,
      "server" in change && change.server,
      change.type === "model-cache" && change.model,
    ]);
    latest.delete(target);
    latest.set(target, step);
  }
  const isCache = (step: Step) => Number(step.setting === "cacheRetention" || step.change.type === "model-cache");
  return [...latest.values()].sort((a, b) => isCache(a) - isCache(b));
}

/** Edited files, cron models and the heartbeat digest are not part of the config, and appear in neither list. */
export function editsFor(
  scenario: Scenario,
  config: JsonObject,
  setups: readonly AgentSetup[],
  version: string,
): { edits: ConfigEdit[]; skipped: SkippedChange[] } {
  const agents = agentIds(config);
  const skipped: SkippedChange[] = [];
  let next = config;
  for (const { change, setting, write } of orderedSteps(scenario)) {
    const written =
      change.agent && !agents.includes(change.agent)
        ? { reason: REFUSALS.unknownAgent(change.agent) }
        : write(next, { version, setups, agent: agents.length > 1 ? change.agent : undefined });
    if ("config" in written) next = written.config;
    else skipped.push({ change, setting, reason: written.reason });
  }
  return { edits: editsBetween(config, next), skipped };
}
