import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/home-files";
import { hasShared, unpackRecording } from "../support/shared";
import { conclusion, expect, expectAccessible, test } from "./fixtures";

const SECRET = "sk-ant-api03-Zq81xLm04TtPw7aKc93Rv5NbYe26";
const RULE = "Always ask before you spend any of the nursery's money.";
const filler = (word, lines) => Array.from({ length: lines }, (_, i) => `${word} ${i} 浇水 🌱`).join("\r\n");
const SOUL = [
  `# Tone\r\nThe shop's key is ${SECRET}\r\n${RULE}\r\n${filler("tone", 110)}`,
  `## 禁忌 <b>x</b>\r\nNever promise a delivery date.`,
  `## Farewell\r\n${filler("bye", 80)}\r\n`,
].join("\r\n");

const smallHome = () =>
  writeFiles({
    "openclaw.json": "{\n  // mine\n  agents: { defaults: { bootstrapMaxChars: 2000 } },\n}\n",
    "workspace/AGENTS.md": `# Rules\n${RULE}\n`,
    "workspace/SOUL.md": SOUL,
    "workspace/TOOLS.md": "# Tools\n",
  });
const onNewest = { path: "/bootstrap", args: ["--openclaw-version", "2026.9.6"] };

async function view(page, name) {
  await page.getByRole("radio", { name }).click();
  await expect(page.getByRole("radio", { name })).toBeChecked();
}

test("shows what is cut, what is not loaded and what is sent twice", async ({ page, open }) => {
  await open({ stateDir: smallHome(), ...onNewest });
  await expect(conclusion(page)).toHaveText(/^The model never sees \d+% of SOUL\.md\.$/);
  await expect(page.locator("mark")).toContainText("Never promise a delivery date.");
  await expect(page.getByRole("button", { name: "禁忌 <b>x</b> Lost" })).toBeVisible();
  await expect(page.getByRole("row", { name: /TOOLS\.md/ })).toContainText("Not loaded");
  expect(await page.content()).not.toContain(SECRET);
  await expectAccessible(page);

  await view(page, "Sections");
  await page.reload();
  await expect(page.getByRole("table", { name: "Sections" }).getByRole("row")).toHaveCount(4);

  await view(page, "Repeats");
  await expect(page.getByRole("table", { name: "Repeats" })).toContainText(RULE);
  await page.getByRole("button", { name: "Remove the copies" }).click();
  await expect(page.getByRole("textbox", { name: "Edit SOUL.md" })).not.toHaveValue(/Always ask/);
  await expectAccessible(page);
});

test("an edit is saved after its diff, with its secret and line endings, and can be undone", async ({ page, open }) => {
  const stateDir = smallHome();
  const onDisk = () => readFileSync(join(stateDir, "workspace/SOUL.md"), "utf8");
  await open({ stateDir, ...onNewest });
  await page.getByRole("button", { name: "Shorten SOUL.md" }).click();
  const editor = page.getByRole("textbox", { name: "Edit SOUL.md" });
  const [heading, secretLine] = (await editor.inputValue()).split("\n");
  await editor.fill(`${heading}\n请简短。\n${secretLine} (keep it safe)\n`);
  await expect(page.getByText("The model sees all of it")).toBeVisible();

  await page.getByRole("button", { name: "Review and save" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("请简短。");
  await expect(dialog).not.toContainText(SECRET);
  expect(onDisk()).toBe(SOUL);
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(conclusion(page)).toContainText("nothing is cut");
  expect(onDisk()).toBe(`# Tone\r\n请简短。\r\nThe shop's key is ${SECRET} (keep it safe)\r\n`);

  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog).toContainText("Farewell");
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(conclusion(page)).toContainText("never sees");
  expect(onDisk()).toBe(SOUL);
});

test("the cap can be raised instead", async ({ page, open }) => {
  const stateDir = smallHome();
  await open({ stateDir, ...onNewest });
  await page.getByRole("button", { name: "Raise the cap" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Apply" }).click();
  await expect(conclusion(page)).toContainText("nothing is cut");
  expect(readFileSync(join(stateDir, "openclaw.json"), "utf8")).toBe(
    "{\n  // mine\n  agents: { defaults: { bootstrapMaxChars: 3000 } },\n}\n",
  );
});

test("both remedies are priced on the recorded history", async ({ page, open }) => {
  test.skip(!hasShared, "needs the recordings");
  await open({ stateDir: unpackRecording("2026.2.26/basic"), path: "/bootstrap?view=edit" });
  await expect(conclusion(page)).toHaveText("The model never sees 34% of SOUL.md.");
  await expect(page.getByText(/That costs \$[1-9][\d.]+ more a month/)).toBeVisible();
  await page.getByRole("textbox", { name: "Edit SOUL.md" }).fill("Be kind.");
  await expect(page.getByTestId("monthly-saving")).toHaveText(/^\$[1-9]/);
});

test("a home without a workspace says what to bring", async ({ page, open }) => {
  await open({ stateDir: writeFiles({ "openclaw.json": {} }), path: "/bootstrap" });
  await expect(page.getByRole("heading", { name: "No bootstrap files yet" })).toBeVisible();
});
