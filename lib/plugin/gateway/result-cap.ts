// Caps a tool result before the model or the transcript sees it.
import { estimateText } from "../../ledger/estimate";
import { resultCap } from "../footprint";
import type { GuardOptions } from "../options";
import { AGENT_FOLDER, cutMarker } from "../wording";
import { saveForAgent } from "./agent-files";
import { attempt, type Host, type ResultEvent } from "./host";
import { realCall, skillReadBy, targetOf } from "./tool-calls";

const HEAD_SHARE = 0.7;

const tokensOf = (text: string): number => estimateText(text).tokens;

/** The longest piece within a budget. Its length is searched for, since text is denser in some places than in others. */
function longestPiece(piece: (chars: number) => string, maxChars: number, budget: number): string {
  let fits = 0;
  for (let step = 2 ** Math.floor(Math.log2(maxChars)); step >= 1; step /= 2) {
    if (fits + step <= maxChars && tokensOf(piece(fits + step)) <= budget) fits += step;
  }
  // Half of a surrogate pair is invalid to some providers.
  return piece(fits).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}

function cutToCap(text: string, cap: number, file: string | null): string {
  const marker = cutMarker(Math.round(tokensOf(text) - cap), file);
  const budget = Math.max(0, cap - tokensOf(marker));
  const head = longestPiece((chars) => text.slice(0, chars), text.length, budget * HEAD_SHARE);
  const tail = longestPiece(
    (chars) => text.slice(text.length - chars),
    text.length - head.length,
    budget * (1 - HEAD_SHARE),
  );
  return head + marker + tail;
}

function capResult(host: Host, caps: GuardOptions["resultCaps"], { toolName, args, cwd, result }: ResultEvent) {
  const call = realCall(toolName, args);
  const target = targetOf(call.args);
  const cap = resultCap(caps, call.tool, skillReadBy(target) !== undefined);
  // Cutting a saved result again would leave the agent with no way to the rest.
  if (cap === null || target.includes(`${AGENT_FOLDER}/`)) return undefined;
  const text = result.content.flatMap((block) => (block.type === "text" ? (block.text ?? []) : [])).join("\n");
  if (tokensOf(text) <= cap) return undefined;
  const file = cwd && attempt(host, "save a whole result", () => saveForAgent(cwd, "result", text));
  const capped = cutToCap(text, cap, file || null);
  if (capped.length >= text.length) return undefined;
  const others = result.content.filter((block) => block.type !== "text");
  return { result: { ...result, content: [{ type: "text", text: capped }, ...others] } };
}

export function registerResultCap(host: Host, caps: GuardOptions["resultCaps"]): void {
  // OpenClaw discards the result of a middleware that throws.
  host.registerAgentToolResultMiddleware((event) => attempt(host, "cap a result", () => capResult(host, caps, event)), {
    runtimes: ["openclaw"],
  });
}
