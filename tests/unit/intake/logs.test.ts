import { describe, expect, test } from "vitest";
import { querySession } from "@/lib/store/session-detail";
import { querySessions } from "@/lib/store/session-list";
import { conversation, pngHeader, START } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { intake, totalsOf } from "./setup";

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const MODEL = "claude-sonnet-4-6";
const LISTING = "seedling.txt\n".repeat(300);

const SYSTEM = `You are a personal assistant running inside OpenClaw.
## Skills
Scan <available_skills> first.
<available_skills>
  <skill>\n    <name>weather</name>\n    <description>Forecasts.</description>\n  </skill>
</available_skills>
# Project Context
## /home/me/.openclaw/workspace/SOUL.md\n\n${"Be kind to plants. ".repeat(200)}
## Silent Replies
Say NO_REPLY.`;

const SCHEMA = { type: "object", properties: { command: { type: "string" } } };

/** The same two requests in each provider's words. */
const BODIES = {
  anthropic: [1, 3].map((count) => ({
    model: MODEL,
    system: [{ type: "text", text: SYSTEM }],
    tools: ["exec", "github__search"].map((name) => ({ name, description: "Does it.", input_schema: SCHEMA })),
    messages: [
      {
        role: "user",
        content: [
          { type: "text", text: "List" },
          { type: "image", source: { data: pngHeader(300, 250) } },
        ],
      },
      { role: "assistant", content: [{ type: "tool_use", id: "t1", name: "exec", input: { command: "ls" } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: LISTING, cache_control: {} }] },
    ].slice(0, count),
  })),
  chat: [2, 4].map((count) => ({
    model: "gpt-4.1",
    tools: ["exec", "github__search"].map((name) => ({ type: "function", function: { name, parameters: SCHEMA } })),
    messages: [
      { role: "system", content: SYSTEM },
      {
        role: "user",
        content: [{ type: "image_url", image_url: { url: `data:image/png;base64,${pngHeader(300, 250)}` } }],
      },
      { role: "assistant", content: null, tool_calls: [{ id: "t1", function: { name: "exec", arguments: "{}" } }] },
      { role: "tool", tool_call_id: "t1", content: LISTING },
    ].slice(0, count),
  })),
  responses: [1, 3].map((count) => ({
    model: "gpt-4.1",
    instructions: SYSTEM,
    tools: ["exec", "github__search"].map((name) => ({ type: "function", name, parameters: SCHEMA })),
    input: [
      { role: "user", content: [{ type: "input_image", image_url: `data:image/png;base64,${pngHeader(300, 250)}` }] },
      { type: "function_call", call_id: "t1", name: "exec", arguments: "{}" },
      { type: "function_call_output", call_id: "t1", output: LISTING },
    ].slice(0, count),
  })),
};
const USAGE = [
  { input_tokens: 1300, output_tokens: 9 },
  { input_tokens: 1210, cache_read_input_tokens: 1300, output_tokens: 20 },
];
const TOTALS = { requests: 2, tokens: { input: 2510, output: 29, cacheRead: 1300, cacheWrite: 0 } };
const withUsage = (bodies) => bodies.map((body, index) => ({ ...body, usage: USAGE[index] }));

describe("a plain request log", () => {
  test.each(Object.keys(BODIES))("of %s bodies is attributed from the requests", async (api) => {
    const { drop, totals, sourceNames } = await intake();
    expect(await drop({ "log.jsonl": lines(withUsage(BODIES[api])) })).toMatchObject({ sessions: 1, warnings: [] });
    expect(await totals()).toEqual(TOTALS);
    const expected = {
      bootstrap: "SOUL.md",
      skill: "weather",
      "tool-schema": "exec",
      "mcp-schema": "github",
      "tool-result": "exec",
    };
    for (const [kind, name] of Object.entries(expected)) expect(await sourceNames(kind)).toEqual([name]);
    expect(await sourceNames("image")).not.toEqual([]);
  });

  const envelopes = BODIES.anthropic.map((body, index) => ({
    timestamp: START / 1000 + index,
    request: { body: JSON.stringify(body) },
    response: { body: { usage: USAGE[index] } },
  }));

  test.each([
    ["an array", JSON.stringify(withUsage(BODIES.anthropic))],
    ["an indented array", JSON.stringify(withUsage(BODIES.anthropic), null, 2).replaceAll("\n", "\r\n")],
    ["a pasted array", `\`\`\`json\n// 2" of log\n${JSON.stringify(withUsage(BODIES.anthropic), null, 2)}\n\`\`\``],
    ["an object with a list", JSON.stringify({ requests: withUsage(BODIES.anthropic) }, null, 1)],
    ["a proxy's envelopes", lines(envelopes)],
  ])("as %s gives the same, and twice changes nothing", async (_, text) => {
    const { drop, totals } = await intake();
    await drop({ log: text });
    expect(await drop({ "log copy": text })).toMatchObject({ sessions: 0, requests: 0, warnings: [] });
    expect(await totals()).toEqual(TOTALS);
  });

  test("adds only what is new when it has grown, and loses nothing to an older copy", async () => {
    const { drop, totals } = await intake();
    for (const count of [1, 2, 1]) await drop({ log: lines(envelopes.slice(0, count)) });
    expect(await totals()).toEqual(TOTALS);
  });

  test("counts once what an overlapping log holds too", async () => {
    const { drop, totals } = await intake();
    await drop({ whole: lines(envelopes), tail: lines(envelopes.slice(1)) });
    expect(await totals()).toEqual(TOTALS);
  });

  test("without usage is estimated, apart from the totals", async () => {
    const { drop, report, store } = await intake();
    await drop({ "log.json": JSON.stringify(BODIES.anthropic) });
    const { requests, estimated } = await report();
    expect([requests, estimated.requests]).toEqual([0, 2]);
    const { rows } = await querySessions(store, {}, {});
    const { explanation, ...session } = await querySession(store, rows[0].id);
    expect(session.estimated).toBe(true);
    expect(explanation.sources.map(({ name }) => name)).toEqual(expect.arrayContaining(["SOUL.md", "github", "exec"]));
    expect(explanation.sources.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(estimated.usd, 3);
  });

  test("keeps interleaved conversations apart, and names a damaged line", async () => {
    const [first, second] = withUsage(BODIES.anthropic);
    const other = { model: MODEL, messages: [{ role: "user", content: "Hello" }], usage: { input_tokens: 8 } };
    const result = await (await intake()).drop({ log: `${lines([first, other])}{"model\n${lines([second])}` });
    expect(result).toMatchObject({ sessions: 2, requests: 3 });
    expect(result.warnings).toMatchObject([{ message: { en: expect.stringContaining("Line 3") } }]);
  });

  test("counts every one of many requests that look alike", async () => {
    const ask = (content, fields) => ({ model: MODEL, messages: [{ role: "user", content }], ...fields });
    const alike = (fields) => lines(["a", "b", "b"].map((content) => ask(content, fields)));
    const { drop, report } = await intake();
    await drop({ billed: alike({ usage: { input_tokens: 8 } }), bare: alike({}), timed: alike({ time: START }) });
    expect(await report()).toMatchObject({ requests: 3, estimated: { requests: 6 } });
  });

  test("keeps a result whole that OpenClaw would have cut", async () => {
    const text = JSON.stringify(withUsage(BODIES.anthropic)).replace("seedling", "seedling tray ".repeat(30_000));
    const { drop, report } = await intake();
    await drop({ log: text.replace('"input_tokens":1210', '"input_tokens":91210') });
    expect((await report()).sources.find(({ kind }) => kind === "tool-result").tokens).toBeGreaterThan(90_000);
  });
});

describe("OpenClaw's diagnostics", () => {
  const session = conversation().user("List").tool("exec", { command: "ls" }, LISTING).reply("Seedlings.");
  const messages = session.entries.slice(1).map((entry) => entry.message);
  const base = (index) => ({
    sessionId: session.id,
    provider: "anthropic",
    modelId: MODEL,
    ts: new Date(messages[index].timestamp),
  });
  const event = (index, type, data) => ({
    traceSchema: "openclaw-trajectory",
    source: "runtime",
    ...base(index),
    type,
    data,
  });
  const run = (messagesSnapshot) => [
    event(0, "session.started", {}),
    event(3, "model.completed", { usage: session.totals.tokens, messagesSnapshot }),
  ];
  const exported = session.entries.slice(1).map(({ id, parentId, message }, index) => ({
    ...event(index, `${message.role}.message`, { message }),
    source: "transcript",
    entryId: id,
    parentEntryId: parentId,
  }));
  const LOGS = {
    "s.trajectory.jsonl": lines(run(messages)),
    "events.jsonl": lines([...exported, ...run(messages)]),
    "session-branch.json": JSON.stringify(
      { header: session.entries[0], leafId: "e4", entries: session.entries.slice(1) },
      null,
      2,
    ),
    "cache-trace.jsonl": lines([
      { ...base(0), stage: "session:loaded", system: SYSTEM, messages: [] },
      { ...base(3), stage: "stream:context", messages: messages.slice(0, 3) },
      { ...base(3), stage: "session:after", messages },
    ]),
    "anthropic-payload.jsonl": lines([
      ...BODIES.anthropic.map((payload, index) => ({ ...base(index * 2 + 1), stage: "request", payload })),
      { ...base(3), stage: "usage", usage: messages[3].usage },
    ]),
  };

  test.each(Object.keys(LOGS).slice(0, 4))("%s alone gives the session's totals", async (name) => {
    const { drop, totals } = await intake();
    expect(await drop({ [name]: LOGS[name] })).toMatchObject({ sessions: 1, warnings: [] });
    expect(await totals()).toEqual(totalsOf(session));
  });

  test("a payload log counts the request whose usage it has, and estimates the other", async () => {
    const { drop, report } = await intake();
    await drop({ log: LOGS["anthropic-payload.jsonl"] });
    expect(await report()).toMatchObject({ requests: 1, estimated: { requests: 1 } });
  });

  test("a trajectory whose snapshot was cut still has the run's tokens, until its home comes", async () => {
    const { drop, bring, totals } = await intake();
    await drop({ log: lines(run(messages.slice(0, 1))) });
    expect((await totals()).tokens).toEqual(session.totals.tokens);
    await bring(writeHome({ sessions: [session] }));
    expect(await totals()).toEqual(totalsOf(session));
  });

  test("a trace that OpenClaw cut says so, and its missing tools are not left unattributed", async () => {
    const { drop, sourceNames } = await intake();
    const after = { ...base(3), stage: "session:after", system: SYSTEM, messages: [...messages, "[Truncated]"] };
    expect((await drop({ log: lines([after]) })).warnings[0].message.en).toContain("cut long parts");
    expect(await sourceNames("bootstrap")).toEqual(["SOUL.md"]);
    expect(await sourceNames("unattributed")).toEqual([]);
  });

  const anonymous = messages
    .filter(({ usage }) => usage)
    .map(({ usage }, index) => ({ ...BODIES.anthropic[index], usage }));

  test.each(Object.entries({ ...LOGS, "plain.jsonl": lines(anonymous) }))(
    "%s and the transcript count once, in either order",
    async (name, text) => {
      const drops = [{ [name]: text }, { "s.jsonl": session.jsonl() }];
      for (const order of [drops, drops.toReversed()]) {
        const { drop, report } = await intake();
        for (const files of order) await drop(files);
        expect(await report()).toMatchObject({ ...totalsOf(session), sessions: 1, estimated: { requests: 0 } });
      }
    },
  );

  test("whole requests split the fixed prompt of a lone transcript", async () => {
    const { drop, sourceNames } = await intake();
    await drop({ "s.jsonl": session.jsonl(), log: LOGS["anthropic-payload.jsonl"] });
    expect(await sourceNames("mcp-schema")).toEqual(["github"]);
  });
});
