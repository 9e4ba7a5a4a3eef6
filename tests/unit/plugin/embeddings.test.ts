import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { createEmbedder } from "@/lib/plugin/ranker/embeddings";
import { pluginHost } from "@/tests/support/plugin-host";
import { scratchDir } from "@/tests/support/shared";

const MEANINGS = [/forecast|brolly/, /lamps/, /boards/];
const SKILLS = [
  { name: "weather", description: "Get the forecast." },
  { name: "hue", description: "Control lamps." },
  { name: "trello", description: "Manage boards." },
];

let requests = [];
let answer = null;
const vectors = (input) => ({
  data: input
    .map((text, index) => ({ index, embedding: [1, ...MEANINGS.map((meaning) => Number(meaning.test(text)))] }))
    .reverse(),
});
const server = createServer(async (request, response) => {
  const { input } = await json(request);
  requests.push({ url: request.url, key: request.headers.authorization, input });
  if (answer) answer(response);
  else response.end(JSON.stringify(vectors(input)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const endpoint = { url: `http://127.0.0.1:${server.address().port}/v1/`, model: "tiny", apiKey: "key" };

beforeEach(() => {
  requests = [];
  answer = null;
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

async function offeredFor(message) {
  const host = pluginHost({ router: { enabled: true, embeddings: endpoint } });
  for (const { name, description } of SKILLS) host.writeSkill(name, description);
  const { offered } = await host.turn(host.systemPrompt(SKILLS.map(({ name }) => name)), message);
  return { offered, warnings: host.warnings };
}

test("finds a skill that shares no word with the message", async () => {
  expect(await offeredFor("Should I bring a brolly?")).toEqual({ offered: ["weather"], warnings: [] });
  expect(requests[0]).toMatchObject({ url: "/v1/embeddings", key: "Bearer key" });
});

test("embeds a skill once, also across restarts, and sends no secret", async () => {
  const cache = scratchDir();
  const secret = `sk-ant-api03-${"a1B2".repeat(8)}`;
  const first = await createEmbedder(endpoint, cache)(SKILLS, "brolly", 60_000);
  requests = [];
  const again = await createEmbedder(endpoint, cache)(SKILLS, `brolly ${secret}`, 60_000);
  expect(again).toEqual(first);
  expect(requests).toHaveLength(1);
  expect(requests[0].input[0]).not.toContain(secret);
});

test.each([
  ["fails", (response) => response.writeHead(500).end()],
  ["answers nonsense", (response) => response.end('{"data":[{"index":0,"embedding":[]}]}')],
  ["redirects", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["hangs", () => {}],
])("ranks offline when the endpoint %s", async (_, respond) => {
  answer = respond;
  const { offered, warnings } = await offeredFor("Dim the lamps");
  expect(offered).toEqual(["hue"]);
  expect(warnings).toEqual([expect.stringContaining("ranked offline")]);
  expect(requests.map(({ url }) => url)).not.toContain("/elsewhere");
});
