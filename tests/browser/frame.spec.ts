import { startDashboard } from "../support/dashboard";
import { conclusion, expect, expectAccessible, test } from "./fixtures";
import { dollars, workHome } from "./homes";

const PAGES = ["Overview", "Sessions", "Simulator", "Skills & MCP", "Bootstrap", "Savings", "Plugin", "Sources"];

const navLinks = (page) => page.getByRole("banner").getByRole("navigation").getByRole("link");

async function visitEveryPage(page, check) {
  for (const [index] of PAGES.entries()) {
    const link = navLinks(page).nth(index);
    await link.click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(await link.innerText());
    await expect(conclusion(page)).toBeVisible({ timeout: 120_000 });
    await expect(page.locator("main .animate-pulse")).toHaveCount(0, { timeout: 120_000 });
    await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
    await check();
  }
}

test("every page of the demo opens with a conclusion and is accessible @installed", async ({ page, open }) => {
  test.slow();
  await open({ args: ["--demo"] });
  await expect(navLinks(page)).toHaveText(PAGES);
  await visitEveryPage(page, () => expectAccessible(page));
});

test("every page has something to say without any data", async ({ page, open }) => {
  await open();
  await visitEveryPage(page, () => expect(page.getByRole("button", { name: "Choose a folder" })).toBeVisible());
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("every page is in Chinese, until the user switches", async ({ page, open }) => {
    await open({ stateDir: workHome().stateDir });
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await visitEveryPage(page, () => expect(conclusion(page)).toHaveText(/\p{Script=Han}/u));
    await page.getByRole("button", { name: "English" }).click();
    await expect(conclusion(page)).toContainText("Clawback has read");
    await page.reload();
    await expect(conclusion(page)).toContainText("Clawback has read");
    await expect(page.locator("html")).toHaveAttribute("lang", "en-US");
  });
});

test("the theme and another currency are kept", async ({ page, open }) => {
  const { stateDir, usd } = workHome();
  await open({ stateDir });
  await expect(conclusion(page)).toContainText(dollars(usd));
  await page.getByRole("button", { name: "Display" }).click();
  await page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await page.getByRole("combobox", { name: "Currency" }).selectOption("CNY");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("Give the rate as a number");
  await page.getByRole("textbox", { name: "CNY for one US dollar" }).fill("7。2");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Display" })).toBeFocused();
  await page.reload();
  await expect(conclusion(page)).toContainText(`CN¥${(usd * 7.2).toFixed(2)}`);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(12, 12, 15)");
});

test("a page says when the server has stopped, and carries on when it is back", async ({ page, open }) => {
  const { stateDir, usd } = workHome();
  const first = await open({ stateDir });
  await expect(conclusion(page)).toContainText(dollars(usd));
  await first.stop();
  await expect(page.getByText("Clawback is not answering")).toHaveCount(1);

  const second = await startDashboard({ stateDir, dataDir: first.dataDir, args: ["--port", new URL(first.url).port] });
  await expect(page.getByText("Clawback is not answering")).toHaveCount(0).finally(second.stop);
});
