import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SOURCE_KINDS } from "@/lib/ledger/explanation";
import { promptTokens } from "@/lib/ledger/facts";
import { countTokens } from "@/lib/ledger/tokenizer";
import { explainSession } from "@/lib/openclaw/explain";
import { compareInDetail } from "@/lib/replay/detail";
import { conversation } from "@/tests/support/conversation";
import { importHome, importWritten } from "@/tests/support/history";
import { writeFiles } from "@/tests/support/home";

const LOG = "2026-09-14 09:00:01 WARN pump-3 stalled, retry in 40ms\n".repeat(400);
const sum = (rows, of) => rows.reduce((total, row) => total + of(row), 0);

async function explained(session, home = {}) {
  const { history } = await importWritten({ version: "2026.2.26", sessions: [session], ...home });
  const [{ record, pricer }] = history.sessions;
  return { record, pricer, history, ...explainSession(record, pricer) };
}

const sourceOf = ({ sources }, kind) => sources.find((source) => source.kind === kind);

test("a result costs its size in every request that carries it: once written, then read", async () => {
  const session = conversation()
    .user("Check")
    .tool("exec", {}, LOG)
    .reply("Stalled")
    .user("Why?")
    .reply("Pump")
    .user("Fix")
    .reply("Done");
  const explanation = await explained(session);
  const size = countTokens(LOG);
  const [leaf] = explanation.leaves().filter(({ kind }) => kind === "tool-result");
  expect(leaf).toMatchObject({ name: "exec", carried: 3, cut: false });
  expect(leaf.tokens).toBeCloseTo(3 * size, 3);
  expect(leaf.usd).toBeCloseTo((size * (3.75 + 2 * 0.3)) / 1e6, 9);
});

test("one request can be explained alone", async () => {
  const { record, pricer } = await explained(
    conversation().user("Check").tool("exec", {}, LOG).reply("Stalled").user("Why?").reply("Pump"),
  );
  const one = explainSession(record, pricer, (_, index) => index === 2);
  const { usage } = record.conversation.calls[2];
  expect(sum(one.sources, ({ tokens }) => tokens)).toBeCloseTo(promptTokens(usage) + usage.output, 6);
  expect(sourceOf(one, "tool-result").usd).toBeCloseTo((countTokens(LOG) * 0.3) / 1e6, 9);
});

test("a lone transcript's fixed prompt is one labelled block", async () => {
  const session = conversation({ fixedTokens: 9000 }).user("Hi").reply("Hello");
  const { report } = await importHome(writeFiles({ "agents/main/sessions/a.jsonl": session.jsonl() }));
  expect(report.sources[0]).toMatchObject({ kind: "system", name: "fixed prompt" });
  expect(Math.abs(report.sources[0].tokens - 9000)).toBeLessThan(3);
});

test("growth that nothing in the log explains is shown as unattributed", async () => {
  const session = conversation()
    .user("Hi")
    .reply("Hello")
    .user("More")
    .reply("Yes", { usage: { input: 45_000, output: 1 } });
  expect(sourceOf(await explained(session), "unattributed").tokens).toBeGreaterThan(39_000);
});

describe("cache misses", () => {
  const cold = { usage: { cacheWrite: 5010, output: 1 } };
  const start = () => conversation().user("Hi").reply("Hello");
  const causeOf = async (session) => (await explained(session)).requests.at(-1).miss;

  test("each has its cause, and a hit has none", async () => {
    expect(await causeOf(start().user("More").reply("Yes"))).toBe(null);
    expect(await causeOf(start().wait(10).user("More").reply("Yes"))).toBe("expired");
    expect(await causeOf(start().switchModel("anthropic/claude-opus-4-6").user("More").reply("Yes"))).toBe(
      "model-switch",
    );
    expect(await causeOf(start().compact("Greeted").user("More").reply("Yes", cold))).toBe("compaction");
    const plain = { usage: { input: 5010, output: 1 } };
    expect(await causeOf(conversation().user("Hi").reply("Hello", plain).user("More").reply("Yes", plain))).toBe(
      "caching-off",
    );
  });

  test("a miss seconds after a request is a changed prefix, and a longer cache promises nothing for it", async () => {
    const { requests, history } = await explained(start().user("More").reply("Yes", cold), { version: "2026.9.6" });
    expect(requests[1].miss).toBe("prefix-changed");
    const { after, saving } = compareInDetail(history, {
      changes: [{ type: "settings", values: { cacheRetention: "long" } }],
    });
    expect(after.tokens.cacheRead).toBe(0);
    expect(saving).toBeLessThan(0);
  });
});

describe("calls that are in no transcript", () => {
  const reasons = ({ estimated }) => estimated.map(({ reason }) => reason);

  test("a compaction is estimated from what it summarised", async () => {
    const { estimated } = await explained(
      conversation()
        .user("Check")
        .tool("exec", {}, LOG)
        .reply("Stalled")
        .compact("A pump stalled")
        .user("So?")
        .reply("Fix it"),
    );
    expect(estimated).toHaveLength(1);
    expect(promptTokens(estimated[0].usage)).toBeGreaterThan(countTokens(LOG));
  });

  test("erased heartbeats are estimated only where the session shows that they ran", async () => {
    const session = () => conversation().user("Hi").reply("Hello").wait(100).user("Back").reply("Good");
    const home = { config: { agents: { defaults: { heartbeat: { every: "30m" } } } } };
    const entries = { "agent:main:main": { origin: { label: "heartbeat" }, lastTo: "heartbeat" } };
    expect(reasons(await explained(session(), { ...home, entries }))).toEqual(Array(3).fill("erased-heartbeat"));
    expect(reasons(await explained(session(), home))).toEqual([]);
  });

  test("a reply with no usage is estimated and stays out of the sources", async () => {
    const explanation = await explained(conversation().user("Hi").reply("Hello there", { usage: {} }));
    expect(reasons(explanation)).toEqual(["unreported"]);
    expect(explanation.sources).toEqual([]);
  });
});

test("whatever the usage, the sources add up, none is negative, and an empty scenario changes nothing", async () => {
  const count = fc.oneof(fc.constant(0), fc.nat(3000), fc.nat(300_000));
  const usage = fc.option(fc.record({ input: count, output: fc.nat(3000), cacheRead: count, cacheWrite: count }), {
    nil: undefined,
    freq: 2,
  });
  const event = fc.oneof(
    usage.map((billed) => (session) => session.user("Next").reply("Sure", { usage: billed })),
    fc.nat(LOG.length).map(
      (chars) => (session) =>
        session
          .user("Look", [[800, 600]])
          .tool("read", { chars }, LOG.slice(0, chars).repeat(4))
          .reply("Seen"),
    ),
    fc.nat(90).map((minutes) => (session) => session.wait(minutes)),
    fc.constantFrom(
      (session) => session.heartbeat(),
      (session) => session.compact("So far"),
      (session) => session.switchModel("openai/gpt-5.2"),
    ),
  );
  const version = fc.constantFrom("2026.2.26", "2026.6.11", "2026.9.6");
  const property = fc.asyncProperty(
    fc.array(event, { minLength: 4, maxLength: 14 }),
    version,
    fc.boolean(),
    async (events, version, prunes) => {
      const session = events.reduce((built, add) => add(built), conversation().user("Hi").reply("Hello"));
      const config = { agents: { defaults: { contextPruning: { mode: prunes ? "cache-ttl" : "off" } } } };
      const { sources, tokensByKind, usdByKind, leaves, history } = await explained(session, {
        version,
        config,
        files: { "SOUL.md": LOG },
        tools: { read: 400, db__query: 900 },
      });
      const { tokens, usd } = session.totals;
      for (const rows of [sources, leaves()]) {
        expect(sum(rows, (row) => row.tokens)).toBeCloseTo(promptTokens(tokens) + tokens.output, 3);
        expect(sum(rows, (row) => row.usd)).toBeCloseTo(usd, 8);
        expect(rows.filter((row) => !(row.tokens >= 0 && row.usd > -1e-9))).toEqual([]);
      }
      for (const [at, kind] of SOURCE_KINDS.entries()) {
        const ofKind = (values) =>
          sum(
            values.filter((_, index) => index % SOURCE_KINDS.length === at),
            Number,
          );
        const expected = sources.filter((source) => source.kind === kind);
        expect(ofKind(tokensByKind)).toBeCloseTo(
          sum(expected, (row) => row.tokens),
          2,
        );
        expect(ofKind(usdByKind)).toBeCloseTo(
          sum(expected, (row) => row.usd),
          8,
        );
      }
      const { before } = compareInDetail(history, { changes: [] });
      expect(before.tokens).toEqual(tokens);
      expect(before.usd).toBeCloseTo(usd, 9);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40, endOnFailure: true });
});
