import { readdirSync } from "node:fs";
import { join } from "node:path";
import { conversation } from "../support/conversation";
import { writeFiles } from "../support/home";
import { conclusion, expect, expectAccessible, test } from "./fixtures";
import { dollars, workHome } from "./homes";

/** Drags real files or folders onto the page, as the desktop does. */
async function drop(page, files) {
  const browser = await page.context().newCDPSession(page);
  const drag = (type) =>
    browser.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await expect(async () => {
    await drag("dragEnter");
    await expect(page.getByText("Drop to import")).toBeVisible({ timeout: 1000 });
  }).toPass();
  await drag("dragOver");
  await drag("drop");
}

test("the first page takes a dropped home, without its credentials @installed", async ({ page, open }) => {
  const { stateDir, usd } = workHome();
  writeFiles({ "credentials/telegram.json": "{}", "agents/main/agent/auth-profiles.json": "{}" }, stateDir);
  const uploads = [];
  page.on("request", (request) => request.method() === "PUT" && uploads.push(request.url()));
  const { dataDir } = await open();
  await expect(page.getByText("There is no OpenClaw on this machine")).toBeVisible();
  await expectAccessible(page);

  await drop(page, [stateDir]);
  await expect(page.getByRole("dialog")).toContainText("Added 10 requests in 2 sessions.");
  await page.getByRole("link", { name: "See the sessions" }).click();
  await expect(conclusion(page)).toContainText(`2 sessions cost ${dollars(usd)}`);
  expect(uploads.join()).toContain("SOUL.md");
  expect(uploads.join()).not.toMatch(/telegram|auth-profiles/);
  expect(readdirSync(dataDir, { recursive: true }).join()).not.toContain(".jsonl");

  await drop(page, [stateDir]);
  await expect(page.getByRole("dialog")).toContainText("no new requests");
  await expect(conclusion(page)).toContainText(`2 sessions cost ${dollars(usd)}`);
});

test("a lone transcript can be picked by keyboard, and a bad file beside it is named", async ({ page, open }) => {
  const session = conversation().user("Plan my trip").reply("Where to?");
  const dir = writeFiles({ "trip.jsonl": session.jsonl(), "holiday.pdf": "%PDF-1.7 no log" });
  await open({ path: "/sources" });
  await expect(conclusion(page)).toHaveText("Nothing has been read yet.");
  await page.getByRole("button", { name: "Import files" }).press("Enter");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("dialog").getByRole("button", { name: "Choose files" }).press("Enter");
  await (await chooser).setFiles([join(dir, "trip.jsonl"), join(dir, "holiday.pdf")]);
  await expect(page.getByRole("dialog")).toContainText("Added 1 request");
  await expect(page.getByRole("dialog")).toContainText("holiday.pdf");

  await page.getByRole("link", { name: "See the sessions" }).click();
  await page.getByRole("link", { name: "Plan my trip" }).click();
  await expect(page.getByText("The fixed prompt is one block")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Fixed prompt \(not split\)/ })).toBeVisible();
});

test("the demo is kept apart from the user's own data", async ({ page, open }) => {
  const { stateDir, usd } = workHome();
  await open();
  await page.getByRole("button", { name: "Open the demo" }).click();
  await expect(conclusion(page)).toContainText(/You spent .* in \d\d days/, { timeout: 120_000 });
  await page.getByRole("button", { name: "Leave the demo" }).click();
  await expect(page.getByText("There is no OpenClaw on this machine")).toBeVisible();

  await page.getByRole("button", { name: "Open the demo" }).click();
  await expect(conclusion(page)).toContainText("You spent");
  await drop(page, [stateDir]);
  await page.getByRole("link", { name: "See the sessions" }).click();
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(conclusion(page)).toContainText(`2 sessions cost ${dollars(usd)}`);
  await expect(page.getByRole("button", { name: "Leave the demo" })).toBeHidden();
});
