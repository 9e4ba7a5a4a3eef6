import { describe, expect, test } from "vitest";
import { conversation } from "@/tests/support/conversation";
import { chat, findingOf, prose, valuesOf } from "./findings-of";

/** Two hours apart, so that every request pays for its whole prompt. */
const slowChat = (fixedTokens, turns = 12) => chat(turns, 120, conversation({ fixedTokens }));

const skillsNamed = (count, description = "Looks after one thing in the workshop, and says how it is doing today.") =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`skill-${at}`, description]));

describe("bootstrap files", () => {
  const soul = (chars) =>
    `# Soul\n${"a ".repeat(7500)}\n## Secrets\n${"b ".repeat(500)}\n## End\n`
      .padEnd(chars, "c ")
      .slice(0, chars - 1)
      .concat(".");

  test("a cut file names what is lost, and the higher cap costs money", async () => {
    const home = { version: "2026.2.26", sessions: [slowChat(12_000)], files: { "SOUL.md": soul(27_673) } };
    const finding = await findingOf("bootstrap-truncated", home);
    expect(finding).toMatchObject({ id: "bootstrap-truncated:main:SOUL.md", basis: "spent" });
    expect(finding.title.en).toContain("9,673");
    expect(finding.names).toContain("Secrets");
    expect(valuesOf(finding.fixes[0])).toEqual({ bootstrapMaxChars: 28_000 });
    expect(finding.fixes[0].saving).toBeLessThan(0);
  });

  test("a file exactly at the cap is not cut", async () => {
    expect(await findingOf("bootstrap-truncated", { files: { "SOUL.md": soul(20_000) } })).toBeUndefined();
  });

  test.each([
    ["no setting lifts it", "2026.9.6", { "USER.md": soul(5000) }],
    ["it would fill the window", "2026.6.11", { "SOUL.md": prose(90_000) }],
  ])("a higher cap is not offered where %s", async (_, version, files) => {
    expect(await findingOf("bootstrap-truncated", { version, files })).toMatchObject({ usd: 0, fixes: [] });
  });

  test("a large file is priced at half its size, and a modest one passes", async () => {
    const home = (tokens) => ({ sessions: [slowChat(9000)], files: { "AGENTS.md": prose(tokens) } });
    const { usd } = await findingOf("bootstrap-oversized", home(4000));
    expect(usd / ((12 * 2000 * 3.75) / 1e6)).toBeGreaterThan(0.8);
    expect(usd / ((12 * 2000 * 3.75) / 1e6)).toBeLessThan(1.3);
    expect(await findingOf("bootstrap-oversized", home(2500))).toBeUndefined();
  });

  test("repeats are removed from the later file, and similar text passes", async () => {
    const home = (topic) => ({
      sessions: [slowChat(7000)],
      files: { "AGENTS.md": prose(1000), "SOUL.md": `Be kind.\n${prose(1000, topic)}` },
    });
    const { fixes } = await findingOf("bootstrap-repeats", home("pump"));
    expect(fixes[0].scenario.changes).toEqual([
      { type: "bootstrap-file", agent: "main", name: "SOUL.md", text: "Be kind.\n" },
    ]);
    expect(await findingOf("bootstrap-repeats", home("valve"))).toBeUndefined();
  });
});

describe("skills", () => {
  const opening = (session, names) =>
    names.reduce(
      (each, name) =>
        each
          .user("Go")
          .tool("read", { path: `skills/${name}/SKILL.md` }, "# Skill")
          .reply("Done"),
      session,
    );

  test("those never opened are switched off", async () => {
    const home = { sessions: [opening(slowChat(6000), ["skill-0"])], skills: skillsNamed(20) };
    const { names, fixes, evidence } = await findingOf("unused-skills", home);
    expect(names).toHaveLength(19);
    expect(names).not.toContain("skill-0");
    expect(fixes[0].scenario.changes).toContainEqual({ type: "skill", name: "skill-1", enabled: false });
    expect(evidence).toHaveLength(1);
  });

  test("a use before the chosen period is still a use", async () => {
    const skills = skillsNamed(20);
    const earlier = opening(conversation(), Object.keys(skills));
    const since = earlier.now() + 86_400_000;
    const later = chat(12, 120, conversation({ start: since, fixedTokens: 6000 }));
    expect(await findingOf("unused-skills", { sessions: [later, earlier], skills }, { since })).toBeUndefined();
  });

  test("a few turns say nothing about what is used", async () => {
    expect(
      await findingOf("unused-skills", { sessions: [slowChat(9000, 4)], skills: skillsNamed(50) }),
    ).toBeUndefined();
  });

  test("a list over its cap is reported, and one at it is not", async () => {
    const home = (maxSkillsInPrompt) => ({
      skills: skillsNamed(10),
      config: { skills: { limits: { maxSkillsInPrompt } } },
    });
    expect((await findingOf("skills-over-cap", home(8))).names).toEqual(["skill-8", "skill-9"]);
    expect(await findingOf("skills-over-cap", home(10))).toBeUndefined();
  });
});

describe("tools", () => {
  const tools = { read: 400, github__search: 20_000, notion__query: 20_000 };
  const calling = (...names) =>
    names.reduce((each, name) => each.user("Go").tool(name, {}, "Found").reply("Done"), slowChat(14_000));

  test("a server that was never called is switched off", async () => {
    const finding = await findingOf("unused-servers", { tools, sessions: [calling("github__search")] });
    expect(finding.fixes[0].scenario.changes).toEqual([{ type: "mcp-server", name: "notion", enabled: false }]);
    expect(finding.evidence).toHaveLength(1);
    const bothUsed = { tools, sessions: [calling("github__search", "notion__query")] };
    expect(await findingOf("unused-servers", bothUsed)).toBeUndefined();
  });

  test("Tool Search is offered where it is off", async () => {
    const { fixes } = await findingOf("tool-search-off", { tools, sessions: [calling()] });
    expect(valuesOf(fixes[0])).toEqual({ toolSearch: true });
  });

  test.each([
    ["it is on", { config: { tools: { toolSearch: true } } }],
    ["the release lacks it", { version: "2026.4.15" }],
    ["the schemas are small", { tools: { read: 400, github__search: 2000 } }],
  ])("Tool Search is not offered where %s", async (_, home) => {
    expect(await findingOf("tool-search-off", { tools, sessions: [calling()], ...home })).toBeUndefined();
  });
});
