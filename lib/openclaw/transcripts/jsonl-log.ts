// Reads a JSONL transcript, plain or compressed, from where the last reading stopped.
import { basename } from "node:path";
import { hashText } from "../../text/hash";
import { fieldsOf, textOf } from "./fields";
import { sessionIdOfName } from "./file-names";
import { decompressed, fileChunks, LINE_FAULTS, parseLine, splitLines } from "./lines";
import { feedLine, newCursor, noteDamage, type Reading } from "./log-reading";
import { lookalikeMessage, lookalikeOf } from "./lookalikes";

const CHECK_BYTES = 256;
const HEAD_BYTES = 1024;
/** A file whose first lines hold no entry is something else, and is not read to its end. */
const MAX_LINES_BEFORE_ENTRY = 200;

const isCompressed = (path: string): boolean => path.endsWith(".zst");

const contentOf = (path: string, chunks: Iterable<Buffer>): Iterable<Buffer> =>
  isCompressed(path) ? decompressed(chunks) : chunks;

/** The id in the header, or else the file's name. */
export function sessionIdOfFile(path: string): string {
  try {
    for (const { text } of splitLines(contentOf(path, fileChunks(path, 0, HEAD_BYTES)))) {
      const first = parseLine(text);
      if (first === undefined) continue;
      const { type, id, kind, sessionId } = fieldsOf(first);
      return textOf(type === "session" ? id : kind === "header" && sessionId) || sessionIdOfName(basename(path));
    }
  } catch {
    // Reading the file will meet the same fault, and name it.
  }
  return sessionIdOfName(basename(path));
}

function checkBefore(path: string, offset: number): string {
  const length = Math.min(offset, CHECK_BYTES);
  for (const bytes of fileChunks(path, offset - length, length)) return String(hashText(bytes.toString("latin1")));
  return "";
}

export function readLines(reading: Reading, chunks: Iterable<Buffer>): void {
  const { cursor } = reading;
  let firstLine = "";
  for (const { text, bytes, ended } of splitLines(chunks)) {
    const line = cursor.lines + 1;
    const fault = feedLine(reading, text, line);
    const nothingYet = cursor.position.entries === 0;
    if (nothingYet) firstLine ||= text?.trim().slice(0, HEAD_BYTES) ?? "";
    if (fault === LINE_FAULTS.notJson && !ended) {
      reading.obstacle = {
        en: `Line ${line}, the last, is incomplete. It will be counted once it is finished.`,
        zh: `最后一行（第 ${line} 行）不完整，写完后会计入。`,
      };
      break;
    }
    if (fault) noteDamage(cursor, line, fault);
    cursor.offset += bytes;
    if (ended) cursor.lines = line;
    if (nothingYet && line > MAX_LINES_BEFORE_ENTRY) break;
  }
  const startsAsTranscript = /^\{\s*"(type":\s*"(session|message)"|kind":"header")/.test(firstLine);
  if (cursor.position.entries === 0 && firstLine && !startsAsTranscript) {
    reading.obstacle = lookalikeMessage(lookalikeOf(firstLine));
  }
}

export function readJsonlFile(reading: Reading, path: string, bytes: number, modified: number): void {
  const { offset, check, position } = reading.cursor;
  const grown = !isCompressed(path) && position.entries > 0 && bytes > offset && checkBefore(path, offset) === check;
  if (!grown) reading.cursor = newCursor(Math.floor(modified));
  const { cursor } = reading;
  readLines(reading, contentOf(path, fileChunks(path, cursor.offset)));
  if (!isCompressed(path)) cursor.check = checkBefore(path, cursor.offset);
}
