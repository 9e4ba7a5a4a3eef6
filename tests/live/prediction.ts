// Holds Clawback's predictions against what real OpenClaw was billed.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";

const CLI = resolve(import.meta.dirname, "../../lib/cli/main.ts");

/** Runs a Clawback command on a recording's home, with an empty store, and returns its JSON. */
export async function clawbackOn({ home }, ...args) {
  const dataDir = mkdtempSync(join(tmpdir(), "clawback-data-"));
  try {
    const command = ["--import", "tsx", CLI, ...args, "--state-dir", home, "--data-dir", dataDir, "--json"];
    return JSON.parse((await promisify(execFile)(process.execPath, command)).stdout);
  } finally {
    rmSync(dataDir, { recursive: true });
  }
}

export const simulate = (recording, ...args) => clawbackOn(recording, "simulate", ...args);

/** The bar: within 15% of the real change, or 1% of the bill if that is more. `a` and `b` have the real `usd`. */
export function expectPrediction(name, a, b, { before, after }) {
  const real = b.usd - a.usd;
  const predicted = after.usd - before.usd;
  const error = Math.abs(predicted - real);
  const percent = (part, whole) => `${Math.abs((100 * part) / whole).toFixed(1)}%`;
  console.log(
    `${name}: bill $${a.usd.toFixed(4)}, predicted change ${predicted.toFixed(4)}, real ${real.toFixed(4)}; ` +
      `off by ${percent(error, real)} of the change and ${percent(error, a.usd)} of the bill`,
  );
  expect(error).toBeLessThanOrEqual(Math.max(0.15 * Math.abs(real), 0.01 * a.usd));
}
