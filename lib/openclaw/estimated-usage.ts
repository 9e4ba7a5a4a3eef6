import { type Call, isCounted } from "../ledger/facts";
import type { Pricer } from "../ledger/money";
import { measureSession } from "./runs/measured";
import type { SessionRecord } from "./setup";

/**
 * A session with no recorded usage at all, given the usage that its text suggests, so that it can still be drawn.
 * Null for any other session. What was cached is unknown, so every prompt token is fresh input.
 */
export function withEstimatedUsage(record: SessionRecord, pricer: Pricer): SessionRecord | null {
  const { items, calls } = record.conversation;
  if (calls.some(isCounted) || !calls.some((call) => call.status === "unreported")) return null;
  const estimated = measureSession(record, pricer).steps.map(({ call, measure, reply }): Call => {
    if (call.status !== "unreported") return call;
    const input = Math.round(measure.fixed + measure.history);
    const output = Math.round(reply.reduce((sum, piece) => sum + piece.tokens, 0));
    return { ...call, status: "counted", usage: { input, output, cacheRead: 0, cacheWrite: 0 } };
  });
  return { ...record, conversation: { items, calls: estimated } };
}
