import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "@/lib/cli/commands/profile";
import { conversation } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { hasShared, recordingDir, recordingNames, scratchDir, unpackRecording } from "@/tests/support/shared";

function commandOn(stateDir) {
  const dataDir = scratchDir();
  const profile = async (words, options = {}) => {
    const context = {
      args: words.split(" "),
      options: { "state-dir": stateDir, ...options },
      dataDir,
      locale: "en",
      progress() {},
    };
    return (await command.run(context)).json;
  };
  return { profile, config: () => readFileSync(join(stateDir, "openclaw.json"), "utf8") };
}

test("lean keeps what was used, and nothing is written without --yes", async () => {
  const session = conversation()
    .user("Weather?")
    .tool("read", { path: "skills/weather/SKILL.md" }, "Ask the sky.")
    .tool("notes__find", {}, "Nothing.")
    .reply("Sunny.");
  const skills = { weather: "Forecasts.", chess: "Plays chess." };
  const { profile, config } = commandOn(
    writeHome({ sessions: [session], skills, tools: { notes__find: 200, mail__send: 200 } }),
  );
  const own = config();
  expect((await profile("list")).profiles[1].changes).toEqual([
    { type: "skill", name: "chess", enabled: false },
    { type: "mcp-server", name: "mail", enabled: false },
  ]);
  expect(await profile("diff lean")).toMatchObject({ changed: true, files: [{ path: "openclaw.json" }] });
  await expect(profile("apply lean")).rejects.toThrow("--yes");
  await expect(profile("apply thin", { yes: true })).rejects.toThrow('no profile "thin"');
  await expect(profile("save x", { patch: "absent.json" })).rejects.toThrow("no file absent.json");
  await expect(profile("apply")).rejects.toThrow("apply NAME");
  expect(config()).toBe(own);

  await profile("apply lean", { yes: true });
  expect(await profile("list")).toMatchObject({ active: "lean", drift: [], outdated: false });
  await profile("undo", { yes: true });
  expect(config()).toBe(own);
});

test.skipIf(!hasShared).each(recordingNames())("save, apply and back to full on %s", async (name) => {
  const { profile, config } = commandOn(unpackRecording(name));
  const own = config();
  const patch = join(recordingDir(`${name.split("/")[0]}/basic-lean`), "patch.json");
  await profile("save lean", { patch });
  await profile("apply lean", { yes: true });

  const wanted = JSON.parse(readFileSync(patch, "utf8"));
  const written = JSON.parse(config());
  expect(written.skills.entries).toMatchObject(wanted.skills.entries);
  const removed = Object.keys(wanted.mcp?.servers ?? {}).flatMap((server) => written.mcp?.servers[server] ?? []);
  expect(removed.filter(({ enabled }) => enabled !== false)).toEqual([]);
  await profile("apply full", { yes: true });
  expect(config()).toBe(own);
});
