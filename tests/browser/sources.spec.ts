import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { conversation } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, expect, expectAccessible, test } from "./fixtures";
import { dollars, workHome } from "./homes";

const goTo = (page, name) => page.getByRole("banner").getByRole("link", { name }).click();

test("names a damaged file and still counts the rest", async ({ page, open }) => {
  const { stateDir, refactor, usd } = workHome();
  appendFileSync(
    join(stateDir, "agents/main/sessions", `${refactor.id}.jsonl`),
    '{"type":"message",oops}\n{"type":"custom"}\n',
  );
  await open({ stateDir });
  await expect(conclusion(page)).toContainText(dollars(usd));
  await page.getByRole("link", { name: "See why" }).click();
  await expect(conclusion(page)).toContainText("with 1 warning");
  await page.getByRole("button", { name: "Show files" }).click();
  await expect(page.getByRole("row", { name: refactor.id })).toContainText("Damaged");
  await expectAccessible(page);
});

test("an unknown model is unpriced until the user gives a price", async ({ page, open }) => {
  const usage = { input: 1_000_000, output: 500_000 };
  const session = conversation({ model: "home/brew-9", price: null }).user("Hi").reply("Hello", { usage });
  await open({ stateDir: writeHome({ sessions: [session] }) });
  await expect(conclusion(page)).toContainText("prices that are not known yet");
  await page.getByRole("link", { name: "Set a price" }).click();
  await page.getByRole("button", { name: "Price of home/brew-9" }).click();
  await page.getByRole("textbox", { name: "Input" }).fill("2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("is not a price");
  await expectAccessible(page);
  await page.getByRole("textbox", { name: "Output" }).fill("10");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: "home/brew-9" })).toContainText("Your price");
  await goTo(page, "Overview");
  await expect(conclusion(page)).toContainText("You spent $7.00");
});

test("the user can set the version, and take it back", async ({ page, open }) => {
  await open({ stateDir: workHome().stateDir, path: "/sources" });
  async function setVersion(typed) {
    await page.getByRole("button", { name: "Change" }).click();
    await page.getByRole("textbox", { name: "OpenClaw version" }).fill(typed);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await setVersion("OpenClaw 2026.2.26 (bc50708)");
  await expect(page.getByRole("main")).toContainText("2026.2.26 ChangeSet by you");
  await setVersion("");
  await expect(page.getByRole("main")).toContainText("2026.6.11 Change");
});

for (const action of ["Forget", "Delete everything"]) {
  test(`${action} empties the store and leaves OpenClaw's files`, async ({ page, open }) => {
    const { stateDir, refactor, usd } = workHome();
    await open({ env: { OPENCLAW_STATE_DIR: stateDir }, path: "/sources" });
    await page.getByRole("button", { name: action }).click();
    await page.getByRole("dialog").getByRole("button", { name: action }).click();
    await expect(conclusion(page)).toHaveText("Nothing has been read yet.");
    expect(existsSync(join(stateDir, "agents/main/sessions", `${refactor.id}.jsonl`))).toBe(true);

    await page.getByRole("button", { name: "Read it" }).click();
    await goTo(page, "Overview");
    await expect(conclusion(page)).toContainText(dollars(usd));
  });
}
