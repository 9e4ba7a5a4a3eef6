import { expect, onTestFinished, test } from "vitest";
import { boardApi } from "@/lib/server/api/board";
import { profilesApi } from "@/lib/server/api/profiles";
import { addHome, configOf } from "@/lib/store/homes";
import { openStore } from "@/lib/store/store";
import { sync } from "@/lib/store/sync";
import { conversation } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { skillFile, writeFiles } from "@/tests/support/home-files";
import { hasShared, scratchDir, unpackRecording } from "@/tests/support/shared";

async function contextFor(stateDir) {
  const store = await openStore(scratchDir());
  onTestFinished(() => store.close());
  const home = await addHome(store, stateDir);
  await sync(store, {});
  return { store, dataDir: store.dataDir, stateDir, home, demo: false };
}

const rowOf = (board, name) => board.rows.find((row) => row.name === name);
const turns = (count, options) =>
  Array.from({ length: count }).reduce((chat) => chat.user("Hi").reply("Hello"), conversation(options));

test("each row has its size, its dollars apart, its uses, and why it is not in the prompt", async () => {
  const session = conversation()
    .user("Weather?")
    .tool("read", { path: "skills/weather/SKILL.md" }, "Ask the sky. ".repeat(100))
    .tool("notes__find", {}, "Nothing.")
    .tool("exec", { command: "mcporter call linear.list_issues" }, "One issue.")
    .reply("Sunny.");
  const dir = writeHome({
    sessions: [session],
    skills: { weather: "Forecasts.", wordy: "Does many things. ".repeat(40) },
    tools: { read: 300, notes__find: 400, notes__add: 800 },
    config: { mcpServers: { stray: { command: "stray" } } },
  });
  const needy = skillFile("needy", "Needs a program.", 'metadata: {"openclaw":{"requires":{"config":["absent.key"]}}}');
  writeFiles({ "workspace/skills/needy/SKILL.md": needy }, dir);
  const board = await boardApi.board({}, await contextFor(dir));

  expect(rowOf(board, "weather")).toMatchObject({ use: { count: 1 }, overlong: null, switch: { enabled: true } });
  expect(rowOf(board, "weather").resultsUsd).toBeGreaterThan(rowOf(board, "weather").promptUsd);
  expect(rowOf(board, "wordy")).toMatchObject({ use: { count: 0, last: 0 }, resultsUsd: 0 });
  expect(rowOf(board, "wordy").overlong.usd).toBeGreaterThan(0);
  expect(rowOf(board, "needy")).toMatchObject({ absence: "requirements", switch: null });
  expect(rowOf(board, "find").promptUsd + rowOf(board, "add").promptUsd).toBeCloseTo(
    rowOf(board, "notes").promptUsd,
    10,
  );
  expect(rowOf(board, "notes").use.count).toBe(1);
  expect(rowOf(board, "linear")).toMatchObject({ absence: "mcporter", use: { count: 1 } });
  expect(rowOf(board, "linear").resultsUsd).toBeGreaterThan(0);
  expect(rowOf(board, "stray").absence).toBe("misplaced");
});

test.skipIf(!hasShared)("a call through Tool Search counts for the real tool", async () => {
  const board = await boardApi.board({}, await contextFor(unpackRecording("2026.9.6/busy-day")));
  expect(rowOf(board, "memory").absence).toBe("deferred");
  expect(rowOf(board, "create_entities")).toMatchObject({ detail: "memory", use: { count: 1 } });
});

test("after a switch it is too early to tell, and then the bill stands beside the prediction", async () => {
  const skills = { chess: "Plays chess. ".repeat(100) };
  const dir = writeHome({ sessions: [turns(12, { start: Date.now() - 3_600_000 })], skills });
  const context = await contextFor(dir);
  const request = { input: { profile: "lean" } };
  await profilesApi.apply({ ...request, id: (await profilesApi.review(request, context)).id }, context);

  const [early] = (await boardApi.outcome(context.home, context)).triggers;
  expect(early).toMatchObject({ trigger: "chat", measured: null, requestsSince: 0 });
  const saved = Math.round(early.before.promptTokens - early.predicted.promptTokens);
  expect(saved).toBeGreaterThan(300);

  const later = turns(12, { start: Date.now() + 1000, fixedTokens: 5000 - saved });
  writeFiles(
    {
      [`agents/main/sessions/${later.id}.jsonl`]: later.jsonl(),
      "workspace/skills/go/SKILL.md": skillFile("go", "Plays go."),
    },
    dir,
  );
  await sync(context.store, {});
  const [{ predicted, measured }] = (await boardApi.outcome(context.home, context)).triggers;
  expect(measured.promptTokens).toBeCloseTo(predicted.promptTokens, -1);
  expect(measured.usd / predicted.usd).toBeCloseTo(1, 1);
  expect((await boardApi.board({}, context)).profiles[1].newSkills).toEqual(["go"]);
});

test("a server that had to be removed stays on the board, switched off", async () => {
  const context = await contextFor(writeHome({ sessions: [turns(1, {})], tools: { notes__find: 400 } }));
  await profilesApi.confirmVersion({ version: "OpenClaw 2026.4.15 (abc)" }, context);
  const request = { input: { profile: "lean" } };
  await profilesApi.apply({ ...request, id: (await profilesApi.review(request, context)).id }, context);
  expect((await configOf(context.store, context.home)).mcp.servers).toEqual({});
  expect(rowOf(await boardApi.board({}, context), "notes").switch).toMatchObject({ enabled: false });
});
