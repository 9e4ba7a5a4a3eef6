import { statSync } from "node:fs";
import { listOf } from "../../openclaw/transcripts/fields";
import type { Text } from "../../text/text";
import { chunksOf, type Log } from "../recognise";
import { readRecords } from "../records";
import { requestLogReader } from "./request-log";
import type { Thread } from "./thread";
import { traceReader } from "./traces";

const MAX_NAMED_FAULTS = 5;

const NO_REQUESTS: Text = {
  en: "It holds no finished request with its messages. Bring the session's transcript, or the whole ~/.openclaw folder.",
  zh: "其中没有带消息的已完成请求。请提供该会话的记录，或整个 ~/.openclaw 文件夹。",
};

export const CUT_LOG: Text = {
  en: "OpenClaw cut long parts out of this log, so requests may be missing or unexplained. Bring openclaw-agent.sqlite, or the whole ~/.openclaw folder, for exact figures.",
  zh: "OpenClaw 截掉了这份日志中较长的部分，因此可能有请求缺失或无法归因。如需准确数字，请提供 openclaw-agent.sqlite 或整个 ~/.openclaw 文件夹。",
};

/** Rebuilds the sessions of a log that is not a transcript. */
export function readLog(
  path: string,
  log: Log,
  secrets: readonly string[],
  onBytes: (bytes: number) => void,
): { threads: Thread[]; problems: Text[] } {
  const context = { secrets, modified: Math.floor(statSync(path).mtimeMs) };
  const reader = log.kind === "requests" ? requestLogReader(context) : traceReader(context);
  function* chunks() {
    for (const chunk of chunksOf(path, log.zstd)) {
      onBytes(chunk.length);
      yield chunk;
    }
  }
  const problems: Text[] = [];
  let faults = 0;
  for (const record of readRecords(chunks(), log.layout)) {
    if ("fields" in record) {
      for (const fields of [record.fields, ...listOf(record.fields.requests)]) reader.read(fields);
    } else if (faults++ < MAX_NAMED_FAULTS) {
      problems.push({ en: `${record.fault.en} The rest is counted.`, zh: `${record.fault.zh}其余内容已计入。` });
    }
  }
  const more = faults - MAX_NAMED_FAULTS;
  if (more > 0) problems.push({ en: `Damaged records after these: ${more}.`, zh: `其后还有 ${more} 条记录损坏。` });
  const threads = reader.finish().filter((thread) => thread.transcript.calls.length > 0);
  for (const { transcript } of threads) transcript.facts.log = threads[0]?.sessionId;
  return { threads, problems: threads.length > 0 ? problems : [...problems, NO_REQUESTS] };
}
