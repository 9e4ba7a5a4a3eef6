import { join } from "node:path";
import { test } from "vitest";
import { VERSIONS } from "./harness";
import { expectPrediction, simulate } from "./prediction";
import { record } from "./recordings";
import { PAIRS } from "./scenarios/pairs";

const pairs = PAIRS.filter(
  ({ version, name }) => VERSIONS.includes(version) && (process.env.CLAWBACK_LIVE_ALL || name === "slow-chat"),
);

test.each(pairs)("predicts $change for $name on $version", async ({ version, name, scenario, change, patch }) => {
  const a = await record(version, name, scenario(version));
  const b = await record(version, `${name}-${change}`, scenario(version), { patch });
  expectPrediction(`${version} ${name}-${change}`, a, b, await simulate(a, "--patch", join(b.folder, "patch.json")));
});
