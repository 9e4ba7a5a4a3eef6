import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { startDashboard } from "../support/dashboard";
import { conclusion, expect, expectAccessible, test } from "./fixtures";
import { workHome } from "./homes";

test.describe.configure({ mode: "default" });

let app: Awaited<ReturnType<typeof startDashboard>>;
let cookie = "";

/** Node's own client, because `fetch` will not send another Host. */
async function ask(path, { headers = {}, method = "GET" } = {}) {
  const sent = request(app.origin + path, { method, headers }).end(method === "POST" ? '{"input":null}' : undefined);
  const [response] = await once(sent, "response");
  response.resume();
  return response;
}

const statusOf = async (path, options) => (await ask(path, options)).statusCode;
const post = (headers) => statusOf("/api/shell/status", { method: "POST", headers });

test.beforeAll(async () => {
  app = await startDashboard({ stateDir: workHome().stateDir });
  cookie = (await ask(app.url.slice(app.origin.length))).headers["set-cookie"][0].split(";")[0];
});

test.afterAll(() => app.stop());

test("without the secret, a page says how to get in", async ({ page }) => {
  expect((await page.goto(`${app.origin}/sessions`)).status()).toBe(401);
  await expect(page.getByText("Open the link that it printed")).toBeVisible();
  await expectAccessible(page);
  for (const path of ["/?key=wrong", "/?key=", "/icon.svg", "/_next/image", "/api/upload"])
    expect(await statusOf(path)).toBe(401);
  expect(await post({})).toBe(401);
  expect(await post({ cookie: `${cookie}0` })).toBe(401);
});

test("the printed link signs in, leaves the address bar, and a bookmark works afterwards", async ({
  page,
  context,
}) => {
  await page.goto(app.url);
  await expect(page).toHaveURL(`${app.origin}/`);
  await page.goto(`${app.origin}/sessions`);
  await expect(conclusion(page)).toContainText("2 sessions");
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: "Lax" }]);
});

test("a foreign Host or Origin is refused even with the cookie", async () => {
  expect(await post({ cookie, origin: app.origin })).toBe(200);
  expect(await post({ cookie, host: "localhost:9999", origin: "http://localhost:9999" })).toBe(200);
  for (const host of ["example.test", "localhost.example.test", "127.0.0.1.example.test:4646"])
    expect(await post({ cookie, host })).toBe(403);
  for (const origin of ["https://example.test", "http://localhost:1", "null"])
    expect(await post({ cookie, origin })).toBe(403);
  expect(await statusOf("/", { headers: { cookie, "sec-fetch-site": "same-site", "sec-fetch-dest": "script" } })).toBe(
    403,
  );
});

test("markup that reached a page could run no script", async ({ page }) => {
  const policy = (await page.goto(app.url)).headers()["content-security-policy"];
  expect(policy).toMatch(/^default-src 'self'; script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/);
  const blocked = page.waitForEvent("console", (message) => message.text().includes("Content Security Policy"));
  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<img src="/none" onerror="window.ran = true">'),
  );
  await blocked;
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("data files are private to the user", () => {
  test.skip(process.platform === "win32", "Windows has no file modes");
  const paths = ["", ...readdirSync(app.dataDir, { recursive: true })];
  expect(paths).toContain("secret");
  expect(paths.filter((path) => statSync(join(app.dataDir, path)).mode & 0o077)).toEqual([]);
});
