import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mergePatchFile, patchedConfigFile } from "@/lib/profiles/download";
import { loadForProfile, loadScenario } from "@/lib/profiles/load-scenario";
import * as profiles from "@/lib/profiles/saved";
import { profileStatus } from "@/lib/profiles/status";
import { off, profileHome } from "@/tests/support/profile-home";

const CONFIG = `// my gateway
{
  gateway: { mode: 'local', auth: { token: '\${GATEWAY_TOKEN}' } },
  skills: { entries: { gamma: { enabled: false } } }, // never liked it
  mcp: {
    servers: {
      notes: {
        command: 'node', // from source
        env: { NOTES_KEY: 'hunter2-hunter2' },
      },
      web: { url: 'https://example.invalid/mcp' },
    },
  },
}
`;

async function homeWithLean(options?) {
  const home = profileHome({ "openclaw.json": CONFIG }, options);
  profiles.saveProfile(await home.target(), "lean", [off("alpha"), off("notes", "mcp-server")]);
  return home;
}

test("full after lean gives the user's own bytes, with what they had off still off", async () => {
  const home = await homeWithLean();
  await home.apply({ profile: "lean" });
  expect(home.config().skills.entries.alpha).toEqual({ enabled: false });
  expect(home.config().mcp.servers.notes.enabled).toBe(false);
  expect(profileStatus(await home.target())).toMatchObject({ active: "lean", drift: [] });

  await home.apply({ profile: "full" });
  expect(home.read()).toBe(CONFIG);
  expect(profileStatus(await home.target()).active).toBe("full");
});

test("applying the active profile again changes nothing and leaves nothing more to undo", async () => {
  const home = await homeWithLean();
  await home.apply({ profile: "lean" });
  expect((await home.apply({ profile: "lean" })).entry).toBeNull();
  await home.undo();
  expect(home.read()).toBe(CONFIG);
  await expect(home.undo()).rejects.toThrow("no change to undo");
});

test("switching takes back the first profile and leaves later edits alone", async () => {
  const home = await homeWithLean();
  profiles.saveProfile(await home.target(), "night", [
    off("beta"),
    { type: "settings", values: { heartbeatMinutes: 120 } },
  ]);
  await home.apply({ profile: "lean" });
  const edit = (text) => text.replace("mode: 'local',", "mode: 'local', /* moved */ port: 1,");
  home.write("openclaw.json", edit(home.read()));

  await home.apply({ profile: "night" });
  expect(Object.keys(home.config().skills.entries)).toEqual(["gamma", "beta"]);
  expect(home.config().agents.defaults.heartbeat.every).toMatch(/^(2h|120m)$/);
  await home.apply({ profile: "full" });
  expect(home.read()).toBe(edit(CONFIG));
});

test("a profile's key that was changed elsewhere shows as drift, until the profile is applied again", async () => {
  const home = await homeWithLean();
  await home.apply({ profile: "lean" });
  home.write("openclaw.json", home.read().replace("alpha: { enabled: false }", "alpha: { enabled: true }"));
  expect(profileStatus(await home.target()).drift).toEqual(["skills.entries.alpha.enabled"]);
  await home.apply({ profile: "lean" });
  expect(profileStatus(await home.target()).drift).toEqual([]);
});

test("a server that the version can only remove comes back whole, also after other edits", async () => {
  const home = await homeWithLean({ version: "2026.4.15" });
  await home.apply({ profile: "lean" });
  expect(Object.keys(home.config().mcp.servers)).toEqual(["web"]);
  home.write("openclaw.json", home.read().replace("mode: 'local',", "mode: 'local', port: 1,"));
  await home.apply({ scenario: { changes: [{ type: "mcp-server", name: "notes", enabled: true }] } });
  expect(home.read()).toContain("command: 'node', // from source");
  expect(home.config().mcp.servers.notes).toEqual({ command: "node", env: { NOTES_KEY: "hunter2-hunter2" } });
});

test("full brings back single switches, and keeps single settings", async () => {
  const home = await homeWithLean();
  await home.apply({
    scenario: { changes: [off("beta"), { type: "settings", values: { bootstrapMaxChars: 30_000 } }] },
  });
  expect(profileStatus(await home.target())).toMatchObject({ active: "full", amended: true });
  await home.apply({ profile: "full" });
  expect(home.config().skills.entries.beta).toBeUndefined();
  expect(home.config().agents.defaults.bootstrapMaxChars).toBe(30_000);
});

test("a profile for one agent leaves the other alone", async () => {
  const text = "{ agents: { list: [{ id: 'main' }, { id: 'ops' }] } }";
  const home = profileHome({ "openclaw.json": text }, { version: "2026.6.11" });
  profiles.saveProfile(await home.target(), "quiet", [{ ...off("alpha"), agent: "main" }]);
  await home.apply({ profile: "quiet" });
  expect(home.config().agents.list).toEqual([{ id: "main", skills: ["beta", "gamma"] }, { id: "ops" }]);
});

test("a profile is priced from today's config", async () => {
  const home = await homeWithLean();
  await home.apply({ profile: "lean" });
  const { scenario } = await loadScenario(await home.target(), { profile: "full" });
  expect(scenario.changes).toEqual([
    { type: "skill", name: "alpha", enabled: true },
    { type: "mcp-server", name: "notes", enabled: true },
  ]);
});

test("a patch is read against the user's own setup, and what is left out is named without its value", async () => {
  const home = await homeWithLean();
  await home.apply({ profile: "lean" });
  const patch = join(home.root, "patch.json");
  writeFileSync(patch, "\ufeff{ skills: { entries: { alpha: { enabled: false, apiKey: 'plain words' } } } }");
  const { scenario, leftOut } = loadForProfile(await home.target(), { patch });
  expect(scenario.changes).toEqual([off("alpha")]);
  expect(leftOut[0].en).toMatch(/skills\.entries\.alpha\.apiKey\.$/);
});

test("a patch with a value that OpenClaw does not take is refused, and a misspelt name is pointed out", async () => {
  const home = await homeWithLean();
  const [target, file] = [await home.target(), join(home.root, "typed.json")];
  const load = (text, source = { patch: file }) => {
    writeFileSync(file, text);
    return loadForProfile(target, source);
  };
  expect(() => load("{agents: {defaults: {heartbeat: {every: '2 hours'}}}}")).toThrow(
    "agents.defaults.heartbeat.every",
  );
  expect(() => load("{agents: {defaults: {bootstrapMaxChars: '5000'}}}")).toThrow("agents.defaults.bootstrapMaxChars");
  expect(() => load("{agents: {list: [{id: 'main', heartbeat: {every: 60}}]}}")).toThrow(
    "agents.list.0.heartbeat.every",
  );
  expect(() => load("{skills: {entries: {alpha: {enabled: 'false'}}}}")).toThrow("skills.entries.alpha.enabled");
  expect(() => load("{agents: {defaults: {heartbeat: {activeHours: {start: '8am', end: '9pm'}}}}}")).toThrow("start");
  expect(load("{agents: {defaults: {heartbeat: {every: '2h'}, bootstrapMaxChars: null}}}").leftOut).toEqual([]);
  const { leftOut } = load(JSON.stringify({ changes: [off("alpha"), off("alhpa")] }), { scenario: file });
  expect(leftOut[0].en).toMatch(/no price: alhpa\.$/);
});

test("profiles are copied, renamed, exported, imported and deleted, in private files", async () => {
  const home = await homeWithLean();
  const target = await home.target();
  await profiles.copyProfile(target, "LEAN", "../夜间");
  await home.apply({ profile: "../夜间" });
  await profiles.renameProfile(target, "../夜间", "night");
  expect(profileStatus(target).active).toBe("night");
  await expect(profiles.renameProfile(target, "night", "Full")).rejects.toThrow("already exists");

  const exported = profiles.exportProfile(await profiles.getProfile(target, "night"));
  expect(profiles.importProfile(target, exported, "night.json")).toMatchObject({
    name: "night 2",
    changes: { length: 2 },
  });
  expect(() => profiles.importProfile(target, '{"format":1}', "x.json")).toThrow("x.json is not in the expected form");
  await profiles.deleteProfile(target, "night");
  expect(profiles.profileNames(target)).toEqual(["full", "lean", "night 2"]);
  for (const name of readdirSync(target.dir, { recursive: true })) {
    expect(statSync(join(target.dir, name)).mode & 0o077).toBe(0);
  }
});

test("a dropped config is never written, and its change can be downloaded", async () => {
  const home = await homeWithLean({ dropped: true });
  const target = await home.target();
  await expect(home.apply({ profile: "lean" })).rejects.toThrow("dropped");
  expect(JSON.parse(await mergePatchFile(target, { profile: "lean" }))).toEqual({
    skills: { entries: { alpha: { enabled: false } } },
    mcp: { servers: { notes: { enabled: false } } },
  });
  const patched = await patchedConfigFile(target, { profile: "lean" }, CONFIG);
  expect(patched).toContain("env: { NOTES_KEY: 'hunter2-hunter2' },\n        enabled: false,");
  expect(home.read()).toBe(CONFIG);
});
