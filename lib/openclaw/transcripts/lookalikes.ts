// What people bring by mistake, and what to tell them.
import type { Text } from "../../text/text";

const WHAT_TO_BRING: Text = {
  en: "Bring the ~/.openclaw folder, or from it agents/main/sessions/*.jsonl (since OpenClaw 2026.8: agents/main/agent/openclaw-agent.sqlite).",
  zh: "请提供 ~/.openclaw 文件夹，或其中的 agents/main/sessions/*.jsonl（OpenClaw 2026.8 起为 agents/main/agent/openclaw-agent.sqlite）。",
};

const LOOKALIKES = {
  gatewayLog: {
    en: "This looks like the gateway's own log, which holds no token usage.",
    zh: "这看起来是网关自己的日志，其中没有 token 用量。",
  },
  cronLog: {
    en: "This looks like a cron job's run history. It only repeats totals from the transcripts.",
    zh: "这看起来是定时任务的运行记录，其中只有会话记录里已有的合计。",
  },
  otherAgent: {
    en: "This looks like a log of Claude Code or Codex, not of OpenClaw.",
    zh: "这看起来是 Claude Code 或 Codex 的日志，不是 OpenClaw 的。",
  },
  database: {
    en: "This is an SQLite database with no transcripts in it.",
    zh: "这是一个 SQLite 数据库，但其中没有会话记录。",
  },
  json: { en: "This is JSON, but it holds no messages or requests.", zh: "这是 JSON 文件，但其中没有消息或请求。" },
  table: {
    en: "This looks like a table, such as a provider's usage export.",
    zh: "这看起来是一张表格，比如服务商导出的用量表。",
  },
  page: { en: "This looks like a web page or XML.", zh: "这看起来是网页或 XML。" },
  picture: { en: "This is a picture.", zh: "这是一张图片。" },
  pdf: { en: "This is a PDF.", zh: "这是一个 PDF 文件。" },
  text: { en: "This is plain text with no token usage in it.", zh: "这是纯文本，其中没有 token 用量。" },
  binary: { en: "This is not a text file or an archive.", zh: "这既不是文本文件，也不是压缩包。" },
  empty: { en: "The file is empty.", zh: "文件是空的。" },
  nothing: { en: "There are no OpenClaw logs or settings in it.", zh: "其中没有 OpenClaw 的日志或设置。" },
  credentials: { en: "This file holds sign-in secrets, so it was not read.", zh: "该文件包含登录凭据，因此未读取。" },
} satisfies Record<string, Text>;

/** These may be the right file in the wrong form. */
const WRONG_FORMS = {
  archive: {
    en: "Only .zip, .tar and .tar.gz archives can be opened. Unpack this one, and bring the folder.",
    zh: "只能打开 .zip、.tar 和 .tar.gz 压缩包。请先解压，再提供文件夹。",
  },
  utf16: {
    en: "This text is saved as UTF-16, as Windows PowerShell does with “>”. Bring the original, or save it as UTF-8.",
    zh: "该文本以 UTF-16 保存（Windows PowerShell 的“>”会这样保存）。请提供原文件，或另存为 UTF-8。",
  },
  journal: {
    en: "This is the newest part of an SQLite database. Bring it together with openclaw-agent.sqlite.",
    zh: "这是 SQLite 数据库最新写入的部分，请与 openclaw-agent.sqlite 一起提供。",
  },
} satisfies Record<string, Text>;

export type Lookalike = keyof typeof LOOKALIKES | keyof typeof WRONG_FORMS;

const isWrongForm = (lookalike: Lookalike): lookalike is keyof typeof WRONG_FORMS => lookalike in WRONG_FORMS;

export function lookalikeMessage(lookalike: Lookalike): Text {
  if (isWrongForm(lookalike)) return WRONG_FORMS[lookalike];
  const { en, zh } = LOOKALIKES[lookalike];
  return { en: `${en} ${WHAT_TO_BRING.en}`, zh: zh + WHAT_TO_BRING.zh };
}

const SIGNATURES: [Lookalike, RegExp][] = [
  ["utf16", /^(\xff\xfe|\xfe\xff|.{0,2}[{[]\0)/],
  ["journal", /^7\x7f.[\x82\x83]/],
  ["picture", /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|.{4}ftyphei)/s],
  ["pdf", /^%PDF/],
  ["archive", /^(7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d)/],
  ["binary", /\0/],
  ["gatewayLog", /"(logLevelName|subsystem)":|^\{"0":/],
  ["cronLog", /"jobId":.*"action":/],
  ["otherAgent", /"(parentUuid|leafUuid)":|"type":"(session_meta|file-history-snapshot)"/],
  ["json", /^\W{0,20}(\{\s*["}]|\[\s*[\]"\d[])/],
  ["page", /^\W{0,9}<(!doctype|html|\?xml)/i],
  ["gatewayLog", /^.{0,80}\d\d:\d\d:\d\d.{0,80}\[(gateway|heartbeat|ws|agent\/\w+)\]/m],
  ["table", /^[^\n,;\t{]{1,40}([,;\t][^\n,;\t]{1,40}){2,}\r?\n/],
];

/** `head` is the start of a file that holds nothing that we read. Signatures are found only if it is Latin-1. */
export const lookalikeOf = (head: string): Lookalike =>
  SIGNATURES.find(([, signature]) => signature.test(head))?.[0] ?? "text";
