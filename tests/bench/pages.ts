// Times the dashboard in a real browser: `npm run bench:pages -- HOME`, where HOME is a JSONL home that may be written to.
import { appendFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { table } from "@/lib/cli/terminal";
import { executablePath } from "../support/chromium";
import { conversation } from "../support/conversation";
import { startDashboard } from "../support/dashboard";

const PAGES = ["/", "/sessions", "/simulator", "/skills", "/bootstrap", "/savings", "/plugin", "/sources"];
const CONCLUSION = "[data-testid=conclusion]";
const TILES = "fieldset button";
const REPEATS = 3;

const [home] = process.argv.slice(2);
if (!home) throw new Error("Name a home: npm run bench:pages -- HOME");
const stateDir = resolve(home);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, locale: "en-US" });
page.setDefaultTimeout(300_000);
const rows = [["", "First, ms", "Again, ms", "Target"]];

function note(name, target, [first, ...again]) {
  const median = again.sort((a, b) => a - b)[again.length >> 1];
  rows.push([name, ...[first, median].map((time) => time?.toFixed(0) ?? ""), String(target)]);
}

async function repeated(measure) {
  const times = [];
  for (let run = 0; run <= REPEATS; run++) times.push(await measure(run));
  return times;
}

/** From the start of the navigation to the first frame that holds `selector`. */
async function timeLoad(url, selector) {
  await page.goto(url, { waitUntil: "commit" });
  return (await page.waitForFunction(`document.querySelector('${selector}') && performance.now()`)).jsonValue();
}

/** From a click to the first frame in which the markup of `watched` has changed. */
async function timeClick(target, watched) {
  await target.scrollIntoViewIfNeeded();
  await page.waitForTimeout(300);
  const markup = `document.querySelector('${watched}').innerHTML.replace(/(class|tabindex)="[^"]*"/g, "")`;
  const changed = page.evaluate(`new Promise((done) => {
    const before = ${markup};
    const look = (click) => ${markup} === before ? requestAnimationFrame(() => look(click)) : done(performance.now() - click.timeStamp);
    addEventListener("click", look, { once: true, capture: true });
  })`);
  await target.click();
  return changed;
}

const importing = await startDashboard({ stateDir });
await page.goto(importing.url);
note("Sources during the first import", 500, [await timeLoad(`${importing.origin}/sources`, CONCLUSION)]);
const status = async () =>
  (await (await page.request.post(`${importing.origin}/api/shell/status`, { data: {} })).json()).value;
while (!(await status()).ready) await page.waitForTimeout(500);
await importing.stop();

const started = performance.now();
const app = await startDashboard({ stateDir, dataDir: importing.dataDir });
await timeLoad(app.url, "nav a");
note("`clawback` to the first page", 2000, [performance.now() - started]);
await page.waitForSelector(CONCLUSION);
note("`clawback` to the Overview's figures", 2000, [performance.now() - started]);

for (const path of PAGES) note(path, 500, await repeated(() => timeLoad(app.origin + path, CONCLUSION)));

await page.goto(app.origin);
const stackBy = (run) => page.getByRole("radio", { name: run % 2 ? "Source" : "Model" });
note("Overview: stack by", 100, await repeated((run) => timeClick(stackBy(run), ".recharts-surface")));

await page.goto(`${app.origin}/sessions?sort=-requests`);
const longest = await page.getByRole("table").getByRole("link").first().getAttribute("href");
note("The longest session", 500, await repeated(() => timeLoad(app.origin + longest, TILES)));
const measure = (run) => page.getByRole("radio", { name: run % 2 ? "Cost" : "Tokens" });
note("  tokens or dollars", 100, await repeated((run) => timeClick(measure(run), "fieldset")));
const level = (run) => (run % 2 ? page.getByRole("button", { name: "Everything" }) : page.locator(TILES).first());
note("  drill down or up", 100, await repeated((run) => timeClick(level(run), "fieldset")));
await page.getByRole("radio", { name: "One request" }).click();
note(
  "  another request",
  100,
  await repeated(() => timeClick(page.getByRole("button", { name: "Previous request" }), "[data-testid=tile-facts]")),
);

await page.goto(app.origin);
const live = conversation({ start: Date.now() - 3_600_000 });
const liveFile = join(stateDir, "agents/main/sessions", `${live.id}.jsonl`);
let written = 0;
async function timeNewTurn() {
  const count = page.getByText(/requests? in .* sessions?/);
  const before = await count.innerText();
  const text = live.user("Hello").reply("Hello").jsonl();
  const appended = performance.now();
  appendFileSync(liveFile, text.slice(written));
  written = text.length;
  await page.waitForFunction(`!document.body.textContent.includes("${before}")`);
  return performance.now() - appended;
}
note("A new turn to the open Overview", 2000, await repeated(timeNewTurn));

await Promise.all([browser.close(), app.stop()]);
for (const path of [liveFile, app.dataDir]) rmSync(path, { recursive: true });
console.log(table(rows, "lrrr"));
