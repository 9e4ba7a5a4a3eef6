// The real o200k count, for the small texts that the user edits. Loading takes a quarter of a second: import it late.
import { countTokens as countO200k } from "gpt-tokenizer/encoding/o200k_base";

/** Text such as `<|endoftext|>` is counted as the plain text that it is. */
const PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** The tokenizer slows down on long runs of one letter, so it is never given more than this at once. */
const BLOCK_CHARS = 10_000;

const countPieces = (text: string, chars: number): number[] =>
  Array.from({ length: Math.ceil(text.length / chars) }, (_, i) =>
    countO200k(text.slice(i * chars, (i + 1) * chars), PLAIN_TEXT),
  );

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

export const countTokens = (text: string): number => sum(countPieces(text, BLOCK_CHARS));

/** Tokens of each `sliceChars` characters. Cutting splits words, so the slices are scaled to sum to the whole. */
export function countSlices(text: string, sliceChars: number): number[] {
  const slices = countPieces(text, sliceChars);
  const scale = countTokens(text) / sum(slices);
  return slices.map((tokens) => Math.round(tokens * scale * 10) / 10);
}
