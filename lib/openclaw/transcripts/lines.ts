// Streams a log as lines of JSON, holding one line in memory at a time.
import { closeSync, openSync, readSync } from "node:fs";
import { Decompress } from "fzstd";
import { type Text, UserError } from "../../text/text";

export const MAX_LINE_BYTES = 64 * 2 ** 20;
export const MAX_NESTING = 1000;

const CHUNK_BYTES = 2 ** 18;
/** Compressed input is fed in small pieces, because one piece can unpack to a thousand times its size. */
const COMPRESSED_PIECE_BYTES = 2 ** 12;
const LINE_FEED = 10;

export const LINE_FAULTS = {
  notJson: { en: "is not valid JSON", zh: "不是有效的 JSON" },
  tooLong: { en: "is longer than the limit of 64 MB", zh: "超过了 64 MB 的长度上限" },
  tooDeep: { en: "is nested deeper than the limit of 1,000 levels", zh: "超过了 1,000 层的嵌套上限" },
} satisfies Record<string, Text>;

/** Thousands of buffers, each used once, would keep the garbage collector busy. */
const spareBuffers: Buffer[] = [];

/** A chunk is valid only until the next one is asked for. */
export function* fileChunks(path: string, from = 0, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  const file = openSync(path, "r");
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let position = from; ; ) {
      const length = readSync(file, buffer, 0, Math.min(chunkBytes, CHUNK_BYTES), position);
      if (length === 0) return;
      position += length;
      yield buffer.subarray(0, length);
    }
  } finally {
    spareBuffers.push(buffer);
    closeSync(file);
  }
}

export const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export function* decompressed(chunks: Iterable<Buffer>): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => ready.push(bufferOf(bytes)));
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += COMPRESSED_PIECE_BYTES) {
      stream.push(Uint8Array.from(chunk.subarray(at, at + COMPRESSED_PIECE_BYTES)));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(0), true);
  yield* ready;
}

export interface Line {
  /** Null if the line is over the limit. */
  text: string | null;
  /** With its line feed. */
  bytes: number;
  /** False for a last line with no line feed, which may still be being written. */
  ended: boolean;
}

export function* splitLines(chunks: Iterable<Buffer>): Generator<Line> {
  let carried: Buffer[] = [];
  let carriedBytes = 0;
  const finish = (tail: Buffer, ended: boolean): Line => {
    const length = carriedBytes + tail.length;
    const text = length > MAX_LINE_BYTES ? null : Buffer.concat([...carried, tail]).toString();
    carried = [];
    carriedBytes = 0;
    return { text, bytes: length + Number(ended), ended };
  };
  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      yield carriedBytes > 0
        ? finish(chunk.subarray(0, end), true)
        : { text: chunk.toString("utf8", start, end), bytes: end + 1 - start, ended: true };
      start = end + 1;
    }
    carriedBytes += chunk.length - start;
    if (carriedBytes > MAX_LINE_BYTES) carried = [];
    else if (start < chunk.length) carried.push(Buffer.from(chunk.subarray(start)));
  }
  if (carriedBytes > 0) yield finish(Buffer.alloc(0), false);
}

function valueNestsTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((inner) => valueNestsTooDeep(inner, depth + 1));
}

function textNestsTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= MAX_NESTING; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && (char === "[" || char === "{")) depth++;
    else if (!inString && (char === "]" || char === "}")) depth--;
  }
  return depth > MAX_NESTING;
}

/** Undefined for a blank line. Throws a `UserError` with one of `LINE_FAULTS`. */
export function parseLine(line: string | null): unknown {
  if (line === null) throw new UserError(LINE_FAULTS.tooLong);
  // Trimming also removes a byte order mark.
  const text = line.trim();
  if (text === "") return undefined;
  // Checking the parsed value is far cheaper, but parsing megabytes of brackets would take gigabytes.
  if (text.length > 2 ** 21 && textNestsTooDeep(text)) throw new UserError(LINE_FAULTS.tooDeep);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new UserError(LINE_FAULTS.notJson);
  }
  if (text.length > 2 * MAX_NESTING && valueNestsTooDeep(value, 1)) throw new UserError(LINE_FAULTS.tooDeep);
  return value;
}
