// Turns a message into an item, and a model's reply into a call as well.
import { type Item, type ItemKind, newItem, promptTokens } from "../../ledger/facts";
import { Hash } from "../../text/hash";
import { addContent, addText } from "./content";
import { type Fields, fieldsOf, listOf, textOf } from "./fields";
import { previewOf } from "./previews";
import { readToolUse, resultFailed } from "./tool-calls";
import { appendCall, appendItem, type Transcript } from "./transcript";
import { cronJobOfMessage, triggerOfMessage, withoutEnvelope } from "./triggers";
import { readUsage } from "./usage";
import { eraOfReply } from "./version-signs";

/** Where in which transcript an entry goes. */
export interface Place {
  transcript: Transcript;
  parent: number;
  time: number;
  /** Tells a call from others where the log gives it no time. */
  fallbackKey: number;
  secrets: readonly string[];
}

const MIRROR_MODELS: unknown[] = ["delivery-mirror", "gateway-injected", "acp-runtime"];
const QUIET_REPLY = /^[\s*`]*(HEARTBEAT_OK|NO_REPLY)?[\s*`.]*$/;
const MAX_QUIET_CHARS = 40;
const MAX_WAITING_CALLS = 500;
const MAX_NAME_CHARS = 200;

const nameOf = (value: unknown): string => textOf(value).slice(0, MAX_NAME_CHARS);

export const startItem = (kind: ItemKind, { transcript, parent, time }: Place): Item =>
  newItem(kind, parent, time, transcript.items[parent]?.trigger ?? "chat");

export const finishItem = (item: Item, place: Place, text: string, label = ""): number =>
  appendItem(place.transcript, item, { text: previewOf(text, place.secrets), label });

function addUser(message: Fields, place: Place): number {
  const { facts, turn, items } = place.transcript;
  const item = startItem("user", place);
  const text = withoutEnvelope(addContent(item, message.content));
  item.trigger = triggerOfMessage(message, text);
  if (text.startsWith("/")) turn.command = items.length;
  else if (item.trigger === "chat") facts.title ||= previewOf(text, place.secrets);
  if (item.trigger === "cron" && place.parent < 0) {
    const job = cronJobOfMessage(message, text);
    facts.cronJob = job.id;
    facts.cronName = previewOf(job.name, place.secrets);
  }
  return finishItem(item, place, text);
}

function addResult(message: Fields, place: Place): number {
  const { toolUses } = place.transcript.turn;
  const id = textOf(message.toolCallId ?? message.toolUseId);
  const use = toolUses.get(id);
  toolUses.delete(id);
  const item = startItem("result", place);
  const text = addContent(item, message.content);
  item.tool = nameOf(use?.tool || message.toolName) || "unknown";
  item.error = use?.failed || resultFailed(message, text);
  item.detailChars = message.details === undefined ? 0 : JSON.stringify(message.details).length;
  if (use) {
    item.deferred = use.deferred;
    item.argHash = use.argHash;
    item.skill = use.skill;
  }
  return finishItem(item, place, text, use?.label);
}

/** Returns the names of the tools. */
function addToolCalls(item: Item, content: unknown, { transcript, secrets }: Place): string[] {
  const { toolUses } = transcript.turn;
  if (toolUses.size > MAX_WAITING_CALLS) toolUses.clear();
  const tools: string[] = [];
  for (const block of listOf(content)) {
    if (block.type !== "toolCall" && block.type !== "tool_use" && block.type !== "toolUse") continue;
    const input = block.arguments ?? block.input ?? {};
    const json = JSON.stringify(input);
    addText(item, textOf(block.name));
    addText(item, json);
    const use = readToolUse(nameOf(block.name), input, json, secrets);
    toolUses.set(textOf(block.id), use);
    tools.push(use.tool);
  }
  return tools;
}

function addNotice(message: Fields, place: Place): number {
  const { turn, items } = place.transcript;
  const item = startItem("notice", place);
  const command = place.parent === turn.command ? items[place.parent] : undefined;
  if (command) command.quiet = true;
  if (command || place.parent === turn.finishedBy) turn.finishedBy = items.length;
  return finishItem(item, place, addContent(item, message.content));
}

function addReply(message: Fields, place: Place): number {
  if (MIRROR_MODELS.includes(message.model)) return addNotice(message, place);
  const { transcript, parent, time } = place;
  const { turn, items, facts } = transcript;
  const { usage, cacheWrite1h, cost, repaired } = readUsage(message.usage);
  const billed = promptTokens(usage) + usage.output > 0 || (cost?.total ?? 0) > 0;
  // A reply that failed is left out of later prompts, so unless it was billed it is nothing at all.
  if (!billed && (message.stopReason === "error" || message.stopReason === "aborted")) return parent;

  const item = startItem("assistant", place);
  // Newer releases wake a parent with a sub-agent's result without writing a message.
  const unprompted = parent >= 0 && parent === turn.finishedBy;
  if (unprompted && item.trigger !== "subagent" && item.trigger !== "cron") item.trigger = "system";
  const text = addContent(item, message.content);
  const tools = addToolCalls(item, message.content, place);
  item.quiet = tools.length === 0 && item.chars <= MAX_QUIET_CHARS && QUIET_REPLY.test(text);
  if (tools.length === 0 && message.stopReason === "stop") turn.finishedBy = items.length;
  const index = finishItem(item, place, text, tools.slice(0, 5).join(", "));

  const provider = nameOf(message.provider) || turn.provider || "unknown";
  const model = nameOf(message.model) || turn.model || "unknown";
  const summed = message.api === "cli" || fieldsOf(message.__openclaw).mirrorIdentity !== undefined;
  const status = !billed ? "unreported" : summed ? "summed" : "counted";
  const { trigger } = item;
  const api = nameOf(message.api);
  const call = {
    item: index,
    time,
    provider,
    model,
    api,
    trigger,
    status,
    usage,
    cacheWrite1h,
    cost,
    repaired,
  } as const;
  // Runs that start together can have one time and one usage; without a response id, only their words differ.
  const key = new Hash()
    .integer(place.fallbackKey || time)
    .text(model)
    .text(textOf(message.responseId) || text.slice(0, MAX_NAME_CHARS));
  key.integer(usage.input).integer(usage.output).integer(usage.cacheRead).integer(usage.cacheWrite);
  appendCall(transcript, call, key.value());
  if (billed && !summed) facts.era = eraOfReply(message) ?? facts.era;
  return index;
}

/** Text that OpenClaw or an extension puts into the prompt in the user's role, within the running turn. */
export function addInjected(content: unknown, place: Place): number {
  const item = startItem("user", place);
  return finishItem(item, place, addContent(item, content));
}

export function addSummary(summary: unknown, place: Place, keptFrom: number): number {
  const item = startItem("summary", place);
  item.keptFrom = keptFrom;
  return finishItem(item, place, addContent(item, summary));
}

/** Tool Search notes which tool a call really reached, in an entry that is itself never sent. */
export function noteNestedTool(transcript: Transcript, details: Fields): void {
  const use = transcript.turn.toolUses.get(textOf(details.parentToolCallId));
  if (!use) return;
  use.tool = nameOf(details.toolName) || use.tool;
  use.deferred = true;
  use.failed ||= details.isError === true || resultFailed(fieldsOf(details.result), "");
}

/** Returns the item that the message's children follow. */
export function addMessage(message: Fields, place: Place): number {
  switch (message.role) {
    case "user":
      return addUser(message, place);
    case "assistant":
      return addReply(message, place);
    case "toolResult":
    case "tool":
      return addResult(message, place);
    case "bashExecution":
      return addInjected(`${textOf(message.command)}\n${textOf(message.output)}`, place);
    case "custom":
    case "hookMessage":
      return addInjected(message.content, place);
    case "branchSummary":
    case "compactionSummary":
      return addSummary(message.summary, place, -1);
    default:
      return place.parent;
  }
}
