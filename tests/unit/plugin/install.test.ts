import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/openclaw/config/edits";
import { choiceEdits, choicesIn } from "@/lib/plugin/choices";
import { removal } from "@/lib/plugin/install";
import { profileHome } from "@/tests/support/profile-home";

const CONFIG = '{\n  // mine\n  plugins: { allow: ["telegram"] },\n}\n';
const setting = (values) => ({ scenario: { changes: [{ type: "settings", values }] } });
const ROUTER = setting({ skillRouter: { topK: 3, namesIndex: true } });
const BUNDLE = "extensions/clawback/index.js";

describe("a scenario with one of the plugin's settings", () => {
  test("installs it, and one undo takes all of it back", async () => {
    const home = profileHome({ "openclaw.json": CONFIG });
    await home.apply(ROUTER);
    expect(home.read(BUNDLE)).toContain("likely_skills");
    expect(home.config().plugins).toEqual({
      allow: ["telegram", "clawback"],
      entries: {
        clawback: {
          enabled: true,
          hooks: { allowConversationAccess: true },
          config: { router: { enabled: true, topK: 3, namesIndex: true } },
        },
      },
    });
    await home.undo();
    expect(home.read()).toBe(CONFIG);
    expect(existsSync(home.path("extensions/clawback"))).toBe(false);
  });

  test("gives the guard no access to conversations, and removing leaves other plugins allowed", async () => {
    const home = profileHome({ "openclaw.json": CONFIG });
    await home.apply(setting({ maxFailedRepeats: 3 }));
    expect(home.config().plugins.entries.clawback.hooks).toBeUndefined();
    await home.apply(removal(home.path(""), home.config()));
    expect(home.config().plugins.allow).toEqual(["telegram"]);
    expect(home.config().plugins.entries?.clawback).toBeUndefined();
    expect(existsSync(home.path(BUNDLE))).toBe(false);
  });

  test.each([
    ["switches it off", CONFIG, "2026.9.6", setting({ skillRouter: null })],
    ["is for a release without the hooks", CONFIG, "2026.2.26", ROUTER],
    ["meets a config that forbids plugins", "{ plugins: { enabled: false } }", "2026.9.6", ROUTER],
  ])("installs nothing if it %s", async (_, config, version, proposal) => {
    const home = profileHome({ "openclaw.json": config }, { version });
    await home.apply(proposal);
    expect(existsSync(home.path(BUNDLE))).toBe(false);
    expect(home.config().plugins.entries?.clawback?.enabled).toBeUndefined();
  });
});

describe("the embeddings endpoint", () => {
  const embeddings = { url: "http://127.0.0.1:1/v1", model: "m", apiKey: "a-literal-key" };
  const config = { plugins: { entries: { clawback: { config: { router: { embeddings } } } } } };
  const choices = choicesIn(config);
  const routerAfter = (router) =>
    applyEdits(config, choiceEdits(config, { ...choices, router: { ...choices.router, ...router } })).plugins.entries
      .clawback.config.router;

  test("keeps its key, unseen by the page, until the endpoint changes", () => {
    expect(JSON.stringify(choices)).not.toContain(embeddings.apiKey);
    expect(routerAfter({ topK: 2 })).toEqual({ topK: 2, embeddings });
    const moved = { url: "http://127.0.0.1:2/v1", model: "m" };
    expect(routerAfter({ embeddings: { ...moved, keyVariable: "" } })).toEqual({ embeddings: moved });
  });

  test("takes only a URL and a variable's name", () => {
    const endpoint = (part) => routerAfter({ embeddings: { ...choices.router.embeddings, ...part } }).embeddings;
    expect(endpoint({ keyVariable: "JINA_API_KEY" }).apiKey).toMatch(/^\$\{JINA_API_KEY\}$/);
    expect(() => endpoint({ keyVariable: "jina_123" })).toThrow("not the key itself");
    expect(() => endpoint({ url: "127.0.0.1:1" })).toThrow("an address such as");
  });
});
