import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { injectBootstrap } from "@/lib/openclaw/bootstrap/inject";
import { readSettings } from "@/lib/openclaw/config/agent-settings";
import { applyEdits, editsFor } from "@/lib/openclaw/config/edits";
import { mergePatch, patchBetween } from "@/lib/openclaw/config/json";
import { scenarioFromPatch } from "@/lib/openclaw/config/patch";
import { scenarioSchema } from "@/lib/openclaw/scenario";
import { buildCatalogue } from "@/lib/openclaw/skills/catalogue";
import { recordedJson, recordedRequests, recordedSetup } from "@/tests/support/recorded-setup";
import { hasShared, recordingDir, recordingNames } from "@/tests/support/shared";

const TRIGGERS = { chat: "chat", heartbeat: "heartbeat", cron: "cron", subagent: "subagent" };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const errorOf = (ours, truth) => Math.abs(ours / truth - 1);
const sideA = (name) => name.replace(/(basic|long-reads|many-reads).*/, "$1");
const pairs = recordingNames().filter((name) => existsSync(join(recordingDir(name), "patch.json")));

describe.skipIf(!hasShared)("against what real OpenClaw sent", () => {
  test.each(recordingNames())("%s: bootstrap files and skill catalogue", async (name) => {
    const { setup, version, report, warnings } = await recordedSetup(name);
    expect(warnings).toEqual([]);
    const requests = recordedRequests(name).filter(({ kind }) => TRIGGERS[kind]);
    for (const { kind, system, tokens } of requests) {
      const files = injectBootstrap(setup.bootstrap, setup.settings, version, { trigger: TRIGGERS[kind] });
      const sent = files.filter((file) => file.text !== "");
      expect(sent.map((file) => file.name).sort()).toEqual(Object.keys(tokens.bootstrap).sort());
      for (const file of sent) {
        // From 2026.6, runs of blank lines are closed up after the file has been measured.
        const text = version === "2026.2.26" ? file.text : file.text.replace(/\n{3,}/g, "\n\n");
        expect(system.includes(`## ${file.path}\n${text.toWellFormed()}\n`), `${kind} ${file.name}`).toBe(true);
      }
      expect(errorOf(sum(sent.map((file) => file.tokens)), sum(Object.values(tokens.bootstrap)))).toBeLessThan(0.015);
    }

    const window = setup.models[setup.settings.chatModel].contextWindow;
    const catalogue = buildCatalogue(setup.skills, setup.settings, version, window);
    const truth = requests[0].tokens.skills;
    expect(catalogue.entries.map((entry) => entry.name)).toEqual(Object.keys(truth));
    expect(catalogue.chars).toBe(report.skills.promptChars);
    expect(errorOf(catalogue.tokens - catalogue.overheadTokens, sum(Object.values(truth)))).toBeLessThan(0.015);
  });

  test.each(pairs.filter((name) => name.endsWith("basic-lean")))(
    "%s: catalogue predicted from side A",
    async (name) => {
      const { setup, version, config } = await recordedSetup(sideA(name));
      const { scenario } = scenarioFromPatch(recordedJson(name, "patch.json"), config, [setup]);
      const off = scenario.changes.filter((change) => change.type === "skill").map((change) => change.name);
      const skills = setup.skills.map((skill) => (off.includes(skill.name) ? { ...skill, gate: "disabled" } : skill));
      const { entries } = buildCatalogue(skills, setup.settings, version);

      const truthOf = (side) => recordedRequests(side).find(({ kind }) => kind === "chat").tokens.skills;
      const [before, after] = [truthOf(sideA(name)), truthOf(name)].map((truth) => sum(Object.values(truth)));
      expect(entries.map((entry) => entry.name)).toEqual(Object.keys(truthOf(name)));
      expect(errorOf(before - sum(entries.map((entry) => entry.tokens)), before - after)).toBeLessThan(0.05);
    },
  );

  test.each(pairs)("%s: the patch and its reverse become scenarios that can be written", async (name) => {
    const [a, b] = [await recordedSetup(sideA(name)), await recordedSetup(name)];
    const patch = recordedJson(name, "patch.json");
    const reverse = patchBetween(mergePatch(a.config, patch), a.config);
    for (const [from, to, change] of [
      [a, b, patch],
      [b, a, reverse],
    ]) {
      const { scenario, notSimulated } = scenarioFromPatch(change, from.config, from.setups);
      expect(notSimulated).toEqual([]);
      expect(scenarioSchema.parse(scenario).changes).not.toEqual([]);
      const { edits } = editsFor(scenario, from.config, from.setups, from.version);
      expect(readSettings(applyEdits(from.config, edits), "main", from.version, null)).toEqual(to.setup.settings);
    }
  });
});
