import { describe, expect, test } from "vitest";
import { compare } from "@/lib/replay/compare";
import { billedDollars, callsOnDisk, importRecording, publicHomes } from "@/tests/accuracy/homes";
import { misplacedShare, predictPair, recordedPairs } from "@/tests/accuracy/measures";
import { importHome } from "@/tests/support/history";
import { recordedJson } from "@/tests/support/recorded-setup";
import { hasShared, recordingNames } from "@/tests/support/shared";

function expectEmptyScenarioToEqualReport({ history, report }) {
  const { before, after } = compare(history, { changes: [] });
  expect(after).toEqual(before);
  expect(before).toMatchObject({ requests: report.requests, tokens: report.tokens });
  expect(before.usd).toBeCloseTo(report.usd, 9);
  expect(before.estimated.usd).toBeCloseTo(report.estimated.usd, 6);
}

describe.skipIf(!hasShared)("against real OpenClaw and real providers", () => {
  test.each(recordingNames())("%s: the kinds, the whole bill and an empty scenario", async (name) => {
    const imported = await importRecording(name);
    const { sources, usd, estimated } = imported.report;
    const truth = recordedJson(name, "truth.json");
    expect(misplacedShare(sources, callsOnDisk(truth)).share).toBeLessThanOrEqual(0.02);
    expect(Math.abs((usd + estimated.usd) / billedDollars(truth.requests) - 1)).toBeLessThanOrEqual(0.15);
    expectEmptyScenarioToEqualReport(imported);
  });

  test.each(recordedPairs())("$name: the predicted change", async (pair) => {
    const { predicted, real, allowed } = await predictPair(pair);
    expect(Math.abs(predicted - real)).toBeLessThanOrEqual(allowed);
  });

  test("an empty scenario equals the report on the public sessions", async () => {
    for (const { dir } of publicHomes()) expectEmptyScenarioToEqualReport(await importHome(dir));
  });
});
