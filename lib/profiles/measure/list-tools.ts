// Asks an MCP server for its tools, and sizes them as OpenClaw's own report would.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { ToolSize } from "../../openclaw/setup";
import { maskSecrets } from "../../text/secrets";
import { UserError } from "../../text/text";
import { ChildTransport } from "./child-transport";
import type { Launch } from "./launch";

/** OpenClaw's own limit for connecting. */
const TIMEOUT_MS = 30_000;
const MAX_TOOLS = 5000;
const SHOWN_ERROR_CHARS = 600;

function transportFor(launch: Launch): Transport {
  if (launch.kind === "stdio") return new ChildTransport(launch);
  // The headers hold credentials, which must not follow a redirect to another host.
  const options = { requestInit: { headers: launch.headers, redirect: "error" as const } };
  const Http = launch.kind === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(launch.url), options);
}

async function readTools(client: Client, transport: Transport): Promise<ToolSize[]> {
  await client.connect(transport);
  if (!client.getServerCapabilities()?.tools) return [];
  const sizes: ToolSize[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor });
    for (const { name, description = "", inputSchema } of page.tools) {
      sizes.push({ name, summaryChars: description.trim().length, schemaChars: JSON.stringify(inputSchema).length });
    }
    if (sizes.length > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`);
    cursor = page.nextCursor;
  } while (cursor);
  return sizes;
}

/** `secrets` are masked in whatever the server says when it fails. */
export async function listTools(launch: Launch, secrets: string[], timeoutMs = TIMEOUT_MS): Promise<ToolSize[]> {
  const client = new Client({ name: "clawback", version: "1" });
  const transport = transportFor(launch);
  const seconds = timeoutMs / 1000;
  const tooSlow = new UserError({
    en: `The server did not list its tools within ${seconds} seconds.`,
    zh: `服务器未在 ${seconds} 秒内返回工具列表。`,
  });
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, timeoutMs, tooSlow);
  });
  try {
    return await Promise.race([readTools(client, transport), deadline]);
  } catch (error) {
    if (error === tooSlow) throw error;
    const output = transport instanceof ChildTransport ? transport.errorOutput : "";
    const shown = (text: string) => maskSecrets(text, secrets).trim().slice(-SHOWN_ERROR_CHARS);
    const cause = `${shown((error as Error).message)}\n${shown(output)}`.trim();
    throw new UserError({ en: `The server could not be measured: ${cause}`, zh: `无法测量该服务器：${cause}` });
  } finally {
    clearTimeout(timer);
    await transport.close();
  }
}
