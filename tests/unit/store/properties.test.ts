// What must hold for any logs, whatever the order in which they arrive and however they are damaged.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { queryOverview } from "@/lib/store/overview";
import { querySession } from "@/lib/store/session-detail";
import { querySessions } from "@/lib/store/session-list";
import { conversation, START } from "@/tests/support/conversation";
import { writeFiles } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";
import {
  expectSourcesToAddUp,
  expectTotals,
  jsonl,
  reportOf,
  SESSIONS,
  scratchStore,
  sumTotals,
} from "@/tests/support/store";

const RUNS = { seed: 20_270_102, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) };

const STEPS = [
  (session) => session.user("你好 😊 hello").reply("Hi"),
  (session) =>
    session
      .user("Look", [[640, 480]])
      .tool("read", { path: "a.txt" }, "line\n".repeat(50))
      .reply("Seen"),
  (session) => session.heartbeat(),
  (session) => session.wait(40),
  (session) => session.compact("So far, greetings."),
  (session) => session.switchModel("anthropic/claude-sonnet-4-5"),
];
const steps = fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 8 });

function play(chosen, index = 0) {
  const session = conversation({ id: `s${index}`, start: START + index * 7 })
    .user("Start")
    .reply("Ready");
  for (const step of chosen) step(session);
  return session;
}

test("the order of files and a repeated import do not matter, forks included", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(steps, fc.nat(), fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 }),
      async (plans) => {
        const sessions = plans.map(([chosen], index) => play(chosen, index));
        const files = plans.flatMap(([, forkAt, rank, forkRank], index) => {
          const { entries } = sessions[index];
          const header = { ...entries[0], id: `fork${index}`, timestamp: new Date(START + 1e8).toISOString() };
          const fork = [header, ...entries.slice(1, 1 + (forkAt % entries.length))];
          return [
            { rank, file: { [`${SESSIONS}/s${index}.jsonl`]: jsonl(entries) } },
            { rank: forkRank, file: { [`${SESSIONS}/fork${index}.jsonl`]: jsonl(fork) } },
          ];
        });
        const [home, store] = [scratchDir(), await scratchStore()];
        for (const { file } of files.sort((a, b) => a.rank - b.rank)) await reportOf(writeFiles(file, home), store);
        for (const { file } of files) writeFiles(file, home);
        const stepwise = await reportOf(home, store);
        expectTotals(stepwise, sumTotals(...sessions.map((session) => session.totals)));
        expect(stepwise.sessions).toBe(sessions.length);
        expect(stepwise.sources.length).toBe((await reportOf(home)).sources.length);
      },
    ),
    RUNS,
  ));

test("any split of a file into appends gives the same session as reading it whole", () =>
  fc.assert(
    fc.asyncProperty(steps, fc.array(fc.nat(), { maxLength: 5 }), fc.boolean(), async (chosen, cuts, withIds) => {
      const session = play(chosen);
      const entries = withIds ? session.entries : session.entries.map(({ id: _, parentId: __, ...entry }) => entry);
      const bytes = Buffer.from(jsonl(entries));
      const path = `${SESSIONS}/s.jsonl`;
      const [home, store, wholeStore] = [writeFiles({ [path]: "" }), await scratchStore(), await scratchStore()];
      let written = 0;
      for (const end of [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length]) {
        appendFileSync(join(home, path), bytes.subarray(written, end));
        written = end;
        await reportOf(home, store);
      }
      const report = await reportOf(home, store);
      expectTotals(report, session.totals);
      expect(report).toEqual(await reportOf(home, wholeStore));
      const [split, whole] = [await querySession(store, 1), await querySession(wholeStore, 1)];
      expect([split.record.conversation, split.previews]).toEqual([whole.record.conversation, whole.previews]);
    }),
    RUNS,
  ));

const placesIn = (value) =>
  Object.keys(value).flatMap((key) => [
    [value, key],
    ...(value[key] && typeof value[key] === "object" ? placesIn(value[key]) : []),
  ]);

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 1 }),
  fc.constantFrom(
    undefined,
    -1,
    0,
    1e9,
    1e308,
    -1e308,
    "",
    "e1",
    "e9",
    "__proto__",
    "constructor",
    "\ud83d",
    "a\0b",
    "reset",
    "compaction",
    "session",
    "assistant",
    { toString: 1 },
  ),
);

test("mutated transcripts never crash the import or make a figure negative", () =>
  fc.assert(
    fc.asyncProperty(
      steps,
      fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 5, maxLength: 40, size: "max" }),
      fc.nat(),
      async (chosen, mutations, cut) => {
        const { entries } = play(chosen);
        const report = {
          generatedAt: START,
          systemPrompt: { chars: 9000 },
          skills: { promptChars: 90, entries: [{ name: "a", blockChars: 90 }] },
        };
        const index = {
          "agent:main:main": {
            sessionId: "s0",
            updatedAt: START,
            label: "x",
            spawnedBy: "y",
            systemPromptReport: report,
          },
        };
        const places = placesIn({ entries, index }).slice(1);
        for (const [at, value] of mutations) {
          const [holder, key] = places[at % places.length];
          holder[key] = value;
        }
        const text = jsonl(entries);
        const damaged = text.slice(0, cut % text.length) + text.slice((cut % text.length) + (cut % 3));
        const home = writeFiles({
          [`${SESSIONS}/s.jsonl`]: damaged,
          [`${SESSIONS}/sessions.json`]: JSON.stringify(index),
        });
        const store = await scratchStore();
        expectSourcesToAddUp(await reportOf(home, store));
        const wrong = [];
        JSON.stringify([await queryOverview(store, {}, "UTC"), await querySessions(store)], (key, value) => {
          if (typeof value === "number" && key !== "since" && !(value >= 0 && Number.isFinite(value)))
            wrong.push([key, value]);
          return value;
        });
        expect(wrong).toEqual([]);
        store.close();
        for (const folder of [home, store.dataDir]) rmSync(folder, { recursive: true });
      },
    ),
    { ...RUNS, numRuns: RUNS.numRuns * 4 },
  ));
