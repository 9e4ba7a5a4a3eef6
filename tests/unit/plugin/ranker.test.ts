import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newItem } from "@/lib/ledger/facts";
import { countTokens } from "@/lib/ledger/tokenizer";
import { offerTokens, routerFootprint } from "@/lib/plugin/footprint";
import { readOptions } from "@/lib/plugin/options";
import { createRanker } from "@/lib/plugin/ranker/ranker";
import { inOrderOnce, runTrial, turnsWithSkills } from "@/lib/plugin/trial";
import { catalogueStandIn, offerBlock, offerLine } from "@/lib/plugin/wording";
import * as routing from "@/tests/support/routing";
import { hasShared } from "@/tests/support/shared";

const { bundledSkills, ninetyFiveSkills, offered, recall } = routing;
const ranker = createRanker(ninetyFiveSkills);

test.each([
  ["深圳明天天气怎么样", "weather"],
  ["深圳明天天氣怎麼樣", "weather"],
  ["企业微信发消息", "wecom"],
  ["创建飞书文档", "feishu-doc"],
  ["腾讯云开发者社区任务", "tencent-cloud-community"],
  ["Do I need an umbrella?", "weather"],
  ["查一下ＪＩＲＡ", "jira"],
])("%s ranks %s first among 95", (message, skill) => {
  expect(offered(ranker, message)[0]).toBe(skill);
});

test("a skill described in Chinese is found from either language, also by a word that no glossary has", () => {
  const mixed = createRanker([...bundledSkills, { name: "x", description: "查询快递物流，支持丰巢取件" }]);
  expect(offered(mixed, "Where is my parcel?")[0]).toBe("x");
  expect(offered(mixed, "丰巢")[0]).toBe("x");
});

test("any text gets scores between 0 and 1", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("constructor", "__proto__", "𠮷天气"));
  const inRange = (message) => [...ranker.score(message).values()].every((score) => score > 0 && score < 1);
  fc.assert(fc.property(text, inRange), { seed: 7 });
});

describe("Recall@5", () => {
  test("on fresh Chinese requests", () => {
    expect(recall(bundledSkills, routing.ownChineseRequests).topFive).toBeGreaterThanOrEqual(0.8);
  });

  test.skipIf(!hasShared)("on the reference data", () => {
    const data = routing.toolE();
    const { past, scored } = routing.withPastUses(data, 10);
    expect(recall(data.skills, data.scored).topFive).toBeGreaterThanOrEqual(0.65);
    expect(recall(data.skills, scored, past).topFive).toBeGreaterThanOrEqual(0.75);
    expect(recall(bundledSkills, routing.referenceChineseRequests()).topFive).toBeGreaterThanOrEqual(0.8);
  });
});

test("the footprint is within 15% of the tokens that are really sent", () => {
  const skills = ninetyFiveSkills.map((skill) => ({
    ...skill,
    location: `~/.openclaw/workspace/skills/${skill.name}/SKILL.md`,
    gate: null,
    descriptionChars: skill.description.length,
    descriptionTokens: countTokens(skill.description),
  }));
  const { systemTokens } = routerFootprint([...skills, { name: "off", gate: "disabled" }], {
    topK: 5,
    namesIndex: true,
  });
  expect(Math.abs(systemTokens / countTokens(catalogueStandIn(skills, null)) - 1)).toBeLessThan(0.15);
  expect(Math.abs(offerTokens(skills) / countTokens(offerBlock(skills.map(offerLine))) - 1)).toBeLessThan(0.15);
});

test("the trial learns only from earlier turns, and counts a fork's copy once", () => {
  const script = [
    ["user", "goblin mode"],
    ["result", "openhue"],
    ["result", "openhue"],
    ["user", "Will it rain?"],
    ["user", "yes"],
    ["result", "weather"],
    ["user", "goblin mode again"],
    ["result", "openhue"],
    ["result", "a-skill-since-removed"],
  ];
  const items = script.map(([kind, text], at) => ({
    ...newItem(kind, at - 1, at, "chat"),
    skill: kind === "result" ? text : "",
  }));
  const turns = turnsWithSkills(
    items,
    script.map(([, text]) => text),
  );
  const options = { ...readOptions({}).router, topK: 1 };
  expect(runTrial(bundledSkills, inOrderOnce([...turns, ...turns]), options)).toEqual({
    uses: 3,
    offered: 2,
    missed: [{ skill: "openhue", uses: 2, misses: 1, message: "goblin mode" }],
  });
});
