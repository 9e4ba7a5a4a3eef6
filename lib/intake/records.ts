// Streams the objects of a file, be it JSON Lines, a JSON array or indented JSON.
import { isObject } from "../openclaw/config/json";
import type { Fields } from "../openclaw/transcripts/fields";
import { type Line, MAX_LINE_BYTES, parseLine, splitLines } from "../openclaw/transcripts/lines";
import { errorText } from "../text/errors";
import type { Text } from "../text/text";

export type Layout = "lines" | "document";

/** A fault names the line, or the place among a document's objects. */
type Read = { fields: Fields } | { fault: Text };

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');

/** `head` is the start of the file, which may have been pasted with a comment or a code fence above it. */
export const layoutOf = (head: string): Layout =>
  /^\s*((```|\/\/).*\r?\n)*(\[\s*[{\]]|\{[ \t]*\r?\n)/.test(head) ? "document" : "lines";

/** Only braces outside strings are followed; the JSON parser judges the rest. */
function* outermostObjects(chunks: Iterable<Buffer>): Generator<Pick<Line, "text">> {
  let parts: Buffer[] = [];
  let bytes = 0;
  let depth = 0;
  let inString = false;
  let escaped = false;
  function take(tail: Buffer) {
    const text = bytes + tail.length > MAX_LINE_BYTES ? null : Buffer.concat([...parts, tail]).toString();
    parts = [];
    bytes = 0;
    return { text };
  }
  for (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = depth > 0 && !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if (byte === OPEN && depth++ === 0) start = at;
      else if (byte === CLOSE && depth > 0 && --depth === 0) yield take(chunk.subarray(start, at + 1));
    }
    if (depth === 0) continue;
    bytes += chunk.length - start;
    if (bytes > MAX_LINE_BYTES) parts = [];
    else parts.push(Buffer.from(chunk.subarray(start)));
  }
  if (depth > 0) yield take(Buffer.alloc(0));
}

export function* readRecords(chunks: Iterable<Buffer>, layout: Layout): Generator<Read> {
  const unit = layout === "lines" ? { en: "Line", zh: "行" } : { en: "Record", zh: "条记录" };
  let position = 0;
  for (const { text } of layout === "lines" ? splitLines(chunks) : outermostObjects(chunks)) {
    position++;
    try {
      const fields = parseLine(text);
      if (isObject(fields)) yield { fields };
    } catch (error) {
      const { en, zh } = errorText(error);
      yield { fault: { en: `${unit.en} ${position} ${en}.`, zh: `第 ${position} ${unit.zh}${zh}。` } };
    }
  }
}
