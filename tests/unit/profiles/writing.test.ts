import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { applyProposal } from "@/lib/profiles/apply";
import { withConfigLock } from "@/lib/profiles/lock";
import { writeFiles } from "@/tests/support/home-files";
import { off, profileHome } from "@/tests/support/profile-home";

const CONFIG = '{\n  "gateway": { "mode": "local" }\n}\n';
const ALPHA_OFF = { scenario: { changes: [off("alpha")] } };
const homeWith = (files = {}, options = {}) => profileHome({ "openclaw.json": CONFIG, ...files }, options);
const editFile = (name, text) => ({ scenario: { changes: [{ type: "bootstrap-file", name, text }] } });

test("a file that changed after the diff was shown is not overwritten", async () => {
  const home = homeWith();
  const review = await home.review(ALPHA_OFF);
  home.write("openclaw.json", `// later\n${CONFIG}`);
  await expect(applyProposal(await home.target(), ALPHA_OFF, review.id)).rejects.toThrow("changed after the diff");
  expect(home.read()).toBe(`// later\n${CONFIG}`);
});

test("a write waits for OpenClaw's lock, and then sees what OpenClaw wrote", async () => {
  const home = homeWith({ "openclaw.json.lock": JSON.stringify({ pid: process.pid }) });
  const target = await home.target();
  const outcome = applyProposal(target, ALPHA_OFF, (await home.review(ALPHA_OFF)).id).catch((error) => error.message);
  await sleep(200);
  expect(home.read()).toBe(CONFIG);
  await expect(withConfigLock(home.path(), () => 1, 60)).rejects.toThrow("Another program");
  home.write("openclaw.json", "{}");
  rmSync(home.path("openclaw.json.lock"));
  expect(await outcome).toContain("changed after the diff");
});

test("the lock of a process that has died is taken over", async () => {
  const home = homeWith({ "openclaw.json.lock": JSON.stringify({ pid: spawnSync(process.execPath, ["-v"]).pid }) });
  await home.apply(ALPHA_OFF);
  expect(home.config().skills.entries.alpha.enabled).toBe(false);
  expect(existsSync(home.path("openclaw.json.lock"))).toBe(false);
});

test("a linked config stays a link, and keeps its mode", async () => {
  const home = homeWith();
  renameSync(home.path(), home.path("real.json"));
  symlinkSync("real.json", home.path());
  chmodSync(home.path("real.json"), 0o640);
  expect((await home.apply(ALPHA_OFF)).review.notes[0].en).toContain("is a link");
  expect(lstatSync(home.path()).isSymbolicLink()).toBe(true);
  expect(statSync(home.path()).mode & 0o777).toBe(0o640);
  expect(home.config("real.json").skills).toBeDefined();
});

test("read-only homes and files, and files that are not UTF-8, are refused", async () => {
  await expect(homeWith({}, { env: { OPENCLAW_NIX_MODE: "1" } }).apply(ALPHA_OFF)).rejects.toThrow("OPENCLAW_NIX_MODE");
  await expect(homeWith({ ".env": "OPENCLAW_CONFIG_READONLY=1" }).apply(ALPHA_OFF)).rejects.toThrow("READONLY");
  await expect(homeWith({ "openclaw.json": Buffer.from("{} // \xd6\xd0", "latin1") }).apply(ALPHA_OFF)).rejects.toThrow(
    "UTF-8",
  );
  const home = homeWith();
  chmodSync(home.path(), 0o400);
  await expect(home.apply(ALPHA_OFF)).rejects.toThrow("read-only");
});

test("each edit goes to the included file that owns its key", async () => {
  const files = {
    "openclaw.json": '{ agents: { $include: "./agents.json5" }, tools: { $include: ["a.json5", "b.json5"] } }',
    "agents.json5": "{ defaults: { $include: 'deep/defaults.json5' } }",
    "deep/defaults.json5": "{ bootstrapMaxChars: 100 /* small */ }",
    "a.json5": "{ deny: ['exec', 'tts'] }",
    "b.json5": "{ deny: ['canvas'] }",
  };
  const home = profileHome(files);
  const changes = [
    { type: "settings", values: { bootstrapMaxChars: 200 } },
    { type: "tool", name: "exec", enabled: true },
    off("pdf", "tool"),
  ];
  await home.apply({ scenario: { changes } });
  expect(Object.keys(files).map(home.read)).toEqual([
    files["openclaw.json"],
    files["agents.json5"],
    "{ bootstrapMaxChars: 200 /* small */ }",
    "{ deny: [ 'tts'] }",
    "{ deny: ['canvas', 'pdf'] }",
  ]);
  await home.undo();
  expect(Object.keys(files).map(home.read)).toEqual(Object.values(files));
});

test("an inferred version must be confirmed only where it decides what is written", async () => {
  const home = homeWith({}, { version: "2026.2.26", basis: "inferred" });
  await home.apply(ALPHA_OFF);
  const tuning = { scenario: { changes: [{ type: "settings", values: { pruningKeepAssistants: 1 } }] } };
  expect((await home.review(tuning)).blocked?.reason).toBe("version");
  await expect(home.apply(tuning)).rejects.toThrow("only a guess");
});

test("a key that the version does not know is never written", async () => {
  const home = homeWith({}, { version: "2026.2.26" });
  const { review } = await home.apply({
    scenario: { changes: [{ type: "settings", values: { heartbeatIsolated: true } }] },
  });
  expect(review.notes).toHaveLength(1);
  expect(home.read()).toBe(CONFIG);
});

test("the config never falls below half of a size that OpenClaw would go back to", async () => {
  const big = JSON.stringify({ mcp: { servers: { big: { command: "x".repeat(2000) } } } });
  const home = homeWith({ "openclaw.json": big }, { version: "2026.4.15" });
  await home.apply({ scenario: { changes: [off("big", "mcp-server")] } });
  expect(JSON.parse(home.read())).toEqual({ mcp: { servers: {} } });
  expect(home.read().length).toBeGreaterThanOrEqual(big.length / 2);

  const grown = homeWith();
  await grown.apply({ edits: [{ path: ["note"], value: "x".repeat(2000) }] });
  grown.write("openclaw.json.bak", grown.read());
  await grown.undo();
  expect(grown.read().trimEnd()).toBe(CONFIG.trimEnd());
  expect(grown.read().length).toBeGreaterThan(1000);
});

test("undo merges into files that were edited since", async () => {
  const soul = "# Soul\n\none\ntwo\nthree\nfour\nfive\n";
  const home = homeWith({ "workspace/SOUL.md": soul });
  await home.apply({
    scenario: { changes: [off("alpha"), ...editFile("SOUL.md", soul.replace("one\n", "")).scenario.changes] },
  });
  home.write("workspace/SOUL.md", `${home.read("workspace/SOUL.md")}six\n`);
  home.write("openclaw.json", home.read().replace("local", "remote"));
  await home.undo();
  expect(home.read("workspace/SOUL.md")).toBe(`${soul}six\n`);
  expect(home.read()).toBe(CONFIG.replace("local", "remote"));
});

test("a bootstrap file edited while masked keeps its secrets and its line endings", async () => {
  const original = "intro\r\nkey sk-ant-0123456789abcdefghij here\r\nend\r\n";
  const home = homeWith({ "workspace/SOUL.md": original });
  const shown = (await home.target()).setups[0].bootstrap
    .find((file) => file.name === "SOUL.md")
    .text.replaceAll("\r", "");
  await expect(home.review(editFile("SOUL.md", shown.replace("••", "•")))).rejects.toThrow("hidden secret");
  const { review } = await home.apply(editFile("SOUL.md", shown.replace("here", "there")));
  expect(JSON.stringify(review)).not.toContain("0123456789");
  expect(home.read("workspace/SOUL.md")).toBe(original.replace("here", "there"));
  await expect(home.review(editFile("../openclaw.json", ""))).rejects.toThrow("not one of the agent's bootstrap files");
});

test("files are created with the config that names them, and go with it", async () => {
  const home = homeWith();
  const files = [{ path: home.path("plugins/x/index.js"), text: "export default {};" }];
  const { review } = await home.apply({
    files,
    edits: [{ path: ["plugins", "load", "paths"], value: [home.path("plugins/x")] }],
  });
  expect(review.effect).toBe("restart");
  expect(home.read("plugins/x/index.js")).toBe(files[0].text);
  await home.undo();
  expect(existsSync(home.path("plugins/x"))).toBe(false);
  expect(home.read()).toBe(CONFIG);
});

test("without the openclaw command, the user gets the line to run, and the one that reverses it", async () => {
  const jobs = {
    jobs: [{ id: "it's", name: "report", enabled: true, payload: { kind: "agentTurn", model: "a/dear" } }],
  };
  const home = homeWith({ "cron/jobs.json": JSON.stringify(jobs) }, { version: "2026.2.26" });
  const { toRun } = await home.apply({
    scenario: { changes: [{ type: "cron-model", job: "it's", model: "a/cheap" }] },
  });
  expect(toRun).toEqual([{ line: "openclaw cron edit 'it'\\''s' --model a/cheap", error: null }]);
  expect((await home.undo()).toRun[0].line).toMatch(/--model a\/dear$/);
});

test.each([
  ["2026.2.26", "new-session"],
  ["2026.9.6", "next-turn"],
])("on %s a skill switch takes effect: %s", async (version, effect) => {
  expect((await homeWith({}, { version }).review(ALPHA_OFF)).effect).toBe(effect);
});

/** An `openclaw` command that finds fault with each top-level key that starts with "bad". */
function pickyInstall() {
  const program = `#!${process.execPath}
    const config = JSON.parse(require("fs").readFileSync(process.env.OPENCLAW_CONFIG_PATH));
    const issues = Object.keys(config).filter((key) => key.startsWith("bad")).map((path) => ({ path, message: "unknown" }));
    console.log(JSON.stringify({ valid: issues.length === 0, issues }));`;
  const dir = writeFiles({ openclaw: program, "package.json": { name: "openclaw", version: "2026.9.6" } });
  chmodSync(join(dir, "openclaw"), 0o755);
  return { env: { PATH: dir } };
}

test("a fault that OpenClaw finds stops the write and leaves nothing behind, unless the config already had it", async () => {
  const home = homeWith({ "openclaw.json": '{ "badAlready": 1 }' }, pickyInstall());
  const files = [{ path: home.path("extensions/x/index.js"), text: "" }];
  await expect(home.apply({ files, edits: [{ path: ["badNews"], value: 1 }] })).rejects.toThrow(
    /changed.\nbadNews: unknown$/,
  );
  expect(readdirSync(home.path("."))).toEqual(["openclaw.json", "workspace"]);
  expect(readdirSync(join(home.root, "data/backups"))).toEqual([]);
  expect(await home.apply(ALPHA_OFF)).toMatchObject({ validated: true });
});
