import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { conversation } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, expect, expectAccessible, test } from "./fixtures";

const SKILLS = JSON.parse(readFileSync(join(import.meta.dirname, "../fixtures/routing/bundled-skills.json"), "utf8"));

function homeWith(skills, minutesApart) {
  const session = conversation({ fixedTokens: 9000 });
  session.user("Will it rain?").tool("read", { path: "skills/weather/SKILL.md" }, "# Weather").reply("No.");
  session
    .wait(minutesApart)
    .user("<b>goblin</b> mode")
    .tool("read", { path: "skills/openhue/SKILL.md" }, "# Hue")
    .reply("Done.");
  for (let turn = 0; turn < 20; turn++) session.wait(minutesApart).user(`Question ${turn}`).reply("An answer.");
  return writeHome({ skills, sessions: [session] });
}

const on = (version) => ({ path: "/plugin", args: ["--openclaw-version", version] });

async function applyThrough(page, button) {
  await page.getByRole("button", { name: button }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Apply", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Done" }).click();
}

test("tries the router on history and on a message, then installs, changes and removes it", async ({ page, open }) => {
  const stateDir = homeWith(SKILLS, 30);
  const entry = () => JSON.parse(readFileSync(join(stateDir, "openclaw.json"), "utf8")).plugins?.entries?.clawback;
  const folder = join(stateDir, "extensions/clawback");
  await open({ stateDir, ...on("2026.6.11") });
  await expect(conclusion(page)).toHaveText(/would save \$[\d.]+ a month/);
  await expect(page.getByText("1 of 2 past uses")).toBeVisible();
  await expect(page.getByRole("row", { name: /openhue/ })).toContainText("<b>goblin</b> mode");

  await page.getByRole("textbox", { name: /A message to your agent/ }).fill("深圳明天天气怎么样");
  await expect(page.getByRole("list", { name: "Offered skills" }).getByRole("listitem").first()).toContainText(
    "weather",
  );
  await expect(page.getByText(/tokens fewer in each request/)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Always offer" }).click();
  await page.reload();
  await expect(page.getByText("2 of 2 past uses")).toBeVisible();
  await applyThrough(page, "Install…");
  expect(entry()).toMatchObject({ enabled: true, config: { router: { enabled: true, alwaysOn: ["openhue"] } } });
  expect(readFileSync(join(folder, "past-uses.jsonl"), "utf8")).toContain("Will it rain?");
  await expect(conclusion(page)).toHaveText(/message saves \$[\d.]+ a month/);

  await page.getByRole("switch", { name: "Cap tool results" }).click();
  await applyThrough(page, "Apply changes…");
  expect(entry().config.guard).toEqual({ resultCaps: { "*": 4000 } });

  await applyThrough(page, "Remove…");
  await expect(page.getByText("Not installed")).toBeVisible();
  expect([entry(), existsSync(folder)]).toEqual([undefined, false]);
});

test("says when routing costs more", async ({ page, open }) => {
  const { weather, openhue } = SKILLS;
  await open({ stateDir: homeWith({ weather, openhue }, 1), ...on("2026.9.6") });
  await expect(conclusion(page)).toHaveText(/costs \$[\d.]+ a month more than listing them all/);
});

test("says when the release lacks the hooks", async ({ page, open }) => {
  await open({ stateDir: homeWith(SKILLS, 30), ...on("2026.2.26") });
  await expect(page.getByText("OpenClaw 2026.2.26 lacks the hooks")).toBeVisible();
  await expect(page.getByRole("button", { name: "Install…" })).toBeDisabled();
});
