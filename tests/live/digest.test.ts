import { expect, test } from "vitest";
import { DIGEST_FILE, DIGEST_JOB } from "@/lib/openclaw/daily-digest";
import { DIGEST_LINE } from "@/lib/profiles/digest";
import { VERSIONS, withOpenClaw } from "./harness";
import { STATE_DIR } from "./sandbox/layout.mjs";
import { call } from "./scenarios/kit/calls";
import { agentDefaults } from "./scenarios/kit/config";
import { quietHeartbeat } from "./scenarios/kit/heartbeats";
import { textKit } from "./scenarios/kit/text";
import { smallWorkspace } from "./scenarios/kit/workspace";

const NEWS = "Stock of tomato seedlings: 412 trays.";
const writeDigest = call("write", { path: DIGEST_FILE, content: `# Daily digest\n\n${NEWS}\n` });
const values = { heartbeatDigest: { jobTokens: 20_000, digestTokens: 500 } };

test.each(VERSIONS)("the daily digest reaches heartbeats and chat on %s", (version) => {
  const scenario = {
    // The job runs at 06:00, and the next heartbeat at 08:00.
    start: "2026-12-14T05:35:00Z",
    config: agentDefaults({ heartbeat: { every: "4h", target: "none", isolatedSession: true } }),
    files: smallWorkspace(textKit(5)),
    checklist: "# Checklist\n\n- Look up the stock.\n",
    background: [
      { kind: "cron", match: "Write the daily digest", replies: [{ calls: [writeDigest] }, { text: "Written." }] },
      quietHeartbeat(version),
    ],
  };
  return withOpenClaw(version, scenario, async (live) => {
    const jobNames = async () => (await live.rpc("cron.list")).jobs.map(({ name }) => name);
    await live.say("Good morning.");
    live.write({ "digest.json": JSON.stringify({ changes: [{ type: "settings", agent: "main", values }] }) });
    await live.clawback("profile", "save", "digest", "--scenario", `${STATE_DIR}/digest.json`);
    await live.clawback("profile", "apply", "digest", "--yes");
    expect(await jobNames()).toContain(DIGEST_JOB);
    await live.stopGateway();

    const requests = await live.play({ after: 150, say: "What is in stock?", replies: [{ text: "412 trays." }] });
    const [heartbeat, chat] = ["heartbeat", "chat"].map((kind) => requests.findLast((sent) => sent.kind === kind).body);
    expect(JSON.stringify(heartbeat.system)).toContain(NEWS);
    expect(JSON.stringify(heartbeat.messages)).toContain(DIGEST_LINE);
    expect(JSON.stringify(chat.system)).toContain(NEWS);

    await live.clawback("profile", "undo", "--yes");
    expect(await jobNames()).not.toContain(DIGEST_JOB);
  });
});
