// The mock provider: replays scripts on loopback, bills each request and keeps the wire log.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { replyParts, requestBlocks } from "./blocks.mjs";
import { anthropicCache } from "./cache.mjs";
import { pickReply } from "./script.mjs";
import { anthropicStream } from "./streams.mjs";

function replyContent({ thinking, text, calls = [] }, id, body) {
  const thinks = thinking && body.thinking && body.thinking.type !== "disabled";
  return [
    thinks && { type: "thinking", thinking, signature: btoa(`mock-signature-${id}`) },
    text && { type: "text", text },
    ...calls.map((call, index) => ({ type: "tool_use", id: `toolu_${id}${index}`, ...call })),
  ].filter(Boolean);
}

/** Returns the wire log, which grows by one entry a request. */
export async function startProvider({ port, now, scripts }) {
  const bill = anthropicCache();
  const wire = [];
  const server = createServer(async (request, response) => {
    if (request.url.split("?")[0] !== "/v1/messages") return response.writeHead(404).end();
    const body = await json(request);
    const time = now();
    const id = String(wire.length + 1).padStart(8, "0");
    const { kind, step, reply } = pickReply(body, scripts);
    const content = replyContent(reply, id, body);
    const output = replyParts(content).reduce((sum, { tokens }) => sum + tokens, 0);
    const buckets = { ...bill(body, requestBlocks(body), time), output };
    const { usage, text } = anthropicStream({ id, model: body.model, content, buckets });
    wire.push({
      time: new Date(time).toISOString(),
      kind,
      step,
      responseId: `msg_${id}`,
      body,
      reply: content,
      usage,
      buckets,
    });
    response.writeHead(200, { "content-type": "text/event-stream" }).end(text);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return wire;
}
