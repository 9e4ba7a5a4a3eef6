import { describe, expect, test } from "vitest";
import { conversation } from "@/tests/support/conversation";
import { beats, chat, defaults, findingOf, OPUS, pasted, prose, repeat, valuesOf } from "./findings-of";

const POLL = "[OpenClaw heartbeat poll]";
const HAIKU = "anthropic/claude-haiku-4-5";

describe("heartbeats", () => {
  test("that carry the conversation are moved out of it", async () => {
    const finding = await findingOf("heartbeat-history", { sessions: [beats(10, pasted(20_000))] });
    expect(valuesOf(finding.fixes[0])).toEqual({ heartbeatIsolated: true });
    expect(finding.usd).toBeGreaterThan((10 * 15_000 * 3.75) / 1e6);
    expect(await findingOf("heartbeat-history", { sessions: [beats(10, pasted(1000))] })).toBeUndefined();
  });

  test("that have been moved since are not reported again", async () => {
    const home = { sessions: [beats(10, pasted(20_000))], config: defaults({ heartbeat: { isolatedSession: true } }) };
    expect(await findingOf("heartbeat-history", home)).toBeUndefined();
  });

  test("get advice on a release that can't move them", async () => {
    const finding = await findingOf("heartbeat-history", {
      version: "2026.2.26",
      sessions: [beats(10, pasted(20_000))],
    });
    expect(finding).toMatchObject({ fixes: [], basis: "spent" });
    expect(finding.advice.en).toContain("2026.3.22");
  });

  test("that do nothing are slowed down, and not those that report", async () => {
    const finding = await findingOf("heartbeat-idle", { sessions: [beats(12, conversation())] });
    expect(finding.fixes.map(valuesOf)).toContainEqual({ heartbeatMinutes: 120 });
    const reporting = repeat(3, beats(9, conversation()), (each) =>
      each.wait(30).user(POLL).reply("The pump stopped."),
    );
    expect(await findingOf("heartbeat-idle", { sessions: [reporting] })).toBeUndefined();
  });

  test("days after the last message, and not once the user is back", async () => {
    const left = () => beats(20, chat(2), 6 * 60);
    const finding = await findingOf("heartbeat-abandoned", { sessions: [left()] });
    expect(finding.title.en).toContain("5 days");
    expect(valuesOf(finding.fixes[0])).toEqual({ heartbeatMinutes: 0 });
    expect(await findingOf("heartbeat-abandoned", { sessions: [beats(4, chat(1, 1, left()))] })).toBeUndefined();
  });

  test("that repeat their calls get a digest, and not those whose calls differ", async () => {
    const home = (argsAt) => ({
      sessions: [
        repeat(24, conversation(), (each, at) =>
          each.wait(30).user(POLL).tool("web_fetch", argsAt(at), prose(2000)).reply("HEARTBEAT_OK"),
        ),
      ],
    });
    const finding = await findingOf(
      "heartbeat-routine",
      home(() => ({ url: "weather" })),
    );
    expect(finding.names).toEqual(["web_fetch"]);
    expect(valuesOf(finding.fixes[0]).heartbeatDigest.jobTokens).toBeGreaterThan(10_000);
    expect(
      await findingOf(
        "heartbeat-routine",
        home((at) => ({ url: `page-${at}` })),
      ),
    ).toBeUndefined();
  });

  test("of one agent are fixed for that agent alone", async () => {
    const home = { sessions: [beats(10, pasted(20_000))], agents: { helper: { sessions: [chat(2)] } } };
    const { id, fixes } = await findingOf("heartbeat-history", home);
    expect([id, fixes[0].scenario.changes[0].agent]).toEqual(["heartbeat-history:main", "main"]);
  });
});

describe("a dear model", () => {
  const config = defaults({ model: { primary: OPUS.model }, models: { [OPUS.model]: {}, [HAIKU]: {} } });
  const CHEAP = { model: HAIKU, price: { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 } };
  const runs = {
    "heartbeat-model": (model) => beats(10, conversation(model)),
    "subagent-model": (model) => chat(10, 30, conversation({ ...model, key: "agent:main:subagent:a" })),
  };

  test.each(Object.keys(runs))("%s moves to the cheaper one that the user has", async (kind) => {
    const { fixes } = await findingOf(kind, { config, sessions: [runs[kind](OPUS)] });
    expect(Object.values(valuesOf(fixes[0]))).toEqual([HAIKU]);
    expect(await findingOf(kind, { config, sessions: [runs[kind](CHEAP)] })).toBeUndefined();
  });

  test("on a cron job is changed for that job", async () => {
    const home = (model) => ({
      config,
      version: "2026.2.26",
      sessions: [chat(10, 30, conversation({ ...model, key: "agent:main:cron:j1" }))],
      files: { "../cron/jobs.json": JSON.stringify({ jobs: [{ id: "j1", payload: { kind: "agentTurn" } }] }) },
    });
    const { fixes } = await findingOf("cron-model", home(OPUS));
    expect(fixes[0].scenario.changes).toEqual([{ type: "cron-model", job: "j1", model: HAIKU }]);
    expect(await findingOf("cron-model", home(CHEAP))).toBeUndefined();
  });

  test("with no cheaper one gets advice, unless it is mid-priced", async () => {
    const home = { config: defaults({ model: { primary: OPUS.model } }), sessions: [beats(10, conversation(OPUS))] };
    expect(await findingOf("heartbeat-model", home)).toMatchObject({ fixes: [], basis: "spent" });
    expect(await findingOf("heartbeat-model", { sessions: [beats(10, conversation())] })).toBeUndefined();
  });
});
