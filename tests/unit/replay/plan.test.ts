import { expect, test } from "vitest";
import { compare } from "@/lib/replay/compare";
import { searchPlan } from "@/lib/replay/plan";
import { conversation } from "@/tests/support/conversation";
import { importWritten } from "@/tests/support/history";

const PAGE = "The north bench needs water before the doors open. ".repeat(1000);
const HAIKU = "anthropic/claude-haiku-4-5";

function wastefulHome(version) {
  const session = conversation({ fixedTokens: 6000 })
    .user("Rain?")
    .tool("read", { path: "skills/weather/SKILL.md" }, "Use curl")
    .tool("exec", { command: "curl" }, PAGE)
    .reply("No");
  for (let beat = 0; beat < 12; beat++) session.wait(90).heartbeat();
  session.user("Thanks").reply("Welcome");
  const skills = Object.fromEntries(["weather", "tides", "stars", "moon"].map((name) => [name, PAGE.slice(0, 600)]));
  const config = { agents: { defaults: { heartbeat: { every: "90m" }, models: { [HAIKU]: {} } } } };
  return importWritten({
    version,
    config,
    sessions: [session],
    skills,
    tools: { read: 400, browser: 4000, db__query: 6000 },
  });
}

const planOf = ({ history, config }, level, plugin = false) => searchPlan(history, { level, config, plugin });
const kindsOf = ({ steps }) => steps.map(({ kind }) => kind);

test("each level saves more, within its own bounds, and its total is one replay", async () => {
  const home = await wastefulHome("2026.6.11");
  const [careful, balanced, deepest] = [
    await planOf(home, "careful"),
    await planOf(home, "balanced"),
    await planOf(home, "deepest"),
  ];
  expect(kindsOf(careful)).toEqual(["unused-skills", "unused-servers", "unused-tools"]);
  expect(careful.scenario.changes.map(({ name }) => name).sort()).toEqual(["browser", "db", "moon", "stars", "tides"]);
  expect(kindsOf(balanced)).toEqual(expect.arrayContaining(["heartbeat-isolation", "heartbeat-model"]));
  expect(kindsOf(balanced)).not.toContain("chat-model");
  expect(balanced.after.usd).toBeLessThan(balanced.before.usd / 3);
  expect(deepest.steps[0].changes).toEqual([{ type: "settings", values: { chatModel: HAIKU } }]);
  expect(deepest.saving).toBeGreaterThan(balanced.saving);
  expect(balanced.saving).toBe(compare(home.history, balanced.scenario).saving);
  expect(balanced.steps.reduce((sum, { saving }) => sum + saving, 0)).toBeCloseTo(balanced.saving, 9);
});

test("it proposes nothing that the version can't apply, and the plugin only when asked", async () => {
  const oldest = kindsOf(await planOf(await wastefulHome("2026.2.26"), "balanced", true));
  expect(oldest).toContain("heartbeat-model");
  for (const kind of ["heartbeat-isolation", "unused-servers", "tool-search", "plugin-result-cap"])
    expect(oldest).not.toContain(kind);
  const newest = await wastefulHome("2026.9.6");
  expect(kindsOf(await planOf(newest, "balanced"))).not.toContain("plugin-result-cap");
  expect(kindsOf(await planOf(newest, "balanced", true))).toContain("plugin-result-cap");
});

test("a home with nothing to gain gets no steps", async () => {
  const home = await importWritten({ sessions: [conversation().user("Hi").reply("Hello").user("Bye").reply("Bye")] });
  expect(await planOf(home, "balanced")).toMatchObject({ steps: [], saving: 0 });
});

test("a skill that was read stays, also where its folder has another name", async () => {
  const session = conversation().user("Rain?").tool("read", { path: "skills/wx/SKILL.md" }, "Use curl").reply("No");
  const skill = (name) => `---\nname: ${name}\ndescription: ${PAGE.slice(0, 900)}\n---\n`;
  const files = { "skills/wx/SKILL.md": skill("weather"), "skills/tides/SKILL.md": skill("tides") };
  const entries = { "agent:main:main": { systemPromptReport: undefined, skillsSnapshot: undefined } };
  const plan = await planOf(
    await importWritten({ version: "2026.6.11", sessions: [session], files, entries }),
    "careful",
  );
  expect(plan.scenario.changes).toEqual([{ type: "skill", name: "tides", enabled: false }]);
});
