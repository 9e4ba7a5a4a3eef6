import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { conversation, START } from "../support/conversation";
import { writeHome } from "../support/home";
import { conclusion, downloaded, expect, test } from "./fixtures";
import { DAY, dollars, workHome } from "./homes";

const oneTurn = (start, options = {}) =>
  conversation({ start, fixedTokens: 100_000, ...options })
    .user("Hi")
    .reply("Hello");

test("says what was spent and why, and clicks through to the sessions", async ({ page, open }) => {
  const { stateDir, usd, weather } = workHome();
  await open({ stateDir });
  await expect(conclusion(page)).toContainText(`You spent ${dollars(usd)} in 3 days`);
  await expect(conclusion(page)).toContainText("went on tool results");

  await page.getByRole("slider", { name: "Spend per day" }).focus();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(conclusion(page)).toHaveText(`1 session cost ${dollars(weather.totals.usd)}.`);

  await page.goBack();
  await page.getByRole("link", { name: /^Tool results/ }).click();
  await expect(page.getByRole("link", { name: "Refactor the parser" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Paid for: Tool results" })).toBeVisible();
  await expect(page.getByRole("link", { name: "明天上海天气怎么样" })).toBeHidden();
});

test("names heartbeats when they are the largest cause", async ({ page, open }) => {
  const session = conversation().user("Hi").reply("Hello");
  for (let beat = 0; beat < 19; beat++) session.wait(30).heartbeat();
  await open({ stateDir: writeHome({ sessions: [session], files: { "SOUL.md": "Be kind. ".repeat(1000) } }) });
  await expect(conclusion(page)).toContainText("95% of it went on heartbeats");
});

test("filters by model, keeps the filter from page to page, and exports what is shown", async ({ page, open }) => {
  const [sonnet, haiku] = [
    oneTurn(START),
    oneTurn(START + DAY, { model: "anthropic/claude-haiku-4-5", fixedTokens: 50_000 }),
  ];
  await open({ stateDir: writeHome({ sessions: [sonnet, haiku] }), path: "/?stack=model" });
  await page.getByRole("combobox", { name: "Model" }).selectOption("anthropic/claude-haiku-4-5");
  await expect(conclusion(page)).toContainText(dollars(haiku.totals.usd));
  const rows = JSON.parse(await downloaded(page, page.getByRole("button", { name: "Export as JSON" }).first()));
  expect(rows).toEqual([
    { day: "2026-09-15", model: "anthropic/claude-haiku-4-5", usd: expect.closeTo(haiku.totals.usd, 6) },
  ]);

  await page.getByRole("link", { name: "Sessions", exact: true }).click();
  await expect(conclusion(page)).toHaveText(`1 session cost ${dollars(haiku.totals.usd)}.`);
  await page.getByRole("combobox", { name: "Trigger" }).selectOption("cron");
  await expect(page.getByText("No requests match these filters")).toBeVisible();
});

test.describe("in New York", () => {
  test.use({ timezoneId: "America/New_York" });

  test("02:00 UTC belongs to the day before", async ({ page, open }) => {
    const stateDir = writeHome({ sessions: [oneTurn(Date.parse("2026-02-13T02:00:00Z"))] });
    const app = await open({ stateDir, path: "/?range=custom&from=2026-02-12&to=2026-02-12" });
    await expect(page.getByRole("slider", { name: "Spend per day" })).toHaveAttribute("aria-valuetext", /^Feb 12/);
    await app.goto("/?range=custom&from=2026-02-13");
    await expect(page.getByText("No requests match these filters")).toBeVisible();
  });
});

test("marks a day far above the usual", async ({ page, open }) => {
  const usual = [0, 1, 2, 3, 4].map((day) => oneTurn(START + day * DAY));
  await open({ stateDir: writeHome({ sessions: [...usual, oneTurn(START + 5 * DAY, { fixedTokens: 900_000 })] }) });
  const chart = page.getByRole("slider", { name: "Spend per day" });
  await expect(chart).not.toHaveAttribute("aria-valuetext", /Far above/);
  await chart.press("End");
  await expect(chart).toHaveAttribute("aria-valuetext", /^Sep 19.*Far above the usual day/);
});

test("keeps a budget, and refuses one that is no number", async ({ page, open }) => {
  await open({ stateDir: writeHome({ sessions: [oneTurn(Date.now() - 10_000)] }) });
  await page.getByRole("button", { name: "Set a budget" }).click();
  const amount = page.getByRole("textbox", { name: "USD a month" });
  await amount.fill("lots");
  await amount.press("Enter");
  await expect(page.getByText("Give the budget as a number above zero")).toBeVisible();
  await amount.fill("＄０．２５");
  await amount.press("Enter");
  await expect(page.getByText(/^Over budget/)).toBeVisible();
  await page.reload();
  await expect(page.getByRole("button", { name: "Budget: $0.25" })).toBeVisible();
});

test("shows a new turn without a reload", async ({ page, open }) => {
  const session = oneTurn(START);
  const stateDir = writeHome({ sessions: [session] });
  await open({ stateDir });
  await expect(page.getByText("1 request in 1 session")).toBeVisible();
  const before = session.jsonl().length;
  const turn = session.wait(10).user("More").reply("Here").jsonl().slice(before);
  appendFileSync(join(stateDir, "agents/main/sessions", `${session.id}.jsonl`), turn);
  await expect(page.getByText("2 requests in 1 session")).toBeVisible();
  await expect(conclusion(page)).toContainText(dollars(session.totals.usd));
});
