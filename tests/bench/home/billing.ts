// Models with their dollars per million input, output, cache read and cache write tokens; tools; and the totals.
import { hex, pareto, pick } from "./random";
import { filePath, text, word } from "./text";

export const MODELS = [
  { provider: "anthropic", api: "anthropic-messages", id: "claude-sonnet-4-5", price: [3, 15, 0.3, 3.75] },
  { provider: "anthropic", api: "anthropic-messages", id: "claude-opus-4-6", price: [5, 25, 0.5, 6.25] },
  { provider: "google", api: "google-generative-ai", id: "gemini-3-flash-preview", price: [0.5, 3, 0.05, 0] },
  { provider: "openai", api: "openai-responses", id: "gpt-5.2", price: [1.75, 14, 0.175, 0] },
  { provider: "anthropic", api: "anthropic-messages", id: "claude-haiku-4-5", price: [1, 5, 0.1, 1.25] },
];
export const TOOLS = [
  {
    name: "exec",
    kind: "log",
    args: () => ({ command: `${pick(["git log --", "npm test", "rg -n TODO", "tail -200"])} ${filePath()}` }),
  },
  { name: "read", kind: "code", args: () => ({ path: filePath() }) },
  { name: "web_fetch", kind: "en", args: () => ({ url: `https://example.com/${word()}` }) },
  { name: "github__search_issues", kind: "json", args: () => ({ query: `${word()} ${word()}` }) },
  { name: "feishu__read_doc", kind: "zh", args: () => ({ id: hex() }) },
  {
    name: "write",
    kind: "log",
    short: true,
    args: () => ({ path: filePath(), content: text("code", pareto(300, 1.5, 12_000)).value }),
  },
  { name: "browser", kind: "json", screenshots: true, args: () => ({ action: "snapshot" }) },
];
export const HEARTBEAT = "Read HEARTBEAT.md and follow it. If nothing needs attention, reply HEARTBEAT_OK.";

// Money is summed in whole nano-dollars so that it stays exact.
const BUCKETS = ["input", "output", "cacheRead", "cacheWrite"];
const tally = () => ({ requests: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, nano: 0 });
export const report = ({ nano, ...counts }) => ({ ...counts, cost: nano / 1e9 });
export const total = tally(),
  byModel = {};
export const seen = {
  sessions: 0,
  bytes: 0,
  lines: 0,
  images: 0,
  heartbeats: 0,
  compactions: 0,
  largestSessionRequests: 0,
};

export function bill(model, prompt, cached, output) {
  const explicitCache = model.price[3] > 0; // Anthropic bills cache writes; the others cache in free 128-token blocks
  const cacheRead = explicitCache ? cached : cached - (cached % 128);
  const input = explicitCache ? 3 : prompt - cacheRead;
  const usage = {
    input,
    output,
    cacheRead,
    cacheWrite: prompt - cacheRead - input,
    totalTokens: prompt + output,
    cost: {},
  };
  const nanos = BUCKETS.map((bucket, i) => usage[bucket] * Math.round(model.price[i] * 1000));
  const nano = nanos.reduce((a, b) => a + b);
  BUCKETS.forEach((bucket, i) => {
    usage.cost[bucket] = nanos[i] / 1e9;
  });
  usage.cost.total = nano / 1e9;
  byModel[model.id] ??= tally();
  for (const sum of [total, byModel[model.id]]) {
    sum.requests++;
    sum.nano += nano;
    for (const bucket of BUCKETS) sum[bucket] += usage[bucket];
  }
  return usage;
}
