// What started a turn, from the message that opens it or from the session's key.
import type { Trigger } from "../../ledger/facts";
import { type Fields, fieldsOf, textOf } from "./fields";

/** Queued system events, the sender's details and a time stamp come before what was typed. */
const ENVELOPE =
  /^(?:\s*(?:System(?: \(untrusted\))?: .*\n|.{1,60}\(untrusted[^)\n]{0,40}\):\n```json\n[^`]*```|\[[A-Z][a-z]{2} \d{4}-[^\]\n]{1,40}\])){0,50}\s*/;

export const withoutEnvelope = (text: string): string => text.replace(ENVELOPE, "");

const OPENINGS: [Trigger, RegExp][] = [
  ["heartbeat", /^(\[OpenClaw heartbeat poll\]|Read HEARTBEAT\.md if it exists)/],
  ["cron", /^(\[cron:|\[OpenClaw cron wake\]|A scheduled (reminder|cron event) (has been|was) triggered)/],
  ["subagent", /^\[Subagent Context\] You are running as a subagent/],
  ["system", /^\[(OpenClaw (exec completion|session event)|System Message|Subagent Context|Inter-session message)\]/],
  ["system", /^(Pre-compaction memory flush|Continue the OpenClaw runtime event|An async command you ran earlier)/],
  ["system", /^(<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT|OpenClaw runtime context \(internal\))/],
  ["chat", /^A new session was started via/],
];

/** A customised heartbeat prompt still ends with the line that OpenClaw adds, or with the agreed reply. */
const HEARTBEAT_ENDING = /(\nCurrent time: .*(\nReference UTC: .*)?|reply HEARTBEAT_OK\.)\s*$/;

/** `text` is the message without its envelope. */
export function triggerOfMessage(message: Fields, text: string): Trigger {
  const { kind, sourceTool } = fieldsOf(message.provenance);
  if (sourceTool === "heartbeat" || sourceTool === "cron") return sourceTool;
  const opening = OPENINGS.find(([, pattern]) => pattern.test(text));
  if (opening) return opening[0];
  if (kind === "internal_system" || kind === "inter_session") return "system";
  return HEARTBEAT_ENDING.test(text.slice(-200)) ? "heartbeat" : "chat";
}

export function cronJobOfMessage(message: Fields, text: string): { id: string; name: string } {
  const [, id = "", name = ""] = /^\[cron:([^\s\]]{1,100}) ?([^\]\n]{0,200})\]/.exec(text) ?? [];
  return { id: id || textOf(fieldsOf(message.provenance).jobId), name };
}

export const cronJobOfKey = (key: string): string => /^(?:agent:[^:]+:)?cron:([^:]+)/.exec(key)?.[1] ?? "";

/** In a session that OpenClaw runs by itself, no turn is a chat. */
export function triggerOfKey(key: string): Trigger {
  if (cronJobOfKey(key)) return "cron";
  if (/^(agent:[^:]+:)?subagent:/.test(key)) return "subagent";
  return key.endsWith(":heartbeat") ? "heartbeat" : "chat";
}
