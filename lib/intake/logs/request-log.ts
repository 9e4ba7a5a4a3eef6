// Plain request logs and `anthropic-payload.jsonl`. Each prompt is rebuilt exactly as it was sent.
import { type Fields, fieldsOf, textOf } from "../../openclaw/transcripts/fields";
import type { Era } from "../../openclaw/transcripts/version-signs";
import { hashText } from "../../text/hash";
import { eraOfPrompt, measurePrompt } from "./measure-prompt";
import { bodyOf, type LoggedRequest, readRequest } from "./request-body";
import { type Link, type LogContext, type LogReader, linkAfter, ROOT, Thread, wasCut } from "./thread";

/** A request waits for the next one of its session, whose history shows what the reply said. */
interface Waiting {
  link: Link;
  time: number;
  timed: boolean;
  era: Era;
  reply: Fields;
  replies: number;
  systemChars: number;
}

interface Session {
  thread: Thread;
  waiting?: Waiting;
}

const isReply = (message: Fields): boolean => message.role === "assistant";

function linksOf(messages: Fields[]): Link[] {
  let link = ROOT;
  return messages.map((message) => {
    link = linkAfter(link, message);
    return link;
  });
}

function settle({ thread, waiting }: Session, later: Fields[] = [], links: Link[] = []): void {
  if (!waiting) return;
  const { link, time, reply } = waiting;
  const position = links.indexOf(link);
  // Where earlier messages were reworded or cut, only the count of replies shows that one was added.
  const quoted = position >= 0 ? later[position + 1] : later.filter(isReply)[waiting.replies];
  const content = reply.content ?? (quoted && isReply(quoted) ? quoted.content : []);
  const callKey =
    waiting.timed && reply.usage ? 0 : hashText(`${thread.sessionId} ${link} ${thread.transcript.calls.length}`);
  const at = { link: linkAfter(link, { role: "assistant", content }), after: link, time, callKey };
  thread.add({ ...reply, content }, at, () => true);
  Object.assign(thread.transcript.facts, { era: waiting.era, asSent: true, undated: !waiting.timed });
}

export function requestLogReader({ secrets, modified }: LogContext): LogReader {
  /** By OpenClaw's session id, or else by the conversation's first message. */
  const byName = new Map<string, Session>();
  let latest: Session | undefined;
  let count = 0;

  function openSession(record: Fields, request: LoggedRequest, links: Link[]): Session {
    const id = textOf(record.sessionId);
    const replies = request.messages.filter(isReply).length;
    // A conversation whose first message was reworded still follows on from the request before it.
    const { waiting } = latest ?? {};
    const followsOn = waiting?.systemChars === request.system.length && waiting.replies === replies - 1;
    if (latest && !id && followsOn) return latest;
    // A log that starts in the middle of a session must not replace the part that another log holds.
    const start = linkAfter(links.at(-1) ?? ROOT, [id, request.time, request.system, request.reply]);
    return { thread: new Thread(id && replies === 0 ? id : `log-${start}`, textOf(record.sessionKey), secrets) };
  }

  function addRequest(record: Fields, request: LoggedRequest): void {
    const { messages, system, reply } = request;
    const links = linksOf(messages);
    const name = textOf(record.sessionId) || (links[0] ?? ROOT);
    const session = byName.get(name) ?? openSession(record, request, links);
    byName.set(name, session);
    latest = session;
    settle(session, messages, links);

    const { thread } = session;
    const time = request.time || modified + count++;
    for (const [index, message] of messages.entries()) {
      const link = links[index] ?? ROOT;
      if (!thread.has(link)) thread.add(message, { link, after: links[index - 1] ?? ROOT, time }, () => false);
    }
    const body = fieldsOf(record.payload);
    thread.cut ||= wasCut(body.messages);
    thread.describe({ ...measurePrompt(time, system, request.tools), partial: wasCut([body.system, body.tools]) });
    const replies = messages.filter(isReply).length;
    const timed = request.time > 0;
    session.waiting = {
      link: links.at(-1) ?? ROOT,
      time,
      timed,
      era: eraOfPrompt(system),
      reply,
      replies,
      systemChars: system.length,
    };
  }

  return {
    read(record) {
      const body = bodyOf(record);
      if (body) addRequest(record, readRequest(record, body));
      if (record.stage !== "usage") return;
      // OpenClaw logs the usage of a run's last request only. After a failure it repeats that of an earlier one.
      const waiting = byName.get(textOf(record.sessionId))?.waiting;
      if (waiting && !record.error) waiting.reply = { ...waiting.reply, usage: waiting.reply.usage ?? record.usage };
    },
    finish() {
      const sessions = [...new Set(byName.values())];
      for (const session of sessions) settle(session);
      return sessions.map(({ thread }) => thread);
    },
  };
}
