// The dashboard in a real browser, on the 500 MB home.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/chromium";
import { conversation } from "../support/conversation";
import { startDashboard } from "../support/dashboard";
import { benchHome, type Options, type Row } from "./tools";

const PAGES = ["/", "/sessions", "/simulator", "/skills", "/bootstrap", "/savings", "/plugin", "/sources"];
const CONCLUSION = "[data-testid=conclusion]";
const TILES = "fieldset button";
const TARGET_MS = { start: 2000, page: 500, click: 100, newTurn: 2000 };

/** The first time is apart, because it includes loading code and filling caches. Both must meet the target. */
async function timings(work, target, runs, time): Promise<Row> {
  const times = [];
  for (let run = 0; run <= runs; run++) times.push(Math.round(await time(run)));
  const [first, ...again] = times;
  const median = again.sort((a, b) => a - b)[runs >> 1];
  const measured = runs > 0 ? `${first} ms, then ${median} ms` : `${first} ms`;
  return { work, measured, target: `${target} ms`, met: Math.max(first, median ?? 0) <= target };
}

/** From the start of a full page load to the first frame that holds `selector`. */
async function timeLoad(page, url, selector) {
  await page.goto(url, { waitUntil: "commit" });
  const time = await (
    await page.waitForFunction(`document.querySelector('${selector}') && performance.now()`)
  ).jsonValue();
  // Whatever else the page asked for would otherwise be charged to the next one.
  await page.waitForFunction(`!document.querySelector("main .animate-pulse")`);
  await page.waitForTimeout(500);
  return time;
}

/** From a click to the first frame in which the content of `watched` has changed. */
async function timeClick(page, target, watched) {
  await target.hover();
  await page.waitForTimeout(300);
  const content = `document.querySelector('${watched}').innerHTML.replace(/(class|tabindex)="[^"]*"/g, "")`;
  const changed = page.evaluate(`new Promise((done) => {
    const before = ${content};
    const look = (click) => requestAnimationFrame(() => ${content} === before ? look(click) : done(performance.now() - click.timeStamp));
    addEventListener("click", look, { once: true, capture: true });
  })`);
  await target.click();
  return changed;
}

async function* clicks(page, origin, runs) {
  const click = (work, watched, target) =>
    timings(work, TARGET_MS.click, runs, (run) => timeClick(page, target(run), watched));
  const either = (first, second) => (run) => page.getByRole("radio", { name: run % 2 ? second : first });
  await page.goto(origin);
  yield click("Overview: stack by something else", ".recharts-surface", either("Model", "Source"));

  await page.goto(`${origin}/sessions?sort=-requests`);
  const longest = origin + (await page.getByRole("table").getByRole("link").first().getAttribute("href"));
  yield timings("The 5,000-request session, with its treemap", TARGET_MS.page, runs, () =>
    timeLoad(page, longest, TILES),
  );
  yield click("Session: tokens or dollars", "fieldset", either("Tokens", "Cost"));
  yield click("Session: drill down or up", "fieldset", (run) =>
    run % 2 ? page.getByRole("button", { name: "Everything" }) : page.locator(TILES).first(),
  );
  await timeLoad(page, `${longest}?request=4000`, TILES);
  yield click("Session: another request", "[data-testid=tile-facts]", () =>
    page.getByRole("button", { name: "Previous request" }),
  );

  await timeLoad(page, `${origin}/simulator`, ".recharts-surface");
  // Each preset is a scenario that has not been replayed yet.
  const presets = ["One-hour cache", "Drop what's unused", "Pruning", "Cheapest model"];
  yield timings(
    "Simulator: a change, to its saving",
    TARGET_MS.click,
    Math.min(runs, presets.length - 1),
    async (run) => {
      const time = await timeClick(page, page.getByRole("button", { name: presets[run] }), "main dl");
      await page.waitForFunction(`!document.querySelector("[aria-busy=true]")`);
      return time;
    },
  );
}

async function newTurns(page, { origin, stateDir }, runs) {
  const session = conversation({ start: Date.now() - 3_600_000 });
  const file = join(stateDir, "agents", "main", "sessions", `${session.id}.jsonl`);
  let written = 0;
  await page.goto(origin);
  return timings("A new turn, to the open Overview", TARGET_MS.newTurn, runs, async () => {
    const before = await page.getByText(/requests in .* sessions/).innerText();
    const text = session.user("Hello").reply("Hello").jsonl();
    const appended = performance.now();
    appendFileSync(file, text.slice(written));
    written = text.length;
    await page.waitForFunction(`!document.body.textContent.includes("${before}")`);
    return performance.now() - appended;
  }).finally(() => rmSync(file));
}

export async function* measure({ seed, runs }: Options): AsyncGenerator<Row> {
  const { stateDir } = benchHome(500, seed);
  const browser = await chromium.launch(launchOptions);
  // The timing code is evaluated in the page, which its security policy would forbid.
  const page = await browser.newPage({ bypassCSP: true, viewport: { width: 1360, height: 900 }, locale: "en-US" });
  page.setDefaultTimeout(300_000);
  let app = await startDashboard({ stateDir });
  try {
    await page.goto(app.url);
    yield timings("Sources, during the first import", TARGET_MS.page, 0, () =>
      timeLoad(page, `${app.origin}/sources`, CONCLUSION),
    );
    const status = async () => (await page.request.post(`${app.origin}/api/shell/status`, { data: {} })).json();
    while (!(await status()).value.ready) await page.waitForTimeout(500);

    yield timings("`clawback` to the Overview's figures", TARGET_MS.start, runs, async () => {
      await app.stop();
      const started = performance.now();
      app = await startDashboard({ stateDir, dataDir: app.dataDir });
      await page.goto(app.url, { waitUntil: "commit" });
      await page.waitForFunction(`document.querySelector("${CONCLUSION}")`);
      return performance.now() - started;
    });
    for (const path of PAGES)
      yield timings(`Page ${path}`, TARGET_MS.page, runs, () => timeLoad(page, app.origin + path, CONCLUSION));
    yield* clicks(page, app.origin, runs);
    yield newTurns(page, app, runs);
  } finally {
    await Promise.all([browser.close(), app.stop()]);
    rmSync(app.dataDir, { recursive: true });
  }
}
