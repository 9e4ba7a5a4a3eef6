import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { DIGEST_LINE } from "@/lib/profiles/digest";
import { saveProfile } from "@/lib/profiles/saved";
import { profileHome } from "@/tests/support/profile-home";

const changes = [
  { type: "settings", agent: "main", values: { heartbeatDigest: { jobTokens: 9000, digestTokens: 500 } } },
];
const EXTRA = { enabled: true, paths: ["today/AGENTS.md"] };

const homeWith = (version, internal?, files = {}) =>
  profileHome(
    {
      "openclaw.json": JSON.stringify({
        agents: { defaults: { workspace: "~/home/workspace" } },
        hooks: internal && { internal },
      }),
      "workspace/HEARTBEAT.md": "- Check the weather\r\n",
      ...files,
    },
    { version },
  );

async function hooksAfter(version, internal?, files = {}) {
  const home = homeWith(version, internal, files);
  await home.apply({ scenario: { changes } });
  return home.config().hooks.internal;
}

test("a digest is a job, a hook and a checklist line, and an undo takes the files back", async () => {
  const home = homeWith("2026.6.11");
  const before = home.read();
  const { toRun } = await home.apply({ scenario: { changes } });
  expect(toRun.map(({ line }) => line)).toEqual([
    expect.stringMatching(/^openclaw cron add .* --agent main --session isolated /),
  ]);
  expect(home.config().hooks.internal).toEqual({ entries: { "bootstrap-extra-files": EXTRA } });
  expect(home.read("workspace/HEARTBEAT.md")).toBe(`- Check the weather\r\n${DIGEST_LINE}\r\n`);
  expect((await home.review({ scenario: { changes } })).files).toEqual([]);

  await home.undo();
  expect([home.read(), home.read("workspace/HEARTBEAT.md")]).toEqual([before, "- Check the weather\r\n"]);
  expect(existsSync(home.path("workspace/today/AGENTS.md"))).toBe(false);
});

test("a profile carries it too", async () => {
  const home = homeWith("2026.6.11");
  saveProfile(await home.target(), "digest", changes as never);
  const { commands, files } = await home.review({ profile: "digest" });
  expect([commands.length, files.length]).toEqual([1, 3]);
});

test("turning hooks on starts no other hook", async () => {
  const off = { enabled: false };
  expect(await hooksAfter("2026.2.26", undefined, { "hooks/mine/HOOK.md": "" })).toEqual({
    enabled: true,
    entries: {
      "boot-md": off,
      "command-logger": off,
      "session-memory": off,
      mine: off,
      "bootstrap-extra-files": EXTRA,
    },
  });
});

test("naming the first hook stops no other hook", async () => {
  expect((await hooksAfter("2026.9.6", { enabled: true })).entries["session-memory"]).toEqual({ enabled: true });
});

test("files that the hook already loads stay", async () => {
  const { entries } = await hooksAfter("2026.6.11", {
    entries: { "bootstrap-extra-files": { patterns: ["a/SOUL.md"] } },
  });
  expect(entries["bootstrap-extra-files"]).toEqual({ enabled: true, patterns: ["a/SOUL.md", "today/AGENTS.md"] });
});

test("a file of the user's own is never handed to the job", async () => {
  const home = homeWith("2026.6.11", undefined, { "workspace/today/AGENTS.md": "My own rules" });
  const { files, commands, notes } = await home.review({ scenario: { changes } });
  expect([files, commands]).toEqual([[], []]);
  expect(notes[0].en).toContain("text of your own");
});
