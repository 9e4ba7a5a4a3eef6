import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createClient } from "@libsql/client";
import { conversation } from "../support/conversation";
import { writeHome } from "../support/home";
import { writeFiles } from "../support/home-files";
import { conclusion, downloaded, expect, expectAccessible, test } from "./fixtures";

const MEMORY_SERVER = resolve(
  import.meta.dirname,
  "../../node_modules/@modelcontextprotocol/server-memory/dist/index.js",
);
const SKILLS = {
  weather: "Forecasts for a town.",
  chess: "Plays chess. ".repeat(20),
  "<b>飞书</b>": "Writes documents.",
};

const chat = () =>
  conversation().user("Weather?").tool("read", { path: "skills/weather/SKILL.md" }, "Ask the sky.").reply("Sunny.");

const homeWith = (more = {}) =>
  writeHome({
    sessions: [chat()],
    skills: SKILLS,
    tools: { read: 300, memory__read_graph: 900 },
    config: { mcp: { servers: { memory: { command: process.execPath, args: [MEMORY_SERVER] } } } },
    ...more,
  });

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const toggle = (page, name) => page.getByRole("switch", { name, exact: true });
const savingBar = (page) => page.getByRole("region", { name: "Saving" });

async function confirm(page, label = "Apply") {
  const dialog = page.getByRole("dialog");
  await button(dialog, label).click();
  await button(dialog, "Done").click();
}

test("switch things off, save them as lean, apply it, see drift, and go back to full", async ({ page, open }) => {
  const stateDir = homeWith();
  const path = join(stateDir, "openclaw.json");
  const config = () => readFileSync(path, "utf8");
  const own = config();
  const app = await open({ stateDir, path: "/skills" });
  await expect(conclusion(page)).toHaveText(/^2 skills and 1 MCP server went unused/);

  await toggle(page, "chess").click();
  await page.getByRole("radio", { name: "MCP servers" }).click();
  await toggle(page, "memory").click();
  await page.reload();
  await expect(savingBar(page)).toContainText("2 switches flipped");
  await expect(savingBar(page)).toContainText(/Saves \$[\d.]+ a month/);
  await expectAccessible(page);

  await button(page, "Save as profile…").click();
  await page.getByRole("dialog").getByLabel("Name").fill("lean");
  await button(page, "Replace “lean”").click();
  await button(page.getByRole("dialog"), "Switch to “lean”").click();
  await expect(page.getByRole("dialog")).toContainText('"chess": { "enabled": false }');
  await expectAccessible(page);
  expect(config()).toBe(own);
  await confirm(page);
  expect(JSON.parse(config())).toMatchObject({
    skills: { entries: { chess: { enabled: false } } },
    mcp: { servers: { memory: { enabled: false } } },
  });
  await expect(page.getByText("Too early to tell")).toBeVisible();

  const lean = config();
  await app.goto("/sessions");
  await expect(page.getByTestId("active-profile")).toContainText("lean");
  writeFileSync(path, lean.replace('"chess": { "enabled": false }', '"chess": { "enabled": true }'));
  await expect(page.getByTestId("active-profile")).toContainText("Drifted");
  writeFileSync(path, lean);

  await page.getByTestId("active-profile").click();
  await button(page, "Switch to “full”").click();
  await confirm(page);
  expect(config()).toBe(own);
  await button(page, "Undo last change").click();
  await confirm(page, "Undo");
  expect(config()).toBe(lean);
});

test("profiles are edited, copied, renamed, exported, imported and deleted", async ({ page, open }) => {
  await open({ stateDir: homeWith(), path: "/skills?profile=lean" });
  const dialog = page.getByRole("dialog");
  await expect(toggle(page, "weather")).toBeChecked();
  await toggle(page, "chess").click();
  await button(page, "Save").click();
  await expect(page.getByText("2 switched off")).toBeVisible();

  for (const [action, name] of [
    ["Copy", "夜间"],
    ["Rename", "night"],
  ]) {
    await button(page, action).click();
    await dialog.getByLabel("Name").fill(name);
    await button(dialog, action).click();
    await expect(page.getByRole("heading", { name: `Switches of “${name}”` })).toBeVisible();
  }
  const buffer = await downloaded(page, button(page, "Export"));
  await button(page, "Delete").click();
  await button(dialog, "Delete").click();
  await expect(button(page, "night")).toBeHidden();

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page.getByRole("main"), "Import").click(),
  ]);
  await chooser.setFiles({ name: "night.json", mimeType: "application/json", buffer });
  await expect(button(page, "night")).toHaveAttribute("aria-pressed", "true");
  await expect(toggle(page, "<b>飞书</b>")).not.toBeChecked();
});

test("500 skills are searched, selected in bulk and switched from the keyboard", async ({ page, open }) => {
  const skills = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`skill-${i}`, `Does job ${i}.`]));
  const limits = { maxSkillsLoadedPerSource: 500, maxCandidatesPerRoot: 500 };
  await open({ stateDir: homeWith({ skills, config: { skills: { limits } } }), path: "/skills?sort=name" });
  await toggle(page, "skill-0").focus();
  expect(await page.getByRole("switch").count()).toBeLessThan(60);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(toggle(page, "skill-1")).not.toBeChecked();

  await page.keyboard.press("/");
  await page.keyboard.type("skill-49");
  await button(page, "Select all 11").click();
  await button(page, "Switch 11 off").click();
  await expect(savingBar(page)).toContainText("12 switches flipped");
});

test("Measure shows its command, and the tools stay", async ({ page, open }) => {
  await open({ stateDir: homeWith(), path: "/skills?tab=mcp-server" });
  await button(page, "Measure “memory”").click();
  await expect(page.getByRole("dialog")).toContainText("server-memory");
  await button(page.getByRole("dialog"), "Measure").click();
  await expect(button(page, "9 tools")).toBeVisible({ timeout: 40_000 });
  await page.reload();
  await button(page, "9 tools").click();
  await expect(toggle(page, "create_entities")).toBeChecked();
});

test("a secret in the config, models.json or the auth tables is in no response, export or file but a backup", async ({
  page,
  open,
}) => {
  const secret = "plain marker zqxjv";
  const server = { command: "notes", args: ["--token", secret], env: { NOTES: secret } };
  const config = { skills: { entries: { chess: { apiKey: secret } } }, mcp: { servers: { memory: server } } };
  const stateDir = homeWith({ config, files: { "SOUL.md": `My key is ${secret}.` } });
  writeFiles({ "agents/main/agent/models.json": { providers: { own: { apiKey: `models ${secret}` } } } }, stateDir);
  const auth = createClient({ url: `file:${join(stateDir, "agents/main/agent/openclaw-agent.sqlite")}` });
  await auth.executeMultiple(
    `CREATE TABLE auth_profile_store (store_json); INSERT INTO auth_profile_store VALUES ('auth ${secret}')`,
  );
  auth.close();

  const seen = [];
  page.on("response", (response) => seen.push(response.text().catch(() => "")));
  const app = await open({ stateDir, path: "/skills?tab=mcp-server&profile=lean" });
  await button(page, "Measure “memory”").click();
  await expect(page.getByRole("dialog")).toContainText("--token '•");
  await button(page, "Cancel").click();
  await button(page, "Switch to “lean”").click();
  await expect(page.getByRole("dialog")).toContainText('"apiKey": "•');
  await page.getByText("Is the gateway on another machine?").click();
  seen.push(await downloaded(page, button(page, "Download merge patch")));
  await confirm(page);
  for (const name of ["Export", "Export as CSV", "Export as JSON"])
    seen.push(await downloaded(page, button(page, name)));
  for (const path of ["/", "/sessions", "/sessions/1", "/simulator", "/bootstrap", "/savings", "/plugin", "/sources"]) {
    await app.goto(path);
    await expect(conclusion(page)).toBeVisible();
    seen.push(await page.content());
  }
  expect((await Promise.all(seen)).filter((body) => String(body).includes("zqxjv"))).toEqual([]);

  const files = readdirSync(app.dataDir, { recursive: true }).map((name) => join(app.dataDir, String(name)));
  const holding = files.filter((file) => statSync(file).isFile() && readFileSync(file).includes("zqxjv"));
  expect(holding.map((file) => [/backups/.test(file), statSync(file).mode & 0o777])).toEqual([
    [true, 0o600],
    [true, 0o600],
  ]);
});
