import { imageMeta } from "image-meta";
import { conversation, START } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, downloaded, expect, expectAccessible, test } from "./fixtures";
import { dollars, workHome } from "./homes";

const treemap = (page) => page.getByRole("group", { name: /^Treemap/ });
const tile = (page, label) => treemap(page).getByRole("button", { name: new RegExp(`^${label}`) });
const facts = (page) => page.getByTestId("tile-facts");
const place = (page) => page.getByRole("navigation", { name: "Place in the treemap" });

async function openRefactor(page, open) {
  const home = workHome();
  await open({ stateDir: home.stateDir, path: "/sessions" });
  await page.getByRole("link", { name: "Refactor the parser" }).click();
  await expect(conclusion(page)).toContainText(`This session cost ${dollars(home.refactor.totals.usd)}`);
  return home;
}

test("the list sorts and searches, and keeps both in the URL", async ({ page, open }) => {
  await open({ stateDir: workHome().stateDir, path: "/sessions" });
  const names = page.getByRole("table").getByRole("link");
  await expect(names).toHaveText(["Refactor the parser", "明天上海天气怎么样"]);
  await page.getByRole("button", { name: "Last active" }).click();
  await expect(names).toHaveText(["明天上海天气怎么样", "Refactor the parser"]);
  await page.getByRole("searchbox").pressSequentially("PARSER");
  await expect(names).toHaveText(["Refactor the parser"]);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("PARSER");
  await expect(names).toHaveText(["Refactor the parser"]);
});

test("a long list renders only the rows in view, and exports all of them", async ({ page, open }) => {
  const sessions = Array.from({ length: 300 }, (_, n) =>
    conversation({ start: START + n * 60_000, fixedTokens: 9000 - n })
      .user(`Task ${n}`)
      .reply("Done"),
  );
  await open({ stateDir: writeHome({ sessions }), path: "/sessions" });
  await expect(conclusion(page)).toContainText("300 sessions");
  expect(JSON.parse(await downloaded(page, page.getByRole("button", { name: "Export as JSON" })))).toHaveLength(300);
  await page.getByRole("button", { name: "Show all 300" }).click();
  await expect(page.getByRole("table")).toHaveAttribute("aria-rowcount", "301");
  await page.getByRole("table").locator("..").press("End");
  await expect(page.getByRole("link", { name: "Task 299" })).toBeVisible();
  expect(await page.getByRole("row").count()).toBeLessThan(60);
});

test("the treemap drills from kind to tool to one result, with secrets masked @installed", async ({ page, open }) => {
  await openRefactor(page, open);
  await expectAccessible(page);
  await tile(page, "Tool results").click();
  await expect(place(page)).toHaveText("EverythingTool results");
  await tile(page, "read,").click();
  await expect(place(page)).toHaveText("EverythingTool resultsread");
  await tile(page, ".*lexer.ts").click();
  await expect(facts(page)).toContainText('const token = "');
  await expect(facts(page)).toContainText("Carried by5 requests");
  expect(await page.content()).not.toContain("Zq7Zq7");
  await expect(page.getByRole("table", { name: "The treemap's figures" }).getByRole("row")).toHaveCount(4);

  await page.reload();
  await expect(place(page)).toHaveText("EverythingTool resultsread");
  await page.goBack();
  await expect(place(page)).toHaveText("EverythingTool results");
});

test("the treemap works by keyboard", async ({ page, open }) => {
  await openRefactor(page, open);
  await tile(page, "Tool results").focus();
  await page.keyboard.press("ArrowDown");
  await expect(tile(page, "read, Tool results")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(place(page)).toHaveText("EverythingTool resultsread");
  await expect(tile(page, ".*parser.ts")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(place(page)).toHaveText("EverythingTool results");
  await expect(tile(page, "read,")).toBeFocused();
});

test("the timeline marks misses, compactions and switches, and picks a request", async ({ page, open }) => {
  const { refactor } = await openRefactor(page, open);
  const timeline = page.getByRole("slider", { name: /^Requests/ });
  await timeline.press("End");
  await expect(timeline).toHaveAttribute("aria-valuetext", /^Request 9,.*after a model switch/);
  await timeline.press("ArrowLeft");
  await expect(timeline).toHaveAttribute("aria-valuetext", /after a compaction/);
  await timeline.press("ArrowLeft");
  await expect(timeline).toHaveAttribute("aria-valuetext", /Cache miss.*the cache had expired/);
  await timeline.press("Enter");
  await expect(page.getByRole("heading", { name: "Request 7 of 9" })).toBeVisible();

  const usages = refactor.entries.flatMap((entry) => entry.message?.usage ?? []);
  const tokensOf = ({ input, output, cacheRead, cacheWrite }) =>
    (input + output + cacheRead + cacheWrite).toLocaleString("en-US");
  await expect(facts(page)).toContainText(`Tokens${tokensOf(usages[6])}`);
  await page.getByRole("radio", { name: "Whole session" }).click();
  await page.getByRole("radio", { name: "Tokens" }).click();
  await expect(facts(page)).toContainText(`Tokens${tokensOf(refactor.totals.tokens)}`);
  await expect(tile(page, "Tool results")).toHaveAccessibleName(/K$/);
});

test("the saved image holds no private name", async ({ page, open }) => {
  await page.addInitScript(() => {
    const pen = OffscreenCanvasRenderingContext2D.prototype;
    const { fillText } = pen;
    window.drawn = [];
    pen.fillText = function (text, ...where) {
      window.drawn.push(text);
      fillText.call(this, text, ...where);
    };
  });
  await openRefactor(page, open);
  await expect(tile(page, "acme,")).toBeVisible();
  const save = page.getByRole("button", { name: "Save as PNG" });
  expect(imageMeta(await downloaded(page, save))).toMatchObject({ type: "png", width: 2400 });
  await tile(page, "acme,").click();
  await expect(place(page)).toContainText("acme");
  await downloaded(page, save);
  await place(page).getByRole("button", { name: "Everything" }).click();
  await tile(page, "Tool results").click();
  await expect(tile(page, ".*parser.ts")).toBeVisible();
  await downloaded(page, save);
  const drawn = (await page.evaluate(() => window.drawn)).join("\n");
  expect(drawn).toMatch(/Tool results[\s\S]*SOUL\.md/);
  expect(drawn).not.toMatch(/acme|parser|search|alpha/i);
});

test("HTML and formulas in names stay text in pages and exports", async ({ page, open }) => {
  const html = '<img src=x onerror="document.title=1">';
  const formula = '=HYPERLINK("x","y")';
  const session = conversation().user(formula).tool(html, { path: html }, `${html} `.repeat(400)).reply(html);
  await open({ stateDir: writeHome({ sessions: [session] }), path: "/sessions" });
  const csv = page.getByRole("button", { name: "Export as CSV" });
  expect(String(await downloaded(page, csv))).toContain(`\n"'=HYPERLINK(""x"",""y"")",`);
  await page.getByRole("link", { name: formula }).click();
  await tile(page, "<img").click();
  await expect(place(page)).toContainText(html);
  await tile(page, "<img").click();
  await expect(facts(page).locator("blockquote")).toContainText(html);
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page).toHaveTitle(`${formula} · Clawback`);
});

test("an unknown session has a page that says so", async ({ page, open }) => {
  await open({ stateDir: workHome().stateDir, path: "/sessions/999" });
  await expect(page.getByText("There is no such session")).toBeVisible();
});
