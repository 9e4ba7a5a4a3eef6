// Says what a file that holds no transcript looks like, and what to bring instead.
import type { Text } from "../../text/text";

const LOOKS: [RegExp, Text][] = [
  [
    /"_meta"|"logLevelName"|^\d{4}-\d\d-\d\d[T ][\d:.]+\S* +\[/,
    { en: "the gateway's own log, which holds no usage", zh: "网关自己的日志，其中没有用量" },
  ],
  [/"traceSchema"/, { en: "a trajectory, which repeats a transcript", zh: "轨迹文件，内容与会话记录重复" }],
  [
    /"parentUuid"|"type":"(session_meta|file-history-snapshot)"/,
    { en: "another tool's log, such as Claude Code's or Codex's", zh: "其他工具（如 Claude Code 或 Codex）的日志" },
  ],
  [/^(<!doctype|<html|<\?xml)/i, { en: "a web page", zh: "网页" }],
  [
    /^\ufffd\ufffd\{\0|^\{\0"/,
    { en: "a file saved again as UTF-16, not UTF-8", zh: "被另存为 UTF-16（而非 UTF-8）的文件" },
  ],
  [/\0|\ufffd|^%PDF/, { en: "a binary or compressed file", zh: "二进制或压缩文件" }],
  [/^[[{]/, { en: "JSON of another kind", zh: "其他类型的 JSON" }],
];
const PLAIN_TEXT = { en: "plain text", zh: "纯文本" };

/** `head` is the file's first line, or the start of it. */
export function describeNonTranscript(head: string): Text {
  const look = LOOKS.find(([pattern]) => pattern.test(head))?.[1] ?? PLAIN_TEXT;
  return {
    en: `This is not an OpenClaw transcript. It looks like ${look.en}. Bring the whole .openclaw folder, or the files in agents/<agent>/sessions inside it.`,
    zh: `这不是 OpenClaw 会话记录，看起来是${look.zh}。请提供整个 .openclaw 文件夹，或其中 agents/<agent>/sessions 下的文件。`,
  };
}
