import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasShared, recordingDir, sharedDir, unpack, unpackRecording } from "@/tests/support/shared";
import { intake } from "./setup";

const truthOf = (name) => JSON.parse(readFileSync(join(recordingDir(name), "truth.json"), "utf8"));

describe.skipIf(!hasShared)("reference data", { timeout: 120_000 }, () => {
  test.each(["academiclaw", "clawarena", "pi-mono", "local-ai-pi"])("%s meets its totals.csv", async (name) => {
    const archive = join(sharedDir, "public-sessions", `${name}.tar.gz`);
    const folder = join(unpack(archive), name);
    const [header, ...rows] = readFileSync(join(folder, "totals.csv"), "utf8")
      .trim()
      .split(/\r?\n/)
      .map((row) => row.split(","));
    const sum = (column) => rows.reduce((total, row) => total + (Number(row[header.indexOf(column)]) || 0), 0);
    const tokens = Object.fromEntries(
      ["input", "output", "cacheRead", "cacheWrite"].map((column) => [column, sum(column)]),
    );
    for (const path of [archive, folder]) {
      const { bring, totals } = await intake();
      expect((await bring(path)).warnings).toEqual([]);
      expect((await totals()).tokens).toEqual(tokens);
    }
  });

  test.each(["2026.6.11/basic-cache-long", "2026.9.6/basic-cache-long"])(
    "%s, as a backup, costs what was billed",
    async (name) => {
      const { bring, report } = await intake();
      await bring(join(recordingDir(name), "home.tar.gz"));
      expect((await report()).usd).toBeCloseTo(truthOf(name).agentTotals.usdBilled, 4);
    },
  );

  test("a lone agent database gives its requests", async () => {
    const { bring, report } = await intake();
    await bring(join(unpackRecording("2026.9.6/basic"), "agents/main/agent/openclaw-agent.sqlite"));
    expect((await report()).usd).toBeCloseTo(truthOf("2026.9.6/basic").agentTotals.usdBilled, 4);
  });

  test.each(["2026.2.26/basic-openai", "2026.6.11/busy-day", "2026.9.6/basic"])(
    "the requests of %s give the whole bill, with or without the home",
    async (name) => {
      const { bring, report } = await intake();
      for (const file of ["wire.jsonl.gz", "home.tar.gz"]) {
        await bring(join(recordingDir(name), file));
        expect((await report()).usd).toBeCloseTo(truthOf(name).totals.usdBilled, 4);
      }
    },
  );
});
