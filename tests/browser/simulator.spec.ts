import { readFileSync } from "node:fs";
import { join } from "node:path";
import { conversation } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, expect, expectAccessible, test } from "./fixtures";
import { words } from "./homes";

function beatingHome(version = "2026.6.11") {
  const session = conversation().user("Read it").tool("read", { path: "notes.md" }, words(8000)).reply("Read.");
  for (let beat = 0; beat < 8; beat++) session.wait(90).heartbeat();
  session.user("And now?").reply("Nothing new.");
  return writeHome({ version, sessions: [session], config: { agents: { defaults: { heartbeat: { every: "90m" } } } } });
}

const group = (page, name) => page.locator("summary", { hasText: name }).click();

test("a change is priced as it is made, kept in the link, saved, and applied as a profile", async ({ page, open }) => {
  const stateDir = beatingHome();
  await open({ stateDir, path: "/simulator", args: ["--openclaw-version", "2026.6.11"] });
  await expect(conclusion(page)).toContainText("With today's setup");

  await group(page, "Heartbeats");
  await page.getByRole("switch", { name: "Heartbeats apart from the chat" }).click();
  await expect(conclusion(page)).toContainText("This would save");
  await expect(page.getByText("agents.defaults.heartbeat.isolatedSession")).toBeVisible();
  const isolatedOnly = await conclusion(page).textContent();
  await page.getByRole("slider", { name: "Heartbeat every" }).press("End");
  await expect(page.getByText("3 requests")).toBeVisible();
  await expect(conclusion(page)).not.toHaveText(isolatedOnly);
  await expect(page.getByRole("term").filter({ hasText: "Heartbeat every" })).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expectAccessible(page);

  const both = await conclusion(page).textContent();
  await page.reload();
  await expect(conclusion(page)).toHaveText(both);

  await page.getByRole("button", { name: "Save scenario" }).click();
  await page.getByLabel("Name").fill("<b>quiet</b>");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(conclusion(page)).toContainText("With today's setup");
  await page.getByRole("button", { name: "<b>quiet</b>", exact: true }).click();
  await expect(conclusion(page)).toHaveText(both);

  await page.getByRole("button", { name: "Turn into a profile" }).click();
  await page.getByLabel("Name").fill("quiet");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Switch to “quiet”" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Apply" }).click();
  const heartbeat = () => JSON.parse(readFileSync(join(stateDir, "openclaw.json"), "utf8")).agents.defaults.heartbeat;
  await expect.poll(heartbeat).toEqual({ every: "0m", isolatedSession: true });
});

test("it says when a change costs more, what it hides, and what the version can't apply", async ({ page, open }) => {
  await open({ stateDir: beatingHome("2026.2.26"), path: "/simulator" });
  await page.getByRole("button", { name: "One-hour cache" }).click();
  await expect(conclusion(page)).toContainText("more, up");
  await expect(page.getByText("Writing to the one-hour cache costs twice")).toBeVisible();

  await group(page, "History and images");
  await page.getByRole("slider", { name: "New session after a pause of" }).press("Home");
  await expect(page.getByText("of 1 tool result, cut or dropped sooner")).toBeVisible();
  await group(page, "Heartbeats");
  await expect(page.getByText("OpenClaw 2026.2.26 can't apply this").first()).toBeVisible();
});

test("a damaged link is named, and the page still works", async ({ page, open }) => {
  await open({ stateDir: beatingHome(), path: "/simulator?scenario=%5B%7B" });
  await expect(page.getByRole("alert").filter({ hasText: "can't be read" })).toBeVisible();
  await page.getByRole("button", { name: "Pruning" }).click();
  await expect(conclusion(page)).toContainText("would not change the bill");
});
