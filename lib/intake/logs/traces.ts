// OpenClaw's own diagnostics: trajectories, their exports, and `cache-trace.jsonl`. They quote messages as stored.
import { isCounted, promptTokens, type Usage } from "../../ledger/facts";
import { addEntry, type LogPosition, startOfLog } from "../../openclaw/transcripts/entries";
import { type Fields, fieldsOf, listOf, textOf, timeOf } from "../../openclaw/transcripts/fields";
import { readPromptReport } from "../../openclaw/transcripts/session-entries";
import { readUsage } from "../../openclaw/transcripts/usage";
import { measurePrompt } from "./measure-prompt";
import { type LogContext, type LogReader, linkAfter, ROOT, Thread, wasCut } from "./thread";

interface Session {
  thread: Thread;
  /** Set once the log turns out to hold the transcript's own entries, which are better than any snapshot. */
  position?: LogPosition;
  /** The link of the last message of the newest snapshot. */
  leaf: string;
  runStart: number;
  /** Requests up to this time are counted already, within a run's total. */
  summedUntil: number;
}

/** An export names the kinds of entry in its own way. */
const ENTRY_TYPES: Record<string, string> = {
  "session.compaction": "compaction",
  "session.reset": "reset",
  "session.branch_summary": "branch_summary",
  "session.custom_message": "custom_message",
};

/** A trajectory cuts every list to this length. */
const LONGEST_LIST = 64;

const BUCKETS = ["input", "output", "cacheRead", "cacheWrite"] as const;

function addSnapshot(session: Session, messages: Fields[], time: number): void {
  const { thread } = session;
  let after = ROOT;
  for (const message of messages) {
    // Stages reword a message, so it is known by its time and not by its text.
    const link = linkAfter(after, [message.role, message.timestamp ?? message.content, message.toolCallId]);
    const at = { link, after, time: timeOf(message.timestamp) || time };
    if (!thread.has(link)) thread.add(message, at, (call) => isCounted(call) && call.time > session.summedUntil);
    after = link;
  }
  if (messages.length > 0) session.leaf = after;
}

/** What a run's total holds beyond the messages of its snapshot counts as one more request. */
function addRestOfRun(session: Session, event: Fields, time: number): void {
  const { thread, leaf } = session;
  const { calls } = thread.transcript;
  const rest: Usage = readUsage(fieldsOf(event.data).usage).usage;
  for (const { usage } of calls.slice(calls.findLastIndex((call) => call.time < session.runStart) + 1)) {
    for (const bucket of BUCKETS) rest[bucket] = Math.max(0, rest[bucket] - usage[bucket]);
  }
  if (promptTokens(rest) === 0) return;
  const reply = { role: "assistant", provider: event.provider, model: event.modelId, api: event.modelApi, usage: rest };
  thread.add(reply, { link: linkAfter(leaf, time), after: leaf, time }, (call) => {
    call.status = "summed";
    return true;
  });
  session.summedUntil = time;
}

export function traceReader({ secrets, modified }: LogContext): LogReader {
  const sessions = new Map<string, Session>();

  function sessionOf(id: string, key: unknown): Session {
    const known = sessions.get(id);
    if (known) return known;
    const session = { thread: new Thread(id, textOf(key), secrets), leaf: ROOT, runStart: 0, summedUntil: 0 };
    sessions.set(id, session);
    return session;
  }

  function addOwnEntry(session: Session, entry: Fields): void {
    session.position ??= startOfLog(modified);
    addEntry(session.thread.transcript, entry, session.position, secrets);
  }

  function readTrajectoryEvent(session: Session, event: Fields, time: number): void {
    const data = fieldsOf(event.data);
    const { thread } = session;
    if (event.source === "transcript" && event.type !== "tool.call") {
      const type = data.message ? "message" : (ENTRY_TYPES[textOf(event.type)] ?? "custom");
      addOwnEntry(session, { ...data, type, id: event.entryId, parentId: event.parentEntryId, timestamp: time });
    } else if (event.type === "session.started") {
      session.runStart = time;
    } else if (event.type === "trace.metadata") {
      const version = /^\d{4}\.\d+\.\d+/.exec(textOf(fieldsOf(data.harness).version))?.[0];
      if (version) thread.version = version;
      const report = readPromptReport(fieldsOf(fieldsOf(data.prompting).systemPromptReport), time);
      if (report) thread.describe({ ...report, partial: report.tools.length >= LONGEST_LIST });
    } else if (event.type === "model.completed" && !session.position) {
      addSnapshot(session, listOf(data.messagesSnapshot), time);
      // Without its start, a run's requests cannot be told from earlier ones.
      if (session.runStart > 0) addRestOfRun(session, event, time);
      session.runStart = 0;
    }
  }

  function readCacheTraceEvent(session: Session, event: Fields, time: number): void {
    const system = textOf(event.system);
    if (system && !wasCut(system)) session.thread.describe({ ...measurePrompt(time, system, []), partial: true });
    if (event.stage !== "session:after") return;
    addSnapshot(session, listOf(event.messages), time);
    session.thread.cut ||= wasCut(event.messages);
  }

  return {
    read(record) {
      const header = fieldsOf(record.header);
      const id = textOf(record.sessionId ?? header.id);
      if (!id) return;
      const session = sessionOf(id, record.sessionKey);
      const time = timeOf(record.ts) || modified;
      if (record.traceSchema) readTrajectoryEvent(session, record, time);
      else if (record.stage) readCacheTraceEvent(session, record, time);
      else {
        for (const entry of [header, ...listOf(record.entries)]) addOwnEntry(session, entry);
        session.thread.cut = wasCut(record.entries);
      }
    },
    finish: () => [...sessions.values()].map(({ thread }) => thread),
  };
}
