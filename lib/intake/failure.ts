// What to say when a file cannot be taken.
import { unreadable } from "../openclaw/transcripts/log-reading";
import { isUserError } from "../text/errors";
import type { Text } from "../text/text";

export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error && "code" in error && (error.code === "ENOSPC" || error.code === "EDQUOT");

export const DISK_FULL: Text = {
  en: "The disk is full, so the import stopped. Free some space and import again: nothing will be counted twice.",
  zh: "磁盘已满，导入已停止。请释放空间后重新导入，不会重复计数。",
};

export const failureOf = (error: unknown): Text => (isUserError(error) ? error.text : unreadable(error));

export function damagedArchive(error: unknown): Text {
  const cause = error instanceof Error ? error.message : String(error);
  return {
    en: `The archive is damaged or cut short (${cause}). Only the files before the damage were imported.`,
    zh: `压缩包已损坏或不完整（${cause}），只导入了损坏位置之前的文件。`,
  };
}

export const unreadableLog = (fault: Text): Text => ({
  en: `This looks like JSON, but no message or request could be read from it. ${fault.en}`,
  zh: `这看起来是 JSON，但无法从中读出任何消息或请求。${fault.zh}`,
});
