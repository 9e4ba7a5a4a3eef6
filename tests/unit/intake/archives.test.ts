import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createClient } from "@libsql/client";
import { create } from "tar";
import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/intake/limits";
import { deleteEverything, forgetHome, setUserVersion } from "@/lib/store/edits";
import { listHomes, setupsOf } from "@/lib/store/homes";
import { conversation } from "@/tests/support/conversation";
import { writeFiles, writeHome } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import { intake, readFiles, totalsOf, zipOf } from "./setup";

const chat = () => conversation().user("Hi").tool("exec", { command: "ls" }, "a.txt").reply("One file.");
const homeOf = (...sessions) =>
  writeHome({
    sessions,
    files: { "SOUL.md": "Be kind. ".repeat(99) },
    config: { agents: { defaults: { workspace: "~/.openclaw/workspace" } } },
  });

function tarOf(dir, options = {}) {
  const file = join(scratchDir(), "archive");
  create({ file, cwd: dir, sync: true, gzip: true, ...options }, ["."]);
  return readFileSync(file);
}

describe("a home in an archive", () => {
  const session = chat();
  const home = homeOf(session);
  const deep = readFiles(home, "备份/root/.openclaw/");

  test.each([
    ["a.tar.gz", tarOf(home)],
    ["a.tar", tarOf(home, { gzip: false })],
    ["deep.tgz", tarOf(writeFiles(deep))],
    ["deep.zip", zipOf(deep)],
    ["no extension", zipOf(deep)],
    [
      "windows.zip",
      zipOf(Object.fromEntries(Object.entries(deep).map(([path, data]) => [path.replaceAll("/", "\\"), data]))),
    ],
    ["nested.zip", zipOf({ "inner.tar.gz": tarOf(home) })],
  ])("%s is imported whole, and twice changes nothing", async (name, bytes) => {
    const { drop, report, totals, sourceNames, store } = await intake();
    expect(await drop({ [name]: bytes })).toMatchObject({ sessions: 1, requests: 2, warnings: [] });
    expect(await totals()).toEqual(totalsOf(session));
    expect(await sourceNames("bootstrap")).toContain("SOUL.md");
    const first = await report();
    expect(await drop({ [name]: bytes })).toMatchObject({ sessions: 0, requests: 0, warnings: [] });
    expect(await report()).toEqual(first);
    expect(await listHomes(store)).toHaveLength(1);
  });

  test("a later backup joins the earlier one, and another server stays apart", async () => {
    const { drop, store } = await intake();
    await drop({ "monday.tgz": tarOf(home) });
    expect(await drop({ "friday.tgz": tarOf(homeOf(session, chat())) })).toMatchObject({ sessions: 1, requests: 2 });
    expect(await listHomes(store)).toHaveLength(1);
    await drop({ "monday.tgz": tarOf(homeOf(chat())) });
    expect(await listHomes(store)).toHaveLength(2);
  });

  test("a backup of a home that is followed already adds no session twice", async () => {
    const { drop, bring, report } = await intake();
    await bring(home);
    await drop({ "backup.tgz": tarOf(home) });
    expect(await report()).toMatchObject({ sessions: 1, ...totalsOf(session) });
  });
});

describe("what is kept", () => {
  test("no credential, transcript or other table stays in the data folder, and the rest is private", async () => {
    const secret = `sk-${randomBytes(16).toString("hex")}`;
    const home = homeOf(
      conversation()
        .user(`${"Some words first. ".repeat(20)}${secret}`)
        .reply("Noted."),
    );
    writeFiles(
      {
        ".env": `KEY=${secret}`,
        "credentials/oauth.json": secret,
        "openclaw.json.bak": secret,
        "state/keep": "",
        "agents/main/agent/auth-profiles.json": JSON.stringify({ key: secret }),
        "agents/main/agent/models.json": JSON.stringify({ providers: { relay: { apiKey: secret, models: [] } } }),
      },
      home,
    );
    for (const file of ["state/openclaw.sqlite", "agents/main/agent/openclaw-agent.sqlite"]) {
      const database = createClient({ url: `file:${join(home, file)}` });
      await database.executeMultiple(
        `CREATE TABLE auth_profile_store (key); INSERT INTO auth_profile_store VALUES ('${secret}')`,
      );
      database.close();
    }
    const { drop, store } = await intake();
    expect(await drop({ "home.tgz": tarOf(home) })).toMatchObject({ requests: 1, warnings: [] });
    const kept = Object.entries(readFiles(store.dataDir));
    expect(kept.filter(([, bytes]) => bytes.includes(secret)).map(([path]) => path)).toEqual([]);
    expect(kept.filter(([path]) => statSync(join(store.dataDir, path)).mode & 0o077).map(([path]) => path)).toEqual([]);
  });

  const marker = "plainmarker42";
  const withMarker = {
    "openclaw.json": `{gateway: {auth: {token: "${marker}"}}, env: {$include: "./env.json5"}, // was ${marker}
      agents: {defaults: {bootstrapMaxChars: 1234}}}`,
    "env.json5": `{OTHER: "${marker}-other"}`,
    "workspace/TOOLS.md": `The gateway takes ${marker}.`,
    "workspace/skills/a/SKILL.md": `---\nname: a\ndescription: Signs in with ${marker}\n---\n`,
    "cron/jobs.json": JSON.stringify({ jobs: [{ id: "a", payload: { kind: "agentTurn", message: marker } }] }),
  };
  const holdingMarker = (store) =>
    Object.entries(readFiles(store.dataDir)).flatMap(([path, bytes]) => (bytes.includes(marker) ? path : []));

  test("a dropped config is kept masked, and still describes the setup when it is read again", async () => {
    const { drop, store } = await intake();
    const { homes } = await drop({ "home.tgz": tarOf(writeFiles(withMarker, homeOf(chat()))) });
    expect(holdingMarker(store)).toEqual([]);
    await setUserVersion(store, homes[0], "2026.6.11");
    const [setup] = await setupsOf(store, homes[0]);
    expect(setup).toMatchObject({ hasConfig: true, settings: { bootstrapMaxChars: 1234 } });
    expect(setup.bootstrap.find((file) => file.name === "TOOLS.md").text).toBe("The gateway takes •••••••••••••.");
    expect(holdingMarker(store)).toEqual([]);
  });

  test("cron jobs in the gateway's database are kept masked", async () => {
    const home = writeFiles({ ...withMarker, "state/keep": "" }, homeOf(chat()));
    const job = JSON.stringify({ id: "nightly", payload: { kind: "agentTurn", message: marker } });
    const database = createClient({ url: `file:${join(home, "state/openclaw.sqlite")}` });
    await database.executeMultiple(
      `CREATE TABLE cron_jobs (message, job_json); INSERT INTO cron_jobs VALUES ('${marker}', '${job}')`,
    );
    database.close();
    const { drop, store } = await intake();
    const { homes } = await drop({ "home.tgz": tarOf(home) });
    expect((await setupsOf(store, homes[0]))[0].cronJobs).toMatchObject([{ id: "nightly" }]);
    expect(holdingMarker(store)).toEqual([]);
  });

  test("a config that can't be parsed is named, and not kept", async () => {
    const { drop, store } = await intake();
    const home = writeFiles({ "openclaw.json": `{gateway: {auth: {token: "${marker}"` }, homeOf(chat()));
    expect((await drop({ "home.tgz": tarOf(home) })).warnings[0].message.en).toContain("not valid JSON5");
    expect(holdingMarker(store)).toEqual([]);
  });

  test("forgetting a dropped home deletes its files, and never those of a home on disk", async () => {
    const { drop, bring, store } = await intake();
    const onDisk = homeOf(chat());
    await bring(onDisk);
    const { homes } = await drop({ "a.tgz": tarOf(homeOf(chat())) });
    await drop({ "b.tgz": tarOf(homeOf(chat())) });
    const configs = () => Object.keys(readFiles(store.dataDir)).filter((path) => path.endsWith("openclaw.json"));
    await forgetHome(store, homes[0]);
    expect(configs()).toHaveLength(1);
    await deleteEverything(store);
    expect(configs()).toEqual([]);
    expect(existsSync(join(onDisk, "openclaw.json"))).toBe(true);
  });
});

describe("a bad archive", () => {
  test("cannot write outside our folder", async () => {
    const outside = scratchDir();
    const { drop } = await intake();
    const climbing = `${"../".repeat(12)}${outside}/up.jsonl`;
    const result = await drop({
      "a.zip": zipOf({
        [climbing]: chat().jsonl(),
        [`${outside}/absolute.jsonl`]: chat().jsonl(),
        "link.jsonl": { data: outside, mode: 0o120777 },
        "link.jsonl/through.jsonl": chat().jsonl(),
      }),
    });
    expect(readdirSync(outside)).toEqual([]);
    expect(result.sessions).toBe(2);
    expect(result.warnings).toMatchObject([
      { file: expect.stringContaining("up.jsonl"), message: { en: expect.stringContaining("leads out") } },
    ]);
  });

  test("links are followed neither in a tar nor in a folder", async () => {
    const folder = writeFiles({ "real.jsonl": chat().jsonl() });
    const elsewhere = writeFiles({ "other.jsonl": chat().jsonl() });
    symlinkSync(join(elsewhere, "other.jsonl"), join(folder, "link.jsonl"));
    symlinkSync(elsewhere, join(folder, "linked"));
    expect(await (await intake()).drop({ "a.tgz": tarOf(folder) })).toMatchObject({ sessions: 1 });
    expect(await (await intake()).bring(folder)).toMatchObject({ sessions: 1 });
  });

  const noise = () => ({ "a.jsonl": chat().jsonl(), "z.log": randomBytes(300_000) });
  const wrapped = (bytes, depth) => (depth === 0 ? bytes : zipOf({ "a.zip": wrapped(bytes, depth - 1) }));
  const many = Object.fromEntries(Array.from({ length: 51 }, (_, index) => [`${index}.png`, "x"]));

  test.each([
    ["a tar.gz over the size", tarOf(writeFiles({ ...noise(), "big.jsonl": Buffer.alloc(2e6) })), "unpacks to more", 0],
    ["a zip over the size", zipOf({ ...noise(), "big.jsonl": Buffer.alloc(2e6) }), "unpacks to more", 0],
    ["a gzip over the size", gzipSync(Buffer.alloc(2e6)), "unpacks to more", 0],
    ["too many entries", zipOf(many), "more than 50 files", 0],
    ["too many wrappings", wrapped(zipOf(noise()), 3), "nested more than 3", 0],
    ["a password", zipOf({ "a.jsonl": { data: "x", flags: 1 } }), "password", 0],
    ["a cut zip", zipOf(noise()).subarray(0, 5000), "damaged or cut short", 0],
    ["a cut tar.gz", tarOf(writeFiles(noise())).subarray(0, 200_000), "damaged or cut short", 1],
    ["a cut tar", tarOf(writeFiles(noise()), { gzip: false }).subarray(0, 200_000), "damaged or cut short", 1],
    ["nothing of use", zipOf({ "cat.png": "x" }), "no OpenClaw logs", 0],
  ])("%s is named, and the rest goes on", async (_, bytes, cause, salvaged) => {
    const limits = { ...LIMITS, unpackedBytes: 1e6, entries: 50 };
    const result = await (await intake()).drop({ bad: bytes, "good.jsonl.gz": gzipSync(chat().jsonl()) }, { limits });
    expect(result.warnings.at(-1)).toMatchObject({
      file: expect.stringMatching(/bad(\/a.zip)*$/),
      message: { en: expect.stringMatching(cause) },
    });
    expect(result.sessions).toBe(1 + salvaged);
  });
});
