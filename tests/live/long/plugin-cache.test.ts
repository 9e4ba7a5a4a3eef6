import { expect, test } from "vitest";
import { applyEdits } from "@/lib/openclaw/config/edits";
import { loadingEdits, pluginFiles } from "@/lib/plugin/install";
import { NEWEST, withOpenClaw } from "../harness";
import { read } from "../scenarios/kit/calls";
import { baseConfig, mergePatch } from "../scenarios/kit/config";
import { textKit } from "../scenarios/kit/text";
import { smallWorkspace } from "../scenarios/kit/workspace";

/** OpenClaw keeps this model's runtime-context messages in the history, inside the cached prefix. */
const APPEND_ONLY = "claude-opus-5-5";

const offers = (request, skill) => JSON.stringify(request.body.messages).includes(`- ${skill} (`);

test("the router keeps the cache of a model with append-only history", () => {
  const text = textKit(32);
  const settings = { plugins: { entries: { clawback: { config: { router: { enabled: true } } } } } };
  const { models } = baseConfig(NEWEST).models.providers.anthropic;
  const scenario = {
    files: { ...smallWorkspace(text), ...text.skills(95) },
    config: mergePatch(applyEdits(settings, loadingEdits(settings)), {
      agents: { defaults: { model: { primary: `anthropic/${APPEND_ONLY}` } } },
      models: {
        providers: { anthropic: { models: [...models, { ...models[0], id: APPEND_ONLY, name: APPEND_ONLY }] } },
      },
    }),
  };

  return withOpenClaw(NEWEST, scenario, async (live) => {
    live.write(Object.fromEntries(pluginFiles("").map(({ path, text }) => [path, text])));
    const audit = await live.say("Audit the valves.", [
      { calls: [read("skills/valve-audit/SKILL.md")] },
      { text: "Done." },
    ]);
    const [report] = await live.say("Give me the order report.");
    expect([offers(audit[0], "valve-audit"), offers(report, "order-report")]).toEqual([true, true]);
    const { cacheRead, cacheWrite5m } = audit.at(-1).buckets;
    expect(report.buckets.cacheRead).toBe(cacheRead + cacheWrite5m);
  });
});
