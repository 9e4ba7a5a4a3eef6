import { describe, expect, test } from "vitest";
import { command } from "@/lib/cli/commands/bootstrap";
import { writeFiles } from "@/tests/support/home-files";
import { recordedSetup } from "@/tests/support/recorded-setup";
import { hasShared, scratchDir, unpackRecording } from "@/tests/support/shared";

const run = (options, locale = "en") =>
  command.run({ args: [], options, dataDir: scratchDir(), locale, progress() {} });
const sizes = (files) =>
  files.map(({ name, rawChars, injectedChars, truncated }) => [name, rawChars, injectedChars, truncated]);

describe.skipIf(!hasShared)("with the version inferred from the logs", () => {
  test.each(["2026.2.26/basic-small-bootstrap", "2026.6.11/basic", "2026.9.6/basic"])(
    "%s equals OpenClaw's report",
    async (name) => {
      const { json } = await run({ "state-dir": unpackRecording(name) });
      expect(sizes(json.files)).toEqual(sizes((await recordedSetup(name)).report.injectedWorkspaceFiles));
    },
  );
});

test("a bare workspace is enough, and the lost sections are named", async () => {
  const soul = `# 开头\n${"字".repeat(15_000)}\n# 禁忌\n${"字".repeat(7000)}\n# 结尾\n${"字".repeat(5654)}`;
  const options = { "state-dir": writeFiles({ "SOUL.md": soul }), "openclaw-version": "2026.2.26" };
  const { json, text } = await run(options, "zh");
  expect(json.files.find((file) => file.name === "SOUL.md")).toMatchObject({
    lostChars: soul.length - 18_000,
    lostSections: ["禁忌"],
  });
  expect(text).toContain("完全丢失的章节：禁忌");
});

test("--agent picks one agent's workspace", async () => {
  const config = { agents: { list: [{ id: "main" }, { id: "work" }] } };
  const dir = writeFiles({
    "openclaw.json": config,
    "workspace/SOUL.md": "Mine.",
    "workspace-work/SOUL.md": "At work.",
  });
  const { json } = await run({ "state-dir": dir, agent: "work" });
  expect(json.files.filter((file) => !file.missing)).toMatchObject([{ agent: "work", rawChars: 8 }]);
});
