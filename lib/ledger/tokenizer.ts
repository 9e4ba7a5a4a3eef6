// The real o200k count, for the small texts that the user edits. Loading takes a quarter of a second: import it late.
import { countTokens as countO200k } from "gpt-tokenizer/encoding/o200k_base";

/** Text such as `<|endoftext|>` is counted as the plain text that it is. */
const PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export const countTokens = (text: string): number => countO200k(text, PLAIN_TEXT);

/** Tokens of each `sliceChars` characters. Cutting splits words, so the slices are scaled to sum to the whole. */
export function countSlices(text: string, sliceChars: number): number[] {
  const slices: number[] = [];
  for (let start = 0; start < text.length; start += sliceChars) {
    slices.push(countTokens(text.slice(start, start + sliceChars)));
  }
  const scale = countTokens(text) / slices.reduce((sum, tokens) => sum + tokens, 0);
  return slices.map((tokens) => Math.round(tokens * scale * 10) / 10);
}
