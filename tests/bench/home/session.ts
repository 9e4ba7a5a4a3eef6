// One session: turns of a message, a tool loop and a reply, until it has made its number of requests.
import { closeSync, openSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bill, HEARTBEAT, MODELS, seen, TOOLS } from "./billing";
import { args, hex, int, pareto, pick, rand, skewed, u32, uuid } from "./random";
import { image, text } from "./text";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const END = Date.parse("2027-01-01");
const START = END - 90 * DAY;
const COMPACT_AT = 170_000;
const CACHE_TTL = 5 * MINUTE;

export function writeSession(agent, requests, kind) {
  const sessionId = uuid();
  const file = join(args.out, "agents", agent.id, "sessions", `${sessionId}.jsonl`);
  const fd = openSync(file, "w");
  const slot = kind === "main" ? (88 * DAY) / (requests + 5) : 8 * MINUTE; // most time one request may take up
  let now = kind === "main" ? START : int(START, END - Math.ceil((requests + 5) * slot));
  let model: (typeof MODELS)[number];
  let parentId = null;
  let pending = "";
  let made = 0;
  let context = agent.promptTokens;
  let cached = 0;
  let lastCall = 0;
  let lastRun: Record<string, number>; // as in OpenClaw, sessions.json holds the counters of the last turn only
  const turns = []; // where each turn began, for compaction
  const iso = () => new Date(now).toISOString();
  const flush = () => {
    const bytes = Buffer.from(pending);
    writeFileSync(fd, bytes);
    seen.bytes += bytes.length;
    pending = "";
  };
  const line = (record) => {
    pending += `${JSON.stringify(record)}\n`;
    seen.lines++;
    if (pending.length > 1 << 18) flush();
  };
  const ids = u32();
  let count = 0;
  function entry(type, fields) {
    const id = ((ids + Math.imul(++count, 0x9e3779b1)) >>> 0).toString(16).padStart(8, "0"); // unique within the session
    line({ type, id, parentId, timestamp: iso(), ...fields });
    parentId = id;
  }
  function message(fields, tokens) {
    entry("message", { message: { ...fields, timestamp: now } });
    context += tokens + 4;
  }
  function switchModel(next) {
    model = next;
    cached = 0;
    entry("model_change", { provider: model.provider, modelId: model.id });
    entry("custom", {
      customType: "model-snapshot",
      data: { timestamp: now, provider: model.provider, modelApi: model.api, modelId: model.id },
    });
  }
  function respond(content, output, stopReason) {
    now += int(1500, 20_000);
    const warm = now - lastCall < CACHE_TTL && rand() > 0.02; // now and then a warm cache misses anyway
    const usage = bill(model, context, warm ? cached : 0, output);
    cached = context - 3;
    lastCall = now;
    made++;
    lastRun = {
      inputTokens: lastRun.inputTokens + usage.input,
      outputTokens: lastRun.outputTokens + output,
      cacheRead: usage.cacheRead,
      cacheWrite: usage.cacheWrite,
      estimatedCostUsd: lastRun.estimatedCostUsd + usage.cost.total,
    };
    message(
      { role: "assistant", content, api: model.api, provider: model.provider, model: model.id, usage, stopReason },
      output,
    );
  }
  function body(part, withImage) {
    const picture = withImage ? image() : null;
    if (picture) seen.images++;
    return [
      [{ type: "text", text: part.value }, ...(picture ? [picture.block] : [])],
      part.tokens + (picture?.tokens ?? 0),
    ];
  }
  function callTool() {
    const tool = skewed(TOOLS);
    const call = { type: "toolCall", id: `call_${hex()}${hex()}`, name: tool.name, arguments: tool.args() };
    const thought = rand() < 0.3 ? text("en", pareto(120, 1.8, 4000)) : null;
    respond(
      [...(thought ? [{ type: "thinking", thinking: thought.value }] : []), call],
      Math.ceil(JSON.stringify(call).length / 3.4) + (thought?.tokens ?? 0),
      "toolUse",
    );
    now += int(50, 8000);
    const isError = rand() < 0.05;
    const chars = isError || tool.short ? 1 : pareto(500, 0.9, tool.kind === "zh" ? 30_000 : 120_000);
    const [content, tokens] = body(text(tool.kind, chars), tool.screenshots && rand() < 0.08);
    message({ role: "toolResult", toolCallId: call.id, toolName: tool.name, content, isError }, tokens);
  }
  function compact() {
    const kept = turns.findLast((turn) => context - turn.context > 20_000) ?? turns.at(-1);
    const summary = text(agent.language, 3000);
    entry("compaction", { summary: summary.value, firstKeptEntryId: kept.id, tokensBefore: context });
    context = agent.promptTokens + summary.tokens + context - kept.context;
    cached = Math.min(cached, agent.promptTokens);
    turns.length = 0;
    seen.compactions++;
  }

  line({
    type: "session",
    version: 3,
    id: sessionId,
    timestamp: iso(),
    cwd: `/home/user/.openclaw/${agent.workspace}`,
  });
  switchModel(skewed(MODELS));
  while (made < requests) {
    if (context > COMPACT_AT && turns.length) compact();
    if (rand() < 0.004) switchModel(skewed(MODELS));
    const heartbeat = kind === "main" && rand() < 0.55;
    const before = context;
    const language = rand() < 0.8 ? agent.language : pick(["en", "zh"]);
    const ask = heartbeat ? { value: HEARTBEAT, tokens: 22 } : text(language, pareto(15, 1.3, 4000));
    if (kind === "cron" && !made) ask.value = `[cron:${sessionId} daily-digest] ${ask.value}`;
    const [content, tokens] = body(ask, !heartbeat && rand() < 0.012);
    message({ role: "user", content }, tokens);
    turns.push({ id: parentId, context: before });
    const madeBefore = made;
    lastRun = { inputTokens: 0, outputTokens: 0, estimatedCostUsd: 0 };
    let calls = heartbeat ? pick([0, 0, 3]) : pareto(1, 1.1, 30) - 1;
    while (calls-- > 0 && made < requests - 1 && context < COMPACT_AT) callTool();
    const reply = heartbeat ? { value: "HEARTBEAT_OK", tokens: 6 } : text(language, pareto(100, 1.5, 6000));
    respond([{ type: "text", text: reply.value }], reply.tokens, "stop");
    if (heartbeat) seen.heartbeats++;
    if (made === requests) break;
    const room = (made - madeBefore) * Math.max(0, slot - MINUTE / 2);
    now += Math.floor(kind === "main" ? room : Math.min(room, pareto(20_000, 0.9, DAY)));
  }
  flush();
  closeSync(fd);
  utimesSync(file, new Date(now), new Date(now));
  const key = { main: "main", cron: `cron:${sessionId}`, chat: `telegram:group:${u32()}` }[kind];
  agent.index[`agent:${agent.id}:${key}`] = {
    sessionId,
    updatedAt: now,
    modelProvider: model.provider,
    model: model.id,
    totalTokens: context,
    ...lastRun,
  };
  seen.sessions++;
  seen.largestSessionRequests = Math.max(seen.largestSessionRequests, made);
}
