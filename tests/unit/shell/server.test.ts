import { describe, expect, test } from "vitest";
import { createGuard } from "@/lib/server/guard";
import { listenOnLoopback } from "@/lib/server/listen";
import { loadSecret } from "@/lib/server/secret";
import { browserLocale } from "@/lib/text/browser-locale";
import { scratchDir } from "@/tests/support/shared";

describe("the server", () => {
  test("is reached on loopback, and says so when its port is taken", async () => {
    const { port, close } = await listenOnLoopback(0, (request, response) => response.end(request.socket.localAddress));
    expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toBe("127.0.0.1");
    await expect(listenOnLoopback(port, () => {})).rejects.toThrow(`Port ${port} is in use`);
    close();
  });

  test("takes the key that the browser is started with only once", async () => {
    const guard = createGuard("secret");
    const { port, close } = await listenOnLoopback(0, (request, response) => guard.admit(request, response));
    const signIn = async (key) => (await fetch(`http://localhost:${port}/?key=${key}`, { redirect: "manual" })).status;
    const key = guard.launchKey();
    expect([await signIn(key), await signIn(key), await signIn("secret"), await signIn("secret")]).toEqual([
      303, 401, 303, 303,
    ]);
    close();
  });

  test("keeps one secret for each data folder", () => {
    const dataDir = scratchDir();
    expect(loadSecret(dataDir)).toBe(loadSecret(dataDir));
    expect(loadSecret(dataDir)).not.toBe(loadSecret(scratchDir()));
  });
});

test.each([
  ["zh-CN,zh;q=0.9,en;q=0.8", "zh"],
  ["en-GB, zh-TW;q=0.5", "en"],
  ["de-DE,de;q=0.9,zh;q=0.8", "zh"],
  ["fr", "en"],
  [null, "en"],
])("Accept-Language %s gives %s", (header, locale) => expect(browserLocale(header)).toBe(locale));
