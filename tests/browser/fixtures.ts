import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startDashboard } from "../support/dashboard";

export { expect };

/** Every test also fails on an uncaught error in the page, a blocked script, or a request that leaves the machine. */
export const test = base.extend({
  /** `await open({ stateDir, path })` starts a server on that home, signs the page in and goes to `path`. */
  open: async ({ page }, use) => {
    const servers = [];
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => /^(blob:)?http:\/\/localhost:/.test(request.url()) || faults.push(request.url()));
    await use(async ({ path = "/", ...options } = {}) => {
      const server = await startDashboard(options);
      servers.push(server);
      await page.request.get(server.url, { maxRedirects: 0 });
      const goto = async (to) => {
        const response = await page.goto(server.origin + to);
        await page.locator("[data-hydrated=true]").waitFor();
        return response;
      };
      await goto(path);
      return { ...server, goto };
    });
    await Promise.all(servers.map((server) => server.stop()));
    expect(faults).toEqual([]);
  },
});

export const conclusion = (page) => page.getByTestId("conclusion");

/** No serious axe finding in either theme, and no sideways scrolling on a phone. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
  const viewport = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await page.setViewportSize(viewport);
}

/** The bytes of the file that clicking `button` saves. */
export async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path());
}
