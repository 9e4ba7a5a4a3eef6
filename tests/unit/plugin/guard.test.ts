import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countTokens } from "@/lib/ledger/tokenizer";
import { pluginHost } from "@/tests/support/plugin-host";

const LOG = Array.from({ length: 900 }, (_, line) => `line ${line}: the valve opened and closed again`).join("\n");
const blocks = (text) => [{ type: "text", text }];

describe("result caps", () => {
  const host = pluginHost({ guard: { resultCaps: { "*": 400, web_fetch: 2000 } } });
  const capped = (tool, args, text) => host.result(tool, args, blocks(text))[0].text;

  test("keep head and tail, and save the whole where the agent can read it uncut", () => {
    const text = capped("exec", { command: "cat log" }, LOG);
    expect(text).toMatch(/^line 0:.*line 899: the valve opened and closed again$/s);
    expect(countTokens(text) / 400).toBeCloseTo(1, 0.7);
    const [path] = text.match(/\.clawback\/\S+\.txt/);
    expect(readFileSync(join(host.workspace, path), "utf8")).toBe(LOG);
    expect(capped("read", { path }, LOG)).toBe(LOG);
  });

  test("go by the tool that really runs", () => {
    const direct = capped("web_fetch", {}, LOG);
    expect(countTokens(direct)).toBeGreaterThan(1700);
    expect(capped("tool_call", { id: "openclaw:core:web_fetch", args: {} }, LOG)).toBe(direct);
  });

  test("spare small results, images, skills and tool definitions", () => {
    const image = { type: "image", data: "AAAA" };
    expect(capped("exec", {}, "fine")).toBe("fine");
    expect(host.result("read", {}, [...blocks(LOG), image])[1]).toBe(image);
    expect(capped("read", { path: "skills/hue/SKILL.md" }, LOG)).toBe(LOG);
    expect(capped("exec", { code: 'return skills.read("hue")' }, LOG)).toBe(LOG);
    expect(capped("tool_search", {}, LOG)).toBe(LOG);
  });

  test("never lengthen a result or split a character", () => {
    const piece = fc.constantFrom("🙂", "天气", "word ", "\n", "0123");
    fc.assert(
      fc.property(
        fc.array(piece, { minLength: 1, maxLength: 8 }),
        fc.integer({ min: 1, max: 400 }),
        (pieces, times) => {
          const whole = pieces.join("").repeat(times);
          const text = capped("exec", {}, whole);
          return text.length <= whole.length && text.isWellFormed();
        },
      ),
      { seed: 7, numRuns: 60 },
    );
  });

  test("remove saved results after a week, and nothing else", () => {
    const folder = join(host.workspace, ".clawback");
    const [old] = capped("exec", {}, `old ${LOG}`).match(/result-\S+\.txt/);
    writeFileSync(join(folder, "notes.txt"), "mine");
    for (const name of [old, "notes.txt"]) utimesSync(join(folder, name), 0, 0);
    capped("exec", {}, `new ${LOG}`);
    expect(readdirSync(folder)).toContain("notes.txt");
    expect(readdirSync(folder)).not.toContain(old);
  });
});

describe("the retry block", () => {
  const host = pluginHost({ guard: { maxFailedRepeats: 2 } });
  const exitsWithOne = { result: { details: { exitCode: 1 } } };
  const runTests = (run, params = { command: "npm test", timeout: 5 }) => host.call("exec", params, exitsWithOne, run);

  test("stops the third try of the same call, in that turn only", async () => {
    expect([await runTests("a"), await runTests("a")]).toEqual([undefined, undefined]);
    expect(await runTests("a", { timeout: 5, command: "npm test" })).toContain("failed 2 times");
    expect(await runTests("a")).toContain("failed 2 times");
    expect(await runTests("a", { command: "npm run lint" })).toBeUndefined();
    expect(await runTests("b")).toBeUndefined();
  });

  test("lets an edit-and-test loop run", async () => {
    for (let round = 0; round < 5; round++) {
      expect(await runTests("c")).toBeUndefined();
      await host.call("edit", { path: "a.js" }, {}, "c");
    }
  });
});

test("nothing is on until it is switched on", async () => {
  const host = pluginHost({});
  const prompt = host.systemPrompt(["weather"]);
  expect(await host.turn(prompt, "Will it rain?")).toMatchObject({ system: prompt, offered: [] });
  expect(host.result("exec", {}, blocks(LOG))).toEqual(blocks(LOG));
  for (let tries = 0; tries < 5; tries++) expect(await host.call("exec", {}, { error: "no" })).toBeUndefined();
});
