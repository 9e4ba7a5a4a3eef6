import { readFileSync } from "node:fs";
import { join } from "node:path";
import { conversation } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, expect, expectAccessible, test } from "./fixtures";

function wastefulHome() {
  const session = conversation({ fixedTokens: 7000 }).user("Stock and prices. ".repeat(5000)).reply("Noted.");
  for (let beat = 0; beat < 12; beat++) session.wait(90).heartbeat();
  const skills = Object.fromEntries(
    Array.from({ length: 20 }, (_, at) => [`skill-${at}`, "Looks after one thing in the workshop, and reports on it."]),
  );
  return writeHome({ sessions: [session], skills });
}

const CONFIRMED = ["--openclaw-version", "2026.6.11"];

const configOf = (stateDir) => JSON.parse(readFileSync(join(stateDir, "openclaw.json"), "utf8"));
const finding = (page, id) => page.locator(`[data-finding="${id}"]`);

test("the ticked steps of the plan are applied as a profile", async ({ page, open }) => {
  const stateDir = wastefulHome();
  await open({ stateDir, args: CONFIRMED, path: "/savings" });
  await expect(conclusion(page)).toContainText(/would cut your bill from \$[\d.]+ to \$[\d.]+ a month/);
  await expect(finding(page, "heartbeat-history:main")).toBeVisible();
  await expectAccessible(page);

  const whole = await page.getByTestId("plan-saving").innerText();
  const skills = page.getByRole("checkbox", { name: /Switch off 20 skills/ });
  await skills.click();
  await expect(page.getByTestId("plan-saving")).not.toHaveText(whole);
  await page.reload();
  await expect(skills).not.toBeChecked();

  // A review that is cancelled leaves no profile, so the name is free the second time.
  const dialog = page.getByRole("dialog", { name: "Apply “balanced plan”" });
  await page.getByRole("button", { name: "Review and apply" }).click();
  await Promise.all([
    page.waitForResponse("**/api/profiles/remove"),
    dialog.getByRole("button", { name: "Cancel" }).click(),
  ]);
  await page.getByRole("button", { name: "Review and apply" }).click();
  await expect(dialog).toContainText("isolatedSession");
  expect(configOf(stateDir).agents.defaults.heartbeat).toBeUndefined();
  await dialog.getByRole("button", { name: "Apply", exact: true }).click();
  await dialog.getByRole("button", { name: "Done" }).click();

  expect(configOf(stateDir).agents.defaults.heartbeat.isolatedSession).toBe(true);
  expect(configOf(stateDir).skills).toBeUndefined();
  await expect(finding(page, "heartbeat-history:main")).toHaveCount(0);
  await expect(finding(page, "unused-skills")).toBeVisible();
});

test("the careful level leaves heartbeats alone, and the plugin is opt-in", async ({ page, open }) => {
  await open({ stateDir: wastefulHome(), path: "/savings" });
  await expect(page.getByRole("switch", { name: /Clawback plugin/ })).not.toBeChecked();
  await page.getByRole("radio", { name: "Careful" }).click();
  await expect(page.getByRole("checkbox")).toHaveCount(1);
  await expect(page.getByRole("checkbox")).toHaveAccessibleName(/Switch off 20 skills/);
});

test("a finding links to its requests, and can be dismissed, restored and fixed", async ({ page, open }) => {
  const stateDir = wastefulHome();
  await open({ stateDir, args: CONFIRMED, path: "/savings?finding=heartbeat-idle:main" });
  const idle = finding(page, "heartbeat-idle:main");
  await expect(idle.getByRole("link").first()).toHaveAttribute("href", /^\/sessions\/\d+\?request=\d+$/);

  await idle.getByRole("button", { name: "Dismiss" }).click();
  await expect(idle).toHaveCount(0);
  await page.reload();
  await page.getByRole("switch", { name: "Show 1 dismissed" }).click();
  await idle.getByRole("button", { name: "Restore" }).click();

  await idle.getByRole("button", { name: /Beat every two hours/ }).click();
  await page.getByRole("button", { name: "Apply", exact: true }).click();
  await page.getByRole("button", { name: "Done" }).click();
  expect(configOf(stateDir).agents.defaults.heartbeat.every).toBe("2h");
  await expect(idle).toHaveCount(0);
});

test("a healthy home is told that there is nothing to do", async ({ page, open }) => {
  await open({ stateDir: writeHome({ sessions: [conversation().user("Hi").reply("Hello")] }), path: "/savings" });
  await expect(conclusion(page)).toContainText("nothing to cut");
  await expect(page.getByText("Nothing wasteful was found")).toBeVisible();
});
