// The same hour of work with the plugin off and on, against the simulator's prediction.
import { join } from "node:path";
import { test } from "vitest";
import { applyEdits } from "@/lib/openclaw/config/edits";
import { loadingEdits, pluginFiles } from "@/lib/plugin/install";
import { VERSIONS } from "../harness";
import { expectPrediction, simulate } from "../prediction";
import { record } from "../recordings";
import { exec, read } from "../scenarios/kit/calls";
import { timetable, turn } from "../scenarios/kit/steps";
import { textKit } from "../scenarios/kit/text";
import { smallWorkspace } from "../scenarios/kit/workspace";

function skillsHour() {
  const text = textKit(31);
  const { sentences } = text;
  const skill = (name) => read(`skills/${name}/SKILL.md`);
  const sync = exec("sh sync.sh");
  return {
    files: {
      ...smallWorkspace(text),
      ...text.skills(95),
      "irrigation.log": text.log(24_000),
      "orders.csv": text.csv(9000),
      "sync.sh": `cat >&2 <<'END'\n${text.log(900)}sync failed: ledger is locked\nEND\nexit 1\n`,
    },
    ...timetable("2026-12-17", {
      "09:10": turn("Good morning.", sentences(3)),
      "09:12": turn("Audit the valves.", sentences(8), skill("valve-audit"), read("irrigation.log")),
      "09:14": turn("Which valve is the worst?", sentences(4)),
      "09:30": turn("Give me the order report.", sentences(8), skill("order-report"), exec("cat orders.csv")),
      "09:33": turn("Sync the ledger, please.", "The ledger is locked.", sync, sync, sync),
      "10:05": turn("Set the frost reminder.", sentences(4), skill("frost-reminder")),
      "10:07": turn("Thanks, that is all.", "You are welcome."),
    }),
  };
}

const SETTINGS = {
  router: { router: { enabled: true } },
  guard: { guard: { resultCaps: { "*": 2000 }, maxFailedRepeats: 2 } },
};

const pairs = VERSIONS.flatMap((version) => Object.keys(SETTINGS).map((part) => ({ version, part })));

test.each(pairs)("predicts what the $part saves on $version", async ({ version, part }) => {
  const settings = { plugins: { entries: { clawback: { config: SETTINGS[part] } } } };
  const a = await record(version, "skills-hour", skillsHour());
  const b = await record(version, `skills-hour-${part}`, skillsHour(), {
    patch: applyEdits(settings, loadingEdits(settings)),
    prepare: (live) => live.write(Object.fromEntries(pluginFiles("").map(({ path, text }) => [path, text]))),
  });
  expectPrediction(`${version} ${part}`, a, b, await simulate(a, "--patch", join(b.folder, "patch.json")));
});
