import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { VERSIONS, withOpenClaw } from "./harness";
import { STATE_DIR } from "./sandbox/layout.mjs";
import { call, read } from "./scenarios/kit/calls";
import { mcpServers } from "./scenarios/kit/config";
import { textKit } from "./scenarios/kit/text";
import { smallWorkspace } from "./scenarios/kit/workspace";

const text = textKit(1);
const SCENARIO = {
  // Without Tool Search, the servers' tools are on the wire in every release.
  config: { ...mcpServers("filesystem", "memory"), tools: { toolSearch: false } },
  files: { ...smallWorkspace(text), ...text.skills(95) },
};
const RELOADED = /config (hot reload|change) applied/g;

function offered({ body }) {
  const system = body.system.map((block) => block.text).join("\n");
  const skills = [...system.matchAll(/<skill>\s*<name>([^<]+)<\/name>/g)].map(([, name]) => name);
  const servers = body.tools.flatMap(({ name }) => (name.includes("__") ? name.split("__")[0] : []));
  return { skills: skills.sort(), servers: [...new Set(servers)].sort() };
}

test.each(VERSIONS)("lean and full switch a running gateway on %s", (version) =>
  withOpenClaw(version, SCENARIO, async (live) => {
    const config = () => readFileSync(join(live.home, "openclaw.json"), "utf8");
    const reloads = () => live.gatewayLog().match(RELOADED)?.length ?? 0;
    async function switchTo(profile) {
      const before = reloads();
      const result = await live.clawback("profile", "apply", profile, "--yes");
      expect(result).toMatchObject({ changed: true, validated: true, effect: "next-turn" });
      await expect.poll(reloads, { timeout: 120_000 }).toBeGreaterThan(before);
      expect(await live.validate()).toMatchObject({ valid: true });
    }

    const calls = [read("skills/valve-audit/SKILL.md"), call("memory__read_graph", {})];
    const [first] = await live.say("Audit the valves.", [{ calls }, { text: "Done." }]);
    const own = config();
    expect(offered(first).servers).toEqual(["filesystem", "memory"]);
    expect(offered(first).skills.length).toBeGreaterThan(50);

    await switchTo("lean");
    const [lean] = await live.say("Hello again.");
    expect(offered(lean)).toEqual({ skills: ["valve-audit"], servers: ["memory"] });

    // With a backup of its own to go back to, OpenClaw would revert the much shorter config at its next start.
    live.write({ "openclaw.json.bak": config() });
    await switchTo("full");
    const [full] = await live.say("And once more.");
    expect(offered(full)).toEqual(offered(first));
    await live.stopGateway();
    const [restarted] = await live.say("Still there?");
    expect(offered(restarted)).toEqual(offered(first));
    expect(config().trimEnd()).toBe(own.trimEnd());

    const job = await live.rpc("cron.add", {
      name: "report",
      schedule: { kind: "every", everyMs: 86_400_000 },
      sessionTarget: "isolated",
      wakeMode: "now",
      payload: { kind: "agentTurn", message: "Write the report." },
      delivery: { mode: "none" },
    });
    const model = async () => (await live.rpc("cron.list")).jobs.find(({ id }) => id === job.id).payload.model;
    const changes = [{ type: "cron-model", job: job.id, model: "anthropic/claude-haiku-4-5" }];
    live.write({ "cheap.json": JSON.stringify({ changes }) });
    await live.clawback("profile", "save", "cheap", "--scenario", `${STATE_DIR}/cheap.json`);
    expect(await live.clawback("profile", "apply", "cheap", "--yes")).toMatchObject({ toRun: [] });
    expect(await model()).toBe("anthropic/claude-haiku-4-5");
    await live.clawback("profile", "undo", "--yes");
    expect(await model()).toBeUndefined();
  }),
);
