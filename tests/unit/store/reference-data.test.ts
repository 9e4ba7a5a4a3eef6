// Totals on real OpenClaw homes and on published transcripts.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadHistory } from "@/lib/store/history";
import { addHome } from "@/lib/store/homes";
import { queryReport } from "@/lib/store/report";
import { sync } from "@/lib/store/sync";
import { hasShared, recordingDir, recordingNames, sharedDir, unpack, unpackRecording } from "@/tests/support/shared";
import { expectSourcesToAddUp, expectTotals, reportOf, scratchStore, sumTotals } from "@/tests/support/store";

const NOT_ON_DISK = { "2026.2.26": "heartbeat", "2026.9.6": "memoryFlush" };
const TRIGGERS = { announce: "system", memoryFlush: "system" };

describe.skipIf(!hasShared)("reference data", () => {
  test.each(recordingNames())("%s has the true totals, triggers and version", async (name) => {
    const truth = JSON.parse(readFileSync(join(recordingDir(name), "truth.json"), "utf8"));
    const onDisk = truth.requests.filter(
      ({ kind }) => !["utility", "compaction", NOT_ON_DISK[truth.openclaw]].includes(kind),
    );
    const totals = onDisk.map(({ usage: { cacheWrite5m, cacheWrite1h, ...usage }, usdBilled }) => ({
      requests: 1,
      tokens: { ...usage, cacheWrite: cacheWrite5m + cacheWrite1h },
      usd: usdBilled,
    }));
    const store = await scratchStore();
    const report = await reportOf(unpackRecording(name), store);
    const expected = sumTotals(...totals);
    expectTotals(report, { ...expected, usd: report.usd });
    expect(report.usd).toBeCloseTo(expected.usd, 4);
    expect(report.warnings).toEqual([]);

    const records = (await loadHistory(store)).sessions.map(({ record }) => record);
    const calls = records.flatMap((record) => record.conversation.calls).filter((call) => call.status === "counted");
    const triggers = onDisk.map(({ kind }) => TRIGGERS[kind] ?? kind);
    expect(calls.map((call) => call.trigger).sort()).toEqual(triggers.sort());
    expect(new Set(records.map((record) => record.version.version))).toEqual(new Set([truth.openclaw]));
  });

  test.each(["academiclaw", "clawarena", "local-ai-pi", "pi-mono"])("%s equals its totals.csv", async (name) => {
    const unpacked = unpack(join(sharedDir, "public-sessions", `${name}.tar.gz`));
    const root = existsSync(join(unpacked, name)) ? join(unpacked, name) : unpacked;
    const rows = readFileSync(join(root, "totals.csv"), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    const store = await scratchStore();
    for (const [file] of rows)
      await addHome(store, join(root, file.includes("/") ? file.split("/agents/")[0] : dirname(file)));
    await sync(store);
    const report = await queryReport(store);
    const [messages, input, output, cacheRead, cacheWrite] = [-6, -5, -4, -3, -2].map((column) =>
      rows.reduce((sum, row) => sum + Number(row.at(column)), 0),
    );
    expect(report.tokens).toEqual({ input, output, cacheRead, cacheWrite });
    expectSourcesToAddUp(report);

    const withoutUsage = rows
      .flatMap(([file]) => readFileSync(join(root, file), "utf8").trim().split("\n"))
      .map((line) => JSON.parse(line).message)
      .filter(
        (message) =>
          message?.role === "assistant" && !message.usage?.input && !message.usage?.output && !message.usage?.cacheRead,
      );
    expect(report).toMatchObject({ requests: messages - withoutUsage.length, sessions: rows.length, warnings: [] });
  });
});
