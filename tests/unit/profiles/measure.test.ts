import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { listTools } from "@/lib/profiles/measure/list-tools";
import { measureServer, planMeasuring } from "@/lib/profiles/measure/server";
import { profileHome } from "@/tests/support/profile-home";
import { scratchDir } from "@/tests/support/shared";

const SECRET = "marker-7f3a9c1e5b";
const program = (name) =>
  resolve(import.meta.dirname, `../../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const homeWith = (entry, options?) =>
  profileHome(
    { "openclaw.json": JSON.stringify({ mcp: { servers: { it: entry } } }), ".env": `KEY=${SECRET}` },
    options,
  );

async function measure(entry) {
  const target = await homeWith(entry).target();
  return measureServer(target, "it", planMeasuring(target, "it").id);
}

test.each([
  ["filesystem", [scratchDir()], "read_text_file"],
  ["memory", [], "create_entities"],
])("the real %s server lists its tools", async (name, args, tool) => {
  const tools = await measure({ command: process.execPath, args: [program(name), ...args] });
  const size = tools.find((found) => found.name === tool);
  expect(tools.length).toBeGreaterThan(8);
  expect(size.summaryChars).toBeGreaterThan(20);
  expect(size.schemaChars).toBeGreaterThan(200);
});

test.each(["streamable-http", undefined])("a server over HTTP (%s) gets the config's headers", async (transport) => {
  let events: SSEServerTransport;
  const http = createServer(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${SECRET}`) return response.writeHead(401).end();
    if (request.url.startsWith("/post")) return events.handlePostMessage(request, response);
    const server = new McpServer({ name: "test", version: "1" });
    server.registerTool("ping", { description: "Answers." }, () => ({ content: [] }));
    if (!transport) {
      events = new SSEServerTransport("/post", response);
      return server.connect(events);
    }
    const stream = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(stream);
    return stream.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  const url = `http://127.0.0.1:${http.address().port}/mcp`;
  const tools = await measure({ url, transport, headers: { Authorization: `Bearer \${KEY}` } });
  expect(tools).toMatchObject([{ name: "ping", summaryChars: 8 }]);
});

test("a server that never answers is ended together with what it started", async () => {
  const file = join(scratchDir(), "pids");
  const stubborn = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);";
  const wrapper = `${stubborn}
    const child = require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(stubborn)}]);
    require("fs").writeFileSync(${JSON.stringify(file)}, [process.pid, child.pid].join());`;
  const launch = { kind: "stdio", command: process.execPath, args: ["-e", wrapper], env: {} };
  await expect(listTools(launch, [], 2000)).rejects.toThrow("within 2 seconds");
  const alive = () =>
    String(spawnSync("ps", ["-o", "stat=", "-p", readFileSync(file, "utf8")]).stdout).match(/^[^Z\s]/gm);
  await expect.poll(alive).toBeNull();
});

test("a failure names its cause, without the secret that the server printed", async () => {
  await expect(measure({ command: "no-such-program-here" })).rejects.toThrow("ENOENT");
  const crash = {
    command: process.execPath,
    args: ["-e", "console.error('bad', process.env.K)"],
    env: { K: `\${KEY}` },
  };
  await expect(measure(crash)).rejects.toThrow(/bad •+$/);
});

test("only the command that was shown runs, and none from a dropped config", async () => {
  const entry = { command: "run", args: ["--token", SECRET, "a b"], env: { A: SECRET } };
  const target = await homeWith(entry).target();
  expect(planMeasuring(target, "it")).toMatchObject({
    line: `run --token '${"•".repeat(SECRET.length)}' 'a b'`,
    passes: ["A"],
  });
  await expect(measureServer(target, "it", "other")).rejects.toThrow("changed after it was shown");
  const dropped = await homeWith(entry, { dropped: true }).target();
  await expect(measureServer(dropped, "it", planMeasuring(target, "it").id)).rejects.toThrow("never runs");
});
