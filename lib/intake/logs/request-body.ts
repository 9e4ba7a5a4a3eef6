// Reads a logged Anthropic or OpenAI request, and restates its messages as OpenClaw stores them.
import { isObject } from "../../openclaw/config/json";
import { parseJson } from "../../openclaw/home/files";
import { type Fields, fieldsOf, listOf, textOf, timeOf } from "../../openclaw/transcripts/fields";
import { BLOCK_BREAK } from "./measure-prompt";

export interface LoggedRequest {
  /** 0 if the log gives none. */
  time: number;
  system: string;
  tools: Fields[];
  messages: Fields[];
  /** The reply's model and usage, and its content where the log has it. */
  reply: Fields;
}

/** Loggers often keep a body as the text that was sent. */
const unquoted = (value: unknown): Fields => fieldsOf(typeof value === "string" ? parseJson(value) : value);

const isBody = (value: Fields): boolean =>
  listOf(value.messages).some((message) => typeof message.role === "string") ||
  (typeof value.model === "string" && (Array.isArray(value.input) || "instructions" in value));

/** The request in a record, which is either the body itself or a logger's envelope around it. */
export function bodyOf(record: Fields): Fields | undefined {
  const inner = unquoted(record.body ?? record.request ?? record.payload ?? record.request_body ?? record.requestBody);
  return [record, inner, unquoted(inner.body)].find(isBody);
}

function blockOf(block: Fields): Fields {
  const { type } = block;
  if (type === "image" || type === "image_url" || type === "input_image") {
    const url = textOf(fieldsOf(block.image_url).url ?? block.image_url);
    return { type: "image", data: fieldsOf(block.source).data ?? url.slice(url.indexOf(",") + 1) };
  }
  if (type === "tool_use") return { type: "toolCall", id: block.id, name: block.name, arguments: block.input };
  return type === "thinking" ? { type, thinking: block.thinking } : { type: "text", text: textOf(block.text) };
}

/** Cache marks and the like are dropped, so that a message reads the same in every request that carries it. */
const contentOf = (content: unknown): Fields[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : listOf(content).map(blockOf);

const functionCall = (id: unknown, { name, arguments: json }: Fields): Fields => ({
  type: "toolCall",
  id,
  name,
  arguments: parseJson(textOf(json)) ?? json,
});

const result = (toolCallId: unknown, content: unknown, isError = false): Fields => ({
  role: "toolResult",
  toolCallId,
  content: contentOf(content),
  isError,
});

function restate(message: Fields): Fields[] {
  const { role, type, content } = message;
  if (type === "function_call") return [{ role: "assistant", content: [functionCall(message.call_id, message)] }];
  if (type === "function_call_output") return [result(message.call_id, message.output)];
  if (role === "tool" || role === "function") return [result(message.tool_call_id, content)];
  if (role === "assistant") {
    const thinking = message.reasoning_content ? [{ type: "thinking", thinking: message.reasoning_content }] : [];
    const calls = listOf(message.tool_calls).map((call) => functionCall(call.id, fieldsOf(call.function)));
    return [{ role, content: [...thinking, ...contentOf(content ?? []), ...calls] }];
  }
  if (role !== "user") return [];
  const blocks = listOf(content);
  const results = blocks.filter((block) => block.type === "tool_result");
  const rest = contentOf(results.length > 0 ? blocks.filter((block) => block.type !== "tool_result") : content);
  return [
    ...results.map((block) => result(block.tool_use_id, block.content, block.is_error === true)),
    ...(rest.length > 0 ? [{ role, content: rest }] : []),
  ];
}

/** Joins the parts of one reply, which the Responses API lists apart, and names the tool of each result. */
function messagesOf(listed: Fields[]): Fields[] {
  const messages: Fields[] = [];
  const toolNames = new Map<unknown, unknown>();
  for (const message of listed.flatMap(restate)) {
    const previous = messages.at(-1);
    for (const block of listOf(message.content)) if (block.type === "toolCall") toolNames.set(block.id, block.name);
    if (message.role === "toolResult") messages.push({ ...message, toolName: toolNames.get(message.toolCallId) });
    else if (message.role !== "assistant" || previous?.role !== "assistant") messages.push(message);
    else if (Array.isArray(previous.content)) previous.content.push(...listOf(message.content));
  }
  return messages;
}

function replyContent(record: Fields, response: Fields): unknown {
  const choice = listOf(response.choices)[0]?.message;
  const content = response.content ?? record.reply;
  const listed = isObject(choice) ? [choice] : content ? [{ role: "assistant", content }] : listOf(response.output);
  return messagesOf(listed)[0]?.content;
}

function loggedTime(record: Fields, response: Fields): number {
  const { ts, time, timestamp, created_at, startTime } = record;
  const given = timeOf(ts ?? time ?? timestamp ?? created_at ?? startTime ?? fieldsOf(record.request).timestamp);
  const stated = given || timeOf(record.created ?? response.created ?? response.created_at);
  // As milliseconds, anything below this would be before 1974.
  return stated < 1e11 ? timeOf(stated * 1000) : stated;
}

function providerOf(model: string): string {
  if (model.includes("/")) return "openrouter";
  if (model.startsWith("claude")) return "anthropic";
  return /^(gpt|o\d)/.test(model) ? "openai" : "unknown";
}

/** The newest releases end each request with a note that is gone from the next. The ledger accounts for it. */
const isRuntimeNote = (message: Fields | undefined): boolean =>
  /^<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\nConversation data/.test(textOf(listOf(message?.content)[0]?.text));

export function readRequest(record: Fields, body: Fields): LoggedRequest {
  const outer = unquoted(record.response ?? record.response_body ?? record.responseBody);
  const response = outer.body === undefined ? outer : unquoted(outer.body);
  const input = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
  const listed = listOf(body.messages ?? input);
  const instructions = listed.filter(({ role }) => role === "system" || role === "developer");
  const system = [body.system, body.instructions, ...instructions.map((message) => message.content)];
  const messages = messagesOf(listed);
  if (isRuntimeNote(messages.at(-1))) messages.pop();
  // A log that ends a conversation with the assistant's words has put the reply there.
  const closing = messages.at(-1)?.role === "assistant" ? messages.pop() : undefined;
  const model = textOf(body.model ?? record.modelId ?? record.model ?? response.model);
  return {
    time: loggedTime(record, response),
    system: system
      .flatMap(contentOf)
      .map((block) => textOf(block.text))
      .join(BLOCK_BREAK),
    tools: listOf(body.tools ?? body.functions),
    messages,
    reply: {
      role: "assistant",
      provider: textOf(record.provider) || providerOf(model),
      model,
      api: record.modelApi ?? record.api,
      content: replyContent(record, response) ?? closing?.content,
      usage: record.usage ?? response.usage ?? body.usage,
      responseId: record.responseId ?? response.id,
    },
  };
}
