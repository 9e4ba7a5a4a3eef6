// Whole scenarios, played once and kept as `<version>/<name>/{home,wire.jsonl,truth.json}`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withOpenClaw } from "./harness";
import { mergePatch } from "./scenarios/kit/config";

/**
 * Plays the scenario with `patch` merged into its config, after `prepare` has had the controls.
 * A recording that is already in the folder is reused, unless `prepare` makes it depend on Clawback's own code.
 */
export async function record(version, name, scenario, { patch, prepare } = {}) {
  const folder = join(process.env.CLAWBACK_LIVE_RECORDINGS, version, name);
  if (prepare || !existsSync(join(folder, "truth.json"))) {
    const config = mergePatch(scenario.config, patch ?? {});
    await withOpenClaw(version, { ...scenario, config }, async (live) => {
      await prepare?.(live);
      await live.play(...scenario.steps);
      const failure = live.gatewayLog().match(/.*agent failed before reply.*/);
      if (failure) throw new Error(`A run is missing from the recording: ${failure[0]}`);
      await live.save(folder);
    });
    if (patch) writeFileSync(join(folder, "patch.json"), JSON.stringify(patch));
  }
  const truth = JSON.parse(readFileSync(join(folder, "truth.json"), "utf8"));
  return { folder, home: join(folder, "home"), truth, usd: truth.agentTotals.usdBilled };
}
