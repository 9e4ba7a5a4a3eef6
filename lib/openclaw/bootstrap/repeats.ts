// Passages that the model is sent more than once, within one bootstrap file or across them.
import { hasMaskedSecret } from "../../text/secrets";
import type { BootstrapFile } from "../setup";
import type { InjectedFile } from "./inject";
import { markdownLines } from "./lines";
import { charsIn, overlap, type Range, tokensIn } from "./slices";

export interface Copy {
  file: string;
  range: Range;
}

export interface Repeat {
  text: string;
  /** In prompt order; at least two. */
  copies: Copy[];
  /** Of all copies but the first, in one request. */
  wastedTokens: number;
}

interface Sentence extends Copy {
  key: string;
  tokens: number;
}

/** Shorter sentences repeat by nature ("Be brief."). A Chinese character says about as much as three letters. */
const MIN_LETTERS = 30;
const SENTENCE = /\S.*?(?:[.!?](?=\s|$)|[。！？]|$)/g;
const LIST_MARK = /^\s*(?:[-*+>]|\d+[.)])\s+(?:\[[ x]\]\s+)?/;

/** Case, spacing and punctuation make no difference; "" for a sentence that is not compared. */
function keyOf(sentence: string): string {
  const key = sentence.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const letters = key.length + 2 * key.replace(/[^\p{Script=Han}]/gu, "").length;
  // Two masked secrets look alike without being the same.
  return letters < MIN_LETTERS || hasMaskedSecret(sentence) ? "" : key;
}

/** Code and table rows are left out, because they repeat for good reasons. */
function sentencesOf(file: BootstrapFile, kept: readonly Range[]): Sentence[] {
  const prose = markdownLines(file.text ?? "").filter(({ kind, text }) => kind === "prose" && !/^\s*\|/.test(text));
  return prose.flatMap((line) => {
    const indent = line.text.match(LIST_MARK)?.[0].length ?? 0;
    return [...line.text.slice(indent).matchAll(SENTENCE)].map(({ 0: text, index }) => {
      const start = line.start + indent + index;
      const range: Range = [start, start + text.length];
      const key = charsIn(overlap(range, kept)) === text.length ? keyOf(text) : "";
      return { file: file.name, range, key, tokens: key ? tokensIn(file, range) : 0 };
    });
  });
}

/** Dearest first. Only what is really sent counts, so `injected` is one run's from `injectBootstrap`. */
export function findRepeats(files: readonly BootstrapFile[], injected: readonly InjectedFile[]): Repeat[] {
  const texts = new Map(files.map((file) => [file.name, file.text ?? ""]));
  const sentences = files.flatMap((file) => {
    const sent = injected.find(({ name }) => name === file.name);
    return sent ? sentencesOf(file, sent.kept) : [];
  });
  const places = new Map<string, number[]>();
  sentences.forEach(({ key }, index) => {
    const indexes = places.get(key) ?? [];
    if (key) places.set(key, indexes);
    indexes.push(index);
  });

  const repeats: { last: number[]; copies: Sentence[] }[] = [];
  const adjoins = (copy: Copy | undefined, next: Copy | undefined) =>
    copy &&
    next?.file === copy.file &&
    /^[\s\-*+>\d.)]*$/.test(texts.get(copy.file)?.slice(copy.range[1], next.range[0]) ?? "");
  for (const indexes of places.values()) {
    if (indexes.length < 2) continue;
    const copies = indexes.flatMap((index) => sentences[index] ?? []);
    const previous = repeats.at(-1);
    // A sentence that follows the previous one wherever either stands belongs to the same passage.
    const continues =
      previous?.last.length === indexes.length &&
      indexes.every((index, i) => previous.last[i] === index - 1 && adjoins(previous.copies[i], copies[i]));
    if (!continues) {
      repeats.push({ last: indexes, copies });
      continue;
    }
    previous.last = indexes;
    previous.copies = previous.copies.map((copy, i) => ({
      ...copy,
      range: [copy.range[0], copies[i]?.range[1] ?? copy.range[1]],
      tokens: copy.tokens + (copies[i]?.tokens ?? 0),
    }));
  }
  return repeats
    .map(({ copies }) => ({
      text: texts.get(copies[0]?.file ?? "")?.slice(...(copies[0]?.range ?? [])) ?? "",
      copies: copies.map(({ file, range }) => ({ file, range })),
      wastedTokens: copies.slice(1).reduce((sum, copy) => sum + copy.tokens, 0),
    }))
    .sort((a, b) => b.wastedTokens - a.wastedTokens);
}

/** The file's text without the copies that come after each passage's first, nor the lines that they leave empty. */
export function withoutRepeats(file: BootstrapFile, repeats: readonly Repeat[]): string {
  const text = file.text ?? "";
  const cuts = repeats
    .flatMap((repeat) => repeat.copies.slice(1))
    .filter((copy) => copy.file === file.name)
    .map((copy) => copy.range)
    .sort((a, b) => a[0] - b[0]);
  const GAP = "\uffff";
  const marked = [...cuts, [text.length]]
    .map(([start], index) => text.slice(cuts[index - 1]?.[1] ?? 0, start))
    .join(GAP);
  return marked
    .split(/(?<=\n)/)
    .filter((line) => !line.includes(GAP) || line.replace(LIST_MARK, "").replaceAll(GAP, "").trim() !== "")
    .join("")
    .replace(new RegExp(` ?(?:${GAP} ?)+(?=\\r?$)|${GAP} ?`, "gm"), "");
}
