// Blocks a call that keeps failing. Any success in between may have removed the cause, so it clears the counts.
import { isObject, valueAt } from "../../openclaw/config/json";
import { digest } from "../digest";
import { blockMessage } from "../wording";
import { attempt, type Host, type ToolEvent } from "./host";
import { Recent } from "./recent";
import { sharedAmongCopies } from "./shared";

/** Tool Search's own tools: the call that they lead to passes the hooks by itself. */
const GO_BETWEENS = new Set(["tool_search", "tool_describe", "tool_call"]);

const { failuresByRun, running } = sharedAmongCopies("retries", () => ({
  failuresByRun: new Recent<Map<string, number>>(200),
  running: new Recent<string>(1000),
}));

const sortKeys = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

function hasFailed({ error, result }: ToolEvent): boolean {
  return Boolean(error || valueAt(result, "isError") || valueAt(result, "details.exitCode"));
}

export function registerRetryBlock(host: Host, maxFailures: number): void {
  // OpenClaw blocks the call if this hook throws.
  host.on("before_tool_call", ({ toolName, toolCallId, params }, { runId }) =>
    attempt(host, "check a tool call", () => {
      if (!runId || GO_BETWEENS.has(toolName)) return undefined;
      const call = digest(toolName, JSON.stringify(params, sortKeys));
      const failures = failuresByRun.get(runId)?.get(call) ?? 0;
      if (failures >= maxFailures) return { block: true as const, blockReason: blockMessage(failures) };
      running.set(`${runId} ${toolCallId}`, call);
      return undefined;
    }),
  );

  host.on("after_tool_call", (event, { runId = "" }) => {
    const id = `${runId} ${event.toolCallId}`;
    const call = running.get(id);
    if (!call) return;
    running.delete(id);
    const failures = failuresByRun.get(runId) ?? new Map<string, number>();
    if (hasFailed(event)) failuresByRun.set(runId, failures.set(call, (failures.get(call) ?? 0) + 1));
    else failuresByRun.delete(runId);
  });
}
