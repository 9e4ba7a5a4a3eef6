// What the readers of all formats share: feeding lines to a transcript, and noting those that are damaged.
import { isUserError } from "../../text/errors";
import type { Text } from "../../text/text";
import { addEntry, type LogPosition, startOfLog } from "./entries";
import { fieldsOf, textOf } from "./fields";
import { parseLine } from "./lines";
import type { Transcript } from "./transcript";

/** Where to go on reading a log. */
export interface Cursor {
  position: LogPosition;
  /** Bytes of a file, or the next row of a database. */
  offset: number;
  /** Recognises what was read, so that a log that has been rewritten is read from its start. */
  check: string;
  lines: number;
  damagedLines: number;
  /** The first few of them. */
  damage: Text[];
}

export interface Reading {
  transcript: Transcript;
  cursor: Cursor;
  secrets: readonly string[];
  /** Why reading stopped early, which a later reading may get past. */
  obstacle: Text | null;
}

const MAX_NAMED_LINES = 5;

/** `time` dates entries that have none. */
export const newCursor = (time: number): Cursor => ({
  position: startOfLog(time),
  offset: 0,
  check: "",
  lines: 0,
  damagedLines: 0,
  damage: [],
});

function noteLine(cursor: Cursor, note: Text): void {
  if (cursor.damagedLines++ < MAX_NAMED_LINES) cursor.damage.push(note);
}

const impossibleUsage = (line: number): Text => ({
  en: `Line ${line} has a negative or impossible token count or cost. The request is counted without that figure, and priced again.`,
  zh: `第 ${line} 行的 token 数或费用为负数或不合理。该请求已计入，但不采用这个数值，费用已重新计算。`,
});

/** Returns the line's fault, if it has one. */
export function feedLine(reading: Reading, text: string | null, line: number): Text | null {
  const { calls } = reading.transcript;
  const callsBefore = calls.length;
  try {
    const record = fieldsOf(parseLine(text));
    // Cold storage wraps each entry in the row that held it.
    const entry = record.kind === "event" ? fieldsOf(parseLine(textOf(fieldsOf(record.row).event_json))) : record;
    addEntry(reading.transcript, entry, reading.cursor.position, reading.secrets);
    const call = calls.length > callsBefore && calls[callsBefore];
    if (call && (call.repaired || (call.cost?.total ?? 0) < 0)) noteLine(reading.cursor, impossibleUsage(line));
    return null;
  } catch (error) {
    if (isUserError(error)) return error.text;
    throw error;
  }
}

export const noteDamage = (cursor: Cursor, line: number, fault: Text): void =>
  noteLine(cursor, {
    en: `Line ${line} ${fault.en} and was skipped. The rest is counted.`,
    zh: `第 ${line} 行${fault.zh}，已跳过。其余内容已计入。`,
  });

export function problemsOf({ cursor, obstacle }: Reading): Text[] {
  if (obstacle && cursor.position.entries === 0) return [obstacle];
  const more = cursor.damagedLines - cursor.damage.length;
  const rest = { en: `Damaged lines after these: ${more}.`, zh: `其后还有 ${more} 行损坏。` };
  return [...cursor.damage, ...(more > 0 ? [rest] : []), ...(obstacle ? [obstacle] : [])];
}

export function unreadable(error: unknown): Text {
  const cause = error instanceof Error ? error.message : String(error);
  return {
    en: `It could not be read, so its spend may be missing from the totals (${cause}).`,
    zh: `无法读取，因此其中的花费可能未计入总数（${cause}）。`,
  };
}
