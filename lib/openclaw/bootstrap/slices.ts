// Token counts of parts of a bootstrap file, without a tokenizer.
import { estimateText } from "../../ledger/estimate";
import { type BootstrapFile, TOKEN_SLICE_CHARS } from "../setup";

/** From `start` up to, but not including, `end`. */
export type Range = [start: number, end: number];

export function tokensIn(file: BootstrapFile, [start, end]: Range): number {
  const length = file.text?.length ?? 0;
  let tokens = 0;
  for (let index = Math.floor(start / TOKEN_SLICE_CHARS); index * TOKEN_SLICE_CHARS < Math.min(end, length); index++) {
    const from = index * TOKEN_SLICE_CHARS;
    const to = Math.min(from + TOKEN_SLICE_CHARS, length);
    tokens += ((file.tokensPerSlice[index] ?? 0) * (Math.min(end, to) - Math.max(start, from))) / (to - from);
  }
  return tokens;
}

function estimateSlices(text: string): number[] {
  return Array.from(
    { length: Math.ceil(text.length / TOKEN_SLICE_CHARS) },
    (_, index) => estimateText(text.slice(index * TOKEN_SLICE_CHARS, (index + 1) * TOKEN_SLICE_CHARS)).tokens,
  );
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The file after an edit. Its tokens are estimated, and corrected by how far the estimate was off before the edit. */
export function withText(file: BootstrapFile, text: string): BootstrapFile {
  if (text === file.text) return file;
  const scale = sum(file.tokensPerSlice) / sum(estimateSlices(file.text ?? "")) || 1;
  return { ...file, text, tokensPerSlice: estimateSlices(text).map((tokens) => tokens * scale) };
}

/** The parts of `range` that lie within `ranges`, which are in order and apart. */
export function overlap([start, end]: Range, ranges: readonly Range[]): Range[] {
  return ranges
    .filter(([from, to]) => from < end && to > start)
    .map(([from, to]) => [Math.max(from, start), Math.min(to, end)]);
}

export const charsIn = (ranges: readonly Range[]): number => sum(ranges.map(([start, end]) => end - start));

export const tokensInAll = (file: BootstrapFile, ranges: readonly Range[]): number =>
  sum(ranges.map((range) => tokensIn(file, range)));
