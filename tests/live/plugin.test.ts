// The plugin on real OpenClaw, installed the way a user does it, judged by what reaches the provider.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { has } from "@/lib/openclaw/versions";
import { VERSIONS, withOpenClaw } from "./harness";
import { tokens } from "./provider/blocks.mjs";
import { STATE_DIR } from "./sandbox/layout.mjs";
import { call, exec, read } from "./scenarios/kit/calls";
import { mcpServers } from "./scenarios/kit/config";
import { textKit } from "./scenarios/kit/text";
import { smallWorkspace } from "./scenarios/kit/workspace";

const blocksOf = ({ content }) => (typeof content === "string" ? [{ text: content }] : content);
const systemOf = ({ body }) => body.system.map(({ text }) => text).join("");
const messageText = ({ body }) =>
  body.messages
    .flatMap(blocksOf)
    .map(({ text }) => text ?? "")
    .join("\n");
const offersIn = (request) => messageText(request).match(/<likely_skills>.*?<\/likely_skills>/gs) ?? [];

/** Counted from the opening tag, which leaves out the stock preamble but none of the plugin's offers. */
function skillTokens(request) {
  const [catalogue] = systemOf(request).match(
    /(^Each message lists.*\n)?^<available_skills>$[\s\S]*?<\/available_skills>/m,
  );
  return tokens(catalogue + offersIn(request).join(""));
}

function lastResult({ body }) {
  const result = body.messages.flatMap(blocksOf).findLast(({ type }) => type === "tool_result");
  return blocksOf(result)[0].text;
}

async function apply(live, name, values) {
  await live.stopGateway();
  live.write({ [`${name}.json`]: JSON.stringify({ changes: [{ type: "settings", values }] }) });
  await live.clawback("profile", "save", name, "--scenario", `${STATE_DIR}/${name}.json`);
  await live.clawback("profile", "apply", name, "--yes");
}

test.each(VERSIONS)("the plugin routes skills, caps results and stops retries on %s", (version) => {
  const text = textKit(1);
  const log = text.log(24_000);
  const files = {
    ...smallWorkspace(text),
    ...text.skills(95),
    "night.log": log,
    "skills/weather/SKILL.md": "---\nname: weather\ndescription: Get current weather and forecasts.\n---\n",
  };

  return withOpenClaw(version, { files, config: mcpServers("filesystem") }, async (live) => {
    const [stock] = await live.say("Good morning.");
    const cut = (request) => 1 - skillTokens(request) / skillTokens(stock);

    await apply(live, "routed", {
      skillRouter: { topK: 5, namesIndex: true },
      toolResultCaps: { "*": 500 },
      maxFailedRepeats: 2,
    });
    const audit = await live.say("Audit the valves.", [
      { calls: [read("skills/valve-audit/SKILL.md")] },
      { calls: [read("night.log")] },
      { text: "Two valves drip." },
    ]);
    const [followUp] = await live.say("Yes, do it.");
    const [weather] = await live.say("深圳明天天气怎么样");
    const routed = [...audit, followUp, weather];

    expect(offersIn(audit[0])[0]).toMatch(/^<likely_skills>\n- valve-audit \(.*valve-audit\/SKILL.md\)/);
    expect(offersIn(followUp).at(-1)).toContain("- valve-audit");
    expect(offersIn(weather).at(-1)).toMatch(/^<likely_skills>\n- weather /);
    expect(new Set(routed.map(systemOf)).size).toBe(1);
    const withIndex = Math.min(...routed.map(cut));
    expect(withIndex).toBeGreaterThanOrEqual(0.85);
    expect(readFileSync(join(live.home, "clawback/learned-uses.jsonl"), "utf8")).toContain('"Audit the valves."');
    if (has(version, "runtimeContextMessage")) {
      const { cacheRead, cacheWrite5m } = audit.at(-1).buckets;
      expect(followUp.buckets.cacheRead).toBe(cacheRead + cacheWrite5m);
    }

    const capped = lastResult(audit[2]);
    expect(tokens(capped)).toBeLessThan(550);
    expect(capped.slice(0, 100)).toBe(log.slice(0, 100));
    expect(capped.trimEnd().slice(-100)).toBe(log.trimEnd().slice(-100));
    const [whole] = capped.match(/\.clawback\/\S+\.txt/);
    const [, reread] = await live.say("Show all of the log.", [{ calls: [read(whole)] }, { text: "Here." }]);
    expect(lastResult(reread).trimEnd()).toBe(log.trimEnd());

    for (const failing of [exec("cat missing.txt"), call("filesystem__read_text_file", { path: "/missing" })]) {
      const tries = await live.say(`Try ${failing.name}.`, [
        ...Array(3).fill({ calls: [failing] }),
        { text: "No luck." },
      ]);
      const blocked = tries.slice(1).map((request) => lastResult(request).includes("has failed 2 times"));
      expect(blocked.indexOf(true), failing.name).toBe(blocked.length - 1);
    }

    await apply(live, "bare", { skillRouter: { topK: 5, namesIndex: false } });
    live.write({ "workspace/skills/kite-repair/SKILL.md": "---\nname: kite-repair\ndescription: Mend a kite.\n---\n" });
    const [bare] = await live.say("Report on the valves.");
    const [list] = systemOf(bare).match(/\.clawback\/\S+\.txt/);
    expect(offersIn(bare)[0]).toMatch(/^<likely_skills>\n- valve-report /);
    expect(readFileSync(join(live.home, "workspace", list), "utf8")).toContain("kite-repair/SKILL.md): Mend a kite.");
    expect(cut(bare)).toBeGreaterThanOrEqual(0.92);
    expect(live.gatewayLog()).not.toContain("clawback: could not");

    const percent = (share) => `${(100 * share).toFixed(1)}%`;
    console.log(
      `${version}: ${skillTokens(stock)} skill tokens fall by ${percent(withIndex)}, or ${percent(cut(bare))} with no index`,
    );
  });
});
