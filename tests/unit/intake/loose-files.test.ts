import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { finishDrop } from "@/lib/intake/finish-drop";
import { LIMITS } from "@/lib/intake/limits";
import { beginDrop, receiveFile } from "@/lib/intake/upload";
import { isWanted } from "@/lib/intake/wanted";
import { listHomes, setupsOf } from "@/lib/store/homes";
import { conversation } from "@/tests/support/conversation";
import { writeFiles, writeHome } from "@/tests/support/home";
import { intake, readFiles, totalsOf, zipOf } from "./setup";

const chat = () => conversation().user("你好").tool("exec", { command: "ls" }, "a.txt {").reply('One "file".');

describe("a lone transcript", () => {
  const session = chat();

  test.each([
    ["s.jsonl", session.jsonl()],
    ["s.jsonl.reset.2026-09-14T10-00-00.000Z", session.jsonl()],
    ["s.jsonl.bak.1", session.jsonl()],
    ["s.checkpoint.1.jsonl", session.jsonl()],
    ["notepad.txt", `\ufeff${session.jsonl().replaceAll("\n", "\r\n\r\n")}`],
    ["array.json", JSON.stringify(session.entries)],
    ["indented.json", `\ufeff${JSON.stringify(session.entries, null, 2)}`],
    ["jq.json", session.entries.map((entry) => JSON.stringify(entry, null, 2)).join("\n")],
    ["tail.jsonl", session.jsonl().replace(/^.*\n/, "")],
  ])("%s is known by its content", async (name, text) => {
    const { drop, totals } = await intake();
    expect(await drop({ [name]: text })).toMatchObject({ sessions: 1, warnings: [] });
    expect(await drop({ [name]: text })).toMatchObject({ sessions: 0, requests: 0 });
    expect(await totals()).toEqual(totalsOf(session));
  });

  test("damage is reported under the name that the user knows", async () => {
    const { drop } = await intake();
    const result = await drop({ "my copy.txt": session.jsonl().replace("\n", "\n{oops\n") });
    expect(result.requests).toBe(2);
    expect(result.warnings).toMatchObject([
      { file: expect.stringMatching(/my copy\.txt$/), message: { en: expect.stringContaining("Line 2") } },
    ]);
  });

  test("files of one name from different folders all count, now and later", async () => {
    const { drop, report } = await intake();
    await drop({ "a/session.jsonl": chat().jsonl(), "b/session.jsonl": chat().jsonl() });
    await drop({ "session.jsonl": chat().jsonl() });
    expect(await report()).toMatchObject({ sessions: 3, requests: 6 });
  });
});

describe("setup files by themselves", () => {
  const session = chat();
  const home = writeHome({ sessions: [session], tools: { github__search: 900 } });
  const pieces = {
    transcript: { "s.jsonl": session.jsonl() },
    index: { "sessions.json": readFileSync(join(home, "agents/main/sessions/sessions.json")) },
    config: { "openclaw (1).json": "// mine\n{agents: {defaults: {workspace: '~/clawd', bootstrapMaxChars: 7000,}}}" },
    soul: { "soul (1).md": "Be kind. ".repeat(99) },
  };

  test.each([
    ["transcript", "index", "config", "soul"],
    ["soul", "config", "index", "transcript"],
  ])("join up when dropped in the order %s, %s, %s, %s", async (...order) => {
    const { drop, store, sourceNames } = await intake();
    for (const piece of order) expect((await drop(pieces[piece])).warnings).toEqual([]);
    const homes = await listHomes(store);
    expect(homes).toHaveLength(1);
    const [setup] = await setupsOf(store, homes[0].id);
    expect(setup.settings.bootstrapMaxChars).toBe(7000);
    expect(setup.bootstrap.find(({ name }) => name === "SOUL.md").text).toContain("Be kind.");
    expect(await sourceNames("mcp-schema")).toEqual(["github"]);
  });

  test("bootstrap files split the fixed prompt of a transcript dropped before", async () => {
    const { drop, sourceNames } = await intake();
    await drop(pieces.transcript);
    await drop(pieces.soul);
    expect(await sourceNames("bootstrap")).toContain("SOUL.md");
  });

  test("a workspace joins the backup that came without one", async () => {
    const { drop, store } = await intake();
    await drop({ "backup.zip": zipOf(readFiles(home)) });
    const { homes } = await drop(pieces.soul);
    expect((await listHomes(store)).map(({ id }) => id)).toEqual(homes);
  });

  test("a broken config is named, and the good one stays", async () => {
    const { drop, store } = await intake();
    const { homes } = await drop(pieces.config);
    expect((await drop({ "openclaw.json": "{agents: " })).warnings).toHaveLength(1);
    expect((await setupsOf(store, homes[0]))[0].settings.bootstrapMaxChars).toBe(7000);
  });
});

test.each([
  ["openclaw-2026-09-14.log", '{"0":"listening","_meta":{"logLevelName":"INFO"}}\n', "gateway's own log"],
  ["gateway.log", "2026-09-14T09:00:00.000+00:00 [gateway] listening\n", "gateway's own log"],
  ["runs.jsonl", '{"ts":1,"jobId":"a","action":"finished"}\n', "cron job's run history"],
  ["claude.jsonl", '{"parentUuid":null,"type":"user","message":{"role":"user","content":"Hi"}}\n', "Claude Code"],
  ["usage.csv", "date,model,cost\n2026-09-14,opus,3\n", "a table"],
  ["package.json", '{"name":"x"}', "JSON"],
  ["torn.jsonl", '{"type":"sess', "Line 1 is not valid JSON"],
  ["shot.png", Buffer.from("89504e470d0a1a0a0000", "hex"), "picture"],
  ["backup.7z", Buffer.from("377abcaf271c0004", "hex"), "Unpack"],
  ["powershell.jsonl", Buffer.from(`\ufeff${chat().jsonl()}`, "utf16le"), "UTF-16"],
  ["empty.jsonl", "", "empty"],
  ["auth-profiles.json", "{}", "sign-in secrets"],
])("%s is described, and nothing is added", async (name, content, looksLike) => {
  const { drop, store } = await intake();
  const { warnings } = await drop({ [name]: content });
  expect(warnings).toMatchObject([
    { file: expect.stringContaining(name), message: { en: expect.stringContaining(looksLike) } },
  ]);
  expect(await listHomes(store)).toEqual([]);
});

test("a path that does not exist fails alone, and is a warning beside others", async () => {
  const { bring } = await intake();
  await expect(bring("no-such-file")).rejects.toThrow("no-such-file");
  const result = await bring("no-such-file", writeFiles({ "s.jsonl": chat().jsonl() }));
  expect(result).toMatchObject({ sessions: 1, warnings: [{ file: "no-such-file" }] });
});

describe("an upload", () => {
  const send = (drop, path, content, options = {}) =>
    receiveFile(drop, path, Readable.from([Buffer.from(content)]), options);

  test.each([".openclaw/", ""])(
    "of a home's files under “%s” is imported in a thread, and leaves nothing behind",
    async (prefix) => {
      const { store, totals, sourceNames } = await intake();
      const session = chat();
      const home = writeHome({ sessions: [session], files: { "SOUL.md": "Be kind." } });
      const drop = await beginDrop(store.dataDir);
      for (const [path, bytes] of Object.entries(readFiles(home, prefix))) await send(drop, path, bytes);
      const phases = new Set();
      expect(await finishDrop(store, drop, ({ phase }) => phases.add(phase))).toMatchObject({
        sessions: 1,
        warnings: [],
      });
      expect(await totals()).toEqual(totalsOf(session));
      expect(await sourceNames("bootstrap")).toContain("SOUL.md");
      expect(phases).toContain("reading");
      expect(readdirSync(join(store.dataDir, "incoming"))).toEqual([]);
    },
  );

  test("is refused past its limits, or with a path that climbs", async () => {
    const { store } = await intake();
    const begin = () => beginDrop(store.dataDir, { ...LIMITS, uploadBytes: 10, entries: 1 });
    await expect(send(await begin(), "a.jsonl", "", { bytes: 11 })).rejects.toThrow("at most");
    await expect(send(await begin(), "a.jsonl", "x".repeat(11))).rejects.toThrow("at most");
    await expect(send(await begin(), "../a.jsonl", "x")).rejects.toThrow("leads out");
    const drop = await begin();
    await send(drop, "a.jsonl", "x");
    await expect(send(drop, "b.jsonl", "x")).rejects.toThrow("more than 1 files");
  });

  test("leaves out credentials, media and dependencies", () => {
    const unwanted = [
      "credentials/a.json",
      "identity/a.json",
      ".env",
      "media/a.json",
      "workspace/node_modules/a/AGENTS.md",
      "workspace/a.png",
    ];
    const wanted = ["openclaw.json", "agents/media/sessions/a.jsonl", "workspace/skills/browser/SKILL.md"];
    expect([...unwanted, ...wanted].filter((path) => isWanted(`.openclaw/${path}`))).toEqual(wanted);
  });
});
