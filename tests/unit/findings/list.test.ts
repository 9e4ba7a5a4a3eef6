import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { KNOWN_VERSIONS } from "@/lib/openclaw/versions";
import { setDismissed } from "@/lib/profiles/savings";
import { conversation } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import { beats, chat, findingsOf, inStore, pasted, prose } from "./findings-of";

const wasteful = () => writeHome({ sessions: [beats(12, pasted(20_000))], files: { "SOUL.md": prose(6000) } });

test.each(Object.values(KNOWN_VERSIONS))("a small, healthy home on %s gets none", async (version) => {
  const morning = conversation()
    .user("Weather?")
    .tool("read", { path: "skills/weather/SKILL.md" }, prose(300))
    .reply("Dry.");
  const home = {
    version,
    sessions: [beats(2, chat(6, 2, morning)), chat(8, 1)],
    files: { "AGENTS.md": prose(400), "SOUL.md": prose(300, "valve") },
    skills: { weather: "Forecasts.", notes: "Keeps notes." },
    tools: { read: 400, exec: 900 },
  };
  expect(await findingsOf(home)).toEqual([]);
});

test("a dismissed finding stays so in another period, and can be restored", () =>
  inStore(wasteful(), async ({ store, home, list }) => {
    const dismissedIn = async (filter) => (await list(filter)).filter(({ dismissed }) => dismissed).map(({ id }) => id);
    const [{ id, evidence }] = await list();
    await setDismissed(store, home, id, true);
    expect(await dismissedIn({ since: Math.min(...evidence.map(({ time }) => time)) })).toEqual([id]);
    await setDismissed(store, home, id, false);
    expect(await dismissedIn({})).toEqual([]);
  }));

test("no text holds a dollar figure, so that a page can use another currency", () =>
  inStore(wasteful(), async ({ list }) => {
    const findings = await list();
    expect(findings.length).toBeGreaterThan(2);
    expect(JSON.stringify(findings)).not.toMatch(/\$\d/);
  }));

test("the command lists kind, title and dollars, dearest first", () => {
  const args = ["findings", "--json", "--state-dir", wasteful(), "--data-dir", scratchDir()];
  const output = execFileSync(process.execPath, ["--import", "tsx", "lib/cli/main.ts", ...args], { stdio: "pipe" });
  const { findings } = JSON.parse(output.toString());
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: "heartbeat-history", title: expect.any(String), usd: expect.any(Number) }),
  );
  const dollars = findings.map(({ usd }) => usd);
  expect(dollars).toEqual(dollars.toSorted((a, b) => b - a));
});
