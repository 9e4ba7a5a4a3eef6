import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { setupFingerprint } from "@/lib/openclaw/home/fingerprint";
import { findInstall } from "@/lib/openclaw/home/install";
import { configPathOf, findProfileHomes, findStateDir } from "@/lib/openclaw/home/locate";
import { readSetups } from "@/lib/openclaw/read-setups";
import { buildCatalogue } from "@/lib/openclaw/skills/catalogue";
import { skillFile, writeFiles } from "@/tests/support/home-files";
import { hasShared, scratchDir, unpackRecording } from "@/tests/support/shared";

const readDir = (dir, hints = {}) => readSetups(dir, { env: { HOME: scratchDir() }, ...hints });
const read = (files, hints) => readDir(writeFiles(files), hints);
const texts = (setup) =>
  Object.fromEntries(setup.bootstrap.flatMap((file) => (file.text ? [[file.name, file.text]] : [])));

describe("finding a home", () => {
  test("the variable comes first, then the new name, then the old one", () => {
    const HOME = writeFiles({ ".clawdbot/clawdbot.json": {}, ".openclaw-work/openclaw.json": {}, ".openclaw-x/a": "" });
    expect(configPathOf(findStateDir({ HOME }), { HOME })).toBe(join(HOME, ".clawdbot/clawdbot.json"));
    expect(findStateDir({ HOME, OPENCLAW_STATE_DIR: "~/.openclaw-work" })).toBe(join(HOME, ".openclaw-work"));
    expect(findStateDir({ HOME, OPENCLAW_HOME: scratchDir() })).toBeNull();
    expect(findProfileHomes({ HOME }).map((home) => home.profile)).toEqual(["work"]);
  });

  test("the install is found behind the command, and gives a live home its version and bundled skills", async () => {
    const HOME = writeFiles({
      "pkg/package.json": { name: "openclaw", version: "2026.6.11" },
      "pkg/openclaw.mjs": "",
      "pkg/skills/weather/SKILL.md": skillFile("weather", "Forecasts."),
      "bin/other": "",
      ".openclaw/openclaw.json": {},
    });
    symlinkSync(join(HOME, "pkg/openclaw.mjs"), join(HOME, "bin/openclaw"));
    const env = { HOME, PATH: join(HOME, "bin") };
    expect(findInstall(env).version).toBe("2026.6.11");
    const { setups } = await readDir(join(HOME, ".openclaw"), { env });
    expect(setups[0]).toMatchObject({
      version: { basis: "install" },
      skills: [{ name: "weather", origin: "bundled" }],
    });
  });

  test.each(["/home/old/.openclaw/ws", String.raw`C:\Users\old\.openclaw\ws`, "/data/state/ws", "~/.openclaw/ws"])(
    "a copied home reads %s from its new place",
    async (workspace) => {
      const { setups } = await read({
        "openclaw.json": { agents: { defaults: { workspace } } },
        "ws/SOUL.md": "Kind.",
      });
      expect(texts(setups[0])).toEqual({ "SOUL.md": "Kind." });
    },
  );

  test("a dropped config reads nothing outside its folder", async () => {
    const outside = writeFiles({ "SOUL.md": "Private.", "more.json": { tools: { deny: ["exec"] } } });
    const config = { agents: { defaults: { workspace: outside } } };
    expect(texts((await read({ "openclaw.json": config })).setups[0])).toEqual({ "SOUL.md": "Private." });
    expect((await read({ "openclaw.json": config }, { dropped: true })).setups[0].bootstrap).toEqual([]);
    const included = await read({ "openclaw.json": { $include: join(outside, "more.json") } }, { dropped: true });
    expect(included).toMatchObject({
      config: null,
      warnings: [{ message: { en: expect.stringContaining("more.json") } }],
    });
  });

  test("only transcripts, or only bootstrap files, still give a setup", async () => {
    const loggedVersion = { version: "2026.2.26", basis: "inferred" };
    const bare = await read({ "agents/ops/sessions/a.jsonl": "" }, { loggedVersion });
    expect(bare.setups[1]).toMatchObject({ agent: "ops", hasConfig: false, version: loggedVersion, bootstrap: [] });
    expect(texts((await read({ "SOUL.md": "Kind." })).setups[0])).toEqual({ "SOUL.md": "Kind." });
  });
});

describe("the config", () => {
  test("is read with a BOM, CRLF, comments, includes and variables", async () => {
    const { setups } = await read({
      "openclaw.json":
        "\ufeff{\r\n// mine\r\nagents: {$include: './agents.json5', defaults: {bootstrapMaxChars: 7}},\r\n}",
      "agents.json5":
        // biome-ignore lint/suspicious/noTemplateCurlyInString: OpenClaw's own syntax
        "{defaults: {bootstrapMaxChars: 1, model: '${MODEL}', models: {'a/b': {alias: 'Fast'}}, heartbeat: {every: '1h30m'}}}",
      ".env": "MODEL=fast\r\nANTHROPIC_API_KEY=abc\r\n",
    });
    expect(setups[0].settings).toMatchObject({
      bootstrapMaxChars: 7,
      chatModel: "a/b",
      heartbeatMinutes: 90,
      pruning: "cache-ttl",
    });
  });

  test.each([
    ["{\n  token: 'hunter2-secret' oops }", "line 2"],
    ["{$include: './openclaw.json'}", "circle"],
    ["[]", "does not hold"],
    ["{mcpServers: {files: {}}}", "mcp.servers"],
  ])("%s gives a warning, and the rest is read", async (text, cause) => {
    const { warnings, setups } = await read({ "openclaw.json": text, "workspace/SOUL.md": "Kind." });
    expect(warnings.map(({ message }) => message.en)).toEqual([expect.stringContaining(cause)]);
    expect(JSON.stringify(warnings)).not.toContain("hunter2");
    expect(texts(setups[0])).toEqual({ "SOUL.md": "Kind." });
  });

  test("no secret of the config or models.json is in the result, and prices are", async () => {
    const model = { id: "m", cost: { input: 1, output: 2, tieredPricing: [{ range: [200_000], input: 3 }] } };
    const result = await read({
      "openclaw.json": { gateway: { auth: { token: "marker-one-1" } } },
      "agents/main/agent/models.json": { providers: { p: { apiKey: "marker-two-2", models: [model] } } },
      "workspace/AGENTS.md": "Sign in with marker-one-1 or marker-two-2.",
      "workspace/skills/a/SKILL.md": skillFile("a", "Uses marker-two-2."),
    });
    expect(JSON.stringify(result)).not.toContain("marker-");
    expect(result.setups[0].models["p/m"].cost).toMatchObject({ input: 1, tiers: [{ from: 200_000, input: 3 }] });
  });

  test("the extra-files hook adds only files with a bootstrap name", async () => {
    const hook = { "bootstrap-extra-files": { paths: ["TODAY.md", "*/AGENTS.md", "../AGENTS.md"] } };
    const { setups } = await read({
      "openclaw.json": { hooks: { internal: { enabled: true, entries: hook } } },
      "AGENTS.md": "Outside.",
      "workspace/TODAY.md": "Skipped.",
      "workspace/today/AGENTS.md": "Digest.",
    });
    expect(texts(setups[0])).toEqual({ "today/AGENTS.md": "Digest." });
  });
});

describe("skills", () => {
  const needs = (requires) => `metadata: ${JSON.stringify({ openclaw: { requires } })}`;

  test("each says why it is not offered", async () => {
    const { setups } = await read({
      "openclaw.json": { skills: { entries: { other: { enabled: false } } } },
      "skills/mail/SKILL.md": skillFile("mail", "Old."),
      "workspace/skills/mail/SKILL.md": `\ufeff${skillFile("mail", "Use when: mail 邮件").replaceAll("\n", "\r\n")}`,
      "workspace/skills/group/off/SKILL.md": skillFile("off", "Off.", "metadata: {openclaw: {skillKey: other}}"),
      "workspace/skills/cli/SKILL.md": skillFile("cli", "Needs.", needs({ bins: ["nowhere"], env: ["KEY"] })),
      "workspace/skills/manual/SKILL.md": skillFile("manual", "Mine.", "disable-model-invocation: true"),
      "workspace/skills/blank/SKILL.md": "No front matter.",
    });
    expect(setups[0].skills.map(({ name, gate, gateDetail }) => [name, gate, gateDetail])).toEqual([
      ["cli", "requirements", "nowhere, KEY"],
      ["mail", null, ""],
      ["manual", "hidden", ""],
      ["off", "disabled", ""],
      ["mail", "shadowed", "workspace"],
      ["blank", "invalid", "description"],
    ]);
    expect(setups[0].skills[1].description).toBe("Use when: mail 邮件");
  });

  test("the logs vouch for a skill's needs, and add those whose files are elsewhere", async () => {
    const files = { "workspace/skills/cli/SKILL.md": skillFile("cli", "Needs.", needs({ bins: ["nowhere"] })) };
    const { setups } = await read(files, { agents: { main: { skillNames: ["cli", "weather"] } } });
    expect(setups[0].skills).toMatchObject([
      { name: "cli", gate: null, estimated: false },
      { name: "weather", gate: null, estimated: true, origin: "bundled" },
    ]);
  });

  test.each([
    ["2026.2.26", "full", true],
    ["2026.6.11", "names", false],
    ["2026.9.6", "shortened", false],
  ])("over the cap, %s lists them as %s", async (userVersion, form, drops) => {
    const files = Array.from({ length: 20 }, (_, i) => [
      `workspace/skills/s${i}/SKILL.md`,
      skillFile(`s${i}`, "word ".repeat(60)),
    ]);
    const [setup] = (await read(Object.fromEntries(files), { userVersion })).setups;
    const catalogue = buildCatalogue(setup.skills, { ...setup.settings, maxSkillsPromptChars: 5000 }, userVersion);
    expect([catalogue.form, catalogue.dropped.length > 0]).toEqual([form, drops]);
    expect(catalogue.chars).toBeLessThanOrEqual(5000);
  });
});

test.skipIf(!hasShared).each(["2026.2.26", "2026.6.11", "2026.9.6"])(
  "%s: cron jobs and the checklist",
  async (userVersion) => {
    const [setup] = (await readDir(unpackRecording(`${userVersion}/busy-day`), { userVersion })).setups;
    expect(setup.cronJobs).toContainEqual(expect.objectContaining({ name: "stock-report", enabled: true }));
    expect(setup.heartbeatChecklistTokens > 0).toBe(userVersion === "2026.9.6");
  },
);

test("the fingerprint notices an edit or a new skill, but not a turn of the gateway", async () => {
  const dir = writeFiles({
    "workspace/SOUL.md": "Kind.",
    "workspace/skills/a/SKILL.md": "",
    "cron/jobs.json": "{}",
    "agents/main/x": "",
  });
  const { watched } = await readDir(dir);
  const now = Date.now();
  const after = (files) => {
    writeFiles(files, dir);
    utimesSync(join(dir, "cron/jobs.json"), now / 1000, now / 1000);
    return setupFingerprint(watched, now);
  };
  const start = after({});
  expect(after({ "agents/main/sessions/a.jsonl": "", "workspace/notes.md": "", "cron/jobs.json": "{ }" })).toBe(start);
  const edited = after({ "workspace/SOUL.md": "Kinder." });
  expect(new Set([start, edited, after({ "workspace/skills/b/SKILL.md": "" })]).size).toBe(3);
});
