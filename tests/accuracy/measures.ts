// The measures of accuracy: tokens in the wrong kind, a predicted change against the real one, and the bare cache model.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { scenarioFromPatch } from "@/lib/openclaw/config/patch";
import { agentsOf } from "@/lib/replay/agents";
import { baselineOf } from "@/lib/replay/baseline";
import { compare } from "@/lib/replay/compare";
import { recordedJson } from "@/tests/support/recorded-setup";
import { recordingDir, recordingNames } from "@/tests/support/shared";
import { billedDollars, callsOnDisk, importRecording } from "./homes";

/** Each group's kinds in our report, and its keys in truth.json. */
const GROUPS = {
  system: [["system"], ["systemBase", "toolDirectory", "runtimeContext"]],
  bootstrap: [["bootstrap"], ["bootstrap"]],
  skills: [["skill"], ["skills"]],
  schemas: [
    ["tool-schema", "mcp-schema"],
    ["builtinToolSchemas", "mcpSchemas"],
  ],
  user: [["user", "summary"], ["user"]],
  assistant: [["assistant"], ["assistant"]],
  results: [["tool-result"], ["toolResults"]],
  images: [["image"], ["images"]],
  unattributed: [["unattributed"], []],
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const sumTree = (tree) => (typeof tree === "number" ? tree : sum(Object.values(tree ?? {}).map(sumTree)));

/** Half the sum of the differences between our shares and the true ones, with the difference of each group. */
export function misplacedShare(sources, requests) {
  const rows = Object.entries(GROUPS).map(([group, [kinds, keys]]) => ({
    group,
    ours: sum(sources.filter(({ kind }) => kinds.includes(kind)).map(({ tokens }) => tokens)),
    real: sum(requests.flatMap(({ tokens }) => keys.map((key) => sumTree(tokens[key])))),
  }));
  const [ours, real] = [sum(rows.map((row) => row.ours)), sum(rows.map((row) => row.real))];
  const differences = rows.map((row) => ({ group: row.group, difference: row.ours / ours - row.real / real }));
  return { share: sum(differences.map(({ difference }) => Math.abs(difference))) / 2, differences };
}

const SCENARIOS = ["basic-direct-tools", "basic", "long-reads", "many-reads"];

/** Every A/B pair. What Tool Search hides is in no log, so that pair is predicted from its B side. */
export function recordedPairs() {
  return recordingNames()
    .filter((name) => existsSync(join(recordingDir(name), "patch.json")))
    .map((b) => {
      const [version, name] = b.split("/");
      const a = `${version}/${SCENARIOS.find((scenario) => name.startsWith(`${scenario}-`))}`;
      if (name === "basic-direct-tools")
        return { name: `${b} (reversed)`, a: b, b: a, patch: { tools: { toolSearch: null } } };
      return { name: b, a, b, patch: recordedJson(b, "patch.json") };
    });
}

export function predictionOf({ history, config, setups }, patch, truthA, truthB) {
  const { before, after } = compare(history, scenarioFromPatch(patch, config, setups).scenario);
  const bill = billedDollars(callsOnDisk(truthA));
  const real = billedDollars(callsOnDisk(truthB)) - bill;
  const predicted = after.usd - before.usd;
  return { bill, real, predicted, allowed: Math.max(0.15 * Math.abs(real), 0.01 * bill) };
}

export const predictPair = async ({ a, b, patch }) =>
  predictionOf(await importRecording(a), patch, recordedJson(a, "truth.json"), recordedJson(b, "truth.json"));

/** Cache reads and all else in the prompt: as recorded, and by the cache model before it is calibrated. */
export function bareCacheModel(history) {
  const totals = { recordedRead: 0, modelledRead: 0, prompt: 0 };
  for (const agent of agentsOf(history)) {
    for (const { steps, record } of agent.sessions) {
      const requests = baselineOf(agent).get(record)?.requests;
      for (const { call, index } of steps.filter((step) => step.call.status === "counted")) {
        totals.recordedRead += call.usage.cacheRead;
        totals.modelledRead += requests[index].read;
        totals.prompt += call.usage.input + call.usage.cacheRead + call.usage.cacheWrite;
      }
    }
  }
  return totals;
}
