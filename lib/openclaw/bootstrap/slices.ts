// Token counts of parts of a bootstrap file, without a tokenizer.
import { estimateText } from "../../ledger/estimate";
import { type BootstrapFile, TOKEN_SLICE_CHARS } from "../setup";

/** From `start` up to, but not including, `end`. */
export type Range = [start: number, end: number];

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The parts of `range` that lie within `ranges`, which are in order and apart. */
export function overlap([start, end]: Range, ranges: readonly Range[]): Range[] {
  return ranges
    .map(([from, to]): Range => [Math.max(from, start), Math.min(to, end)])
    .filter(([from, to]) => from < to);
}

export const charsIn = (ranges: readonly Range[]): number => sum(ranges.map(([start, end]) => end - start));

/** The slices of a text that `range` touches. */
function slicesOver(text: string, [start, end]: Range): Range[] {
  const first = Math.floor(start / TOKEN_SLICE_CHARS);
  const count = Math.ceil(Math.min(end, text.length) / TOKEN_SLICE_CHARS) - first;
  return Array.from({ length: Math.max(0, count) }, (_, index) => {
    const from = (first + index) * TOKEN_SLICE_CHARS;
    return [from, Math.min(from + TOKEN_SLICE_CHARS, text.length)];
  });
}

const estimateIn = (text: string, range: Range): number => estimateText(text.slice(...range)).tokens;

/** A slice's count is divided by estimate, not by length, because Chinese is several times as dense as English. */
export function tokensIn(file: BootstrapFile, [start, end]: Range): number {
  const text = file.text ?? "";
  const parts = slicesOver(text, [start, end]).map(([from, to]) => {
    const tokens = file.tokensPerSlice[from / TOKEN_SLICE_CHARS] ?? 0;
    const upTo = (at: number) =>
      at <= from ? 0 : at >= to ? 1 : estimateIn(text, [from, at]) / estimateIn(text, [from, to]);
    return tokens * Math.max(0, upTo(end) - upTo(start) || 0);
  });
  return sum(parts);
}

export const tokensInAll = (file: BootstrapFile, ranges: readonly Range[]): number =>
  sum(ranges.map((range) => tokensIn(file, range)));

/** The file after an edit. What lies before and after the edit keeps its measured tokens; the rest is estimated. */
export function withText(file: BootstrapFile, text: string): BootstrapFile {
  const old = file.text ?? "";
  if (text === file.text) return file;
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === text[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;

  const shift = old.length - text.length;
  const oldEstimate = sum(slicesOver(old, [0, old.length]).map((slice) => estimateIn(old, slice)));
  const correction = sum(file.tokensPerSlice) / oldEstimate || 1;
  const tokensPerSlice = slicesOver(text, [0, text.length]).map(([from, to]) => {
    const edited = overlap([from, to], [[head, text.length - tail]]).map((range) => estimateIn(text, range));
    const before = overlap([from, to], [[0, head]]);
    const after = overlap([from + shift, to + shift], [[old.length - tail, old.length]]);
    return tokensInAll(file, [...before, ...after]) + sum(edited) * correction;
  });
  return { ...file, text, tokensPerSlice };
}
