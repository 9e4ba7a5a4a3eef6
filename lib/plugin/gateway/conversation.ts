import { asText, type Json, textAt, valueAt } from "../../openclaw/config/json";
import { EARLIER_MESSAGES } from "../ranker/choose";
import { requestText } from "../ranker/request-text";

function textOf(message: Json): string {
  const content = valueAt(message, "content");
  return Array.isArray(content)
    ? content.map((block) => textAt(block, "text") ?? "").join("\n")
    : (asText(content) ?? "");
}

/** The user's last requests, newest first, each with the question that the agent's answer ended on. */
export function earlierRequests(messages: Json[]): string[] {
  const requests: string[] = [];
  let question: string | undefined;
  for (const message of messages.toReversed()) {
    const role = textAt(message, "role");
    if (role === "assistant")
      question ??=
        textOf(message)
          .trim()
          .slice(-300)
          .match(/[^.!?。！？\n]*[?？]$/)?.[0] ?? "";
    if (role !== "user") continue;
    const request = requestText(textOf(message));
    // Heartbeats and wake-ups come between a question and its answer without being part of either.
    if (!request.startsWith("[OpenClaw ")) requests.push(`${request} ${question ?? ""}`.trim());
    question = undefined;
    if (requests.length === EARLIER_MESSAGES) break;
  }
  return requests;
}
