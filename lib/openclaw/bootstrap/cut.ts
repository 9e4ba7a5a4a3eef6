// How each version cuts a bootstrap file that is over its cap. The markers are part of what the model is sent.
import { has } from "../versions";
import { digestRules, pickRules } from "./digest";
import type { Range } from "./slices";

/** A stretch of the file, or text that OpenClaw puts in. */
export type Piece = { text: string; range?: Range };

export const joinPieces = (pieces: Piece[]): string => pieces.map((piece) => piece.text).join("");

const splitsPair = (text: string, index: number): boolean => (text.codePointAt(index - 1) ?? 0) > 0xffff;

/** The first `max` characters, less half an emoji. */
export function clipPieces(pieces: Piece[], max: number): Piece[] {
  let left = splitsPair(joinPieces(pieces), max) ? max - 1 : max;
  return pieces.flatMap(({ text, range }) => {
    const kept = text.slice(0, left);
    left -= kept.length;
    if (kept === "") return [];
    return { text: kept, range: range && kept !== text ? [range[0], range[0] + kept.length] : range };
  });
}

function ends(text: string, head: number, tail: number, version: string): [Piece, Piece] {
  const spare = (index: number) => Number(has(version, "contextualDigest") && splitsPair(text, index));
  const headEnd = head - spare(head);
  const tailStart = text.length - tail + spare(text.length - tail);
  return [
    { text: text.slice(0, headEnd), range: [0, headEnd] },
    { text: text.slice(tailStart), range: [tailStart, text.length] },
  ];
}

const joined = (pieces: Piece[], separator: string): Piece[] =>
  pieces
    .filter(({ text }) => text !== "")
    .flatMap((piece, index) => (index > 0 ? [{ text: separator }, piece] : piece));

const readMore = (name: string): string => `[...truncated, read ${name} for full content...]`;
const keptNote = (name: string, kept: string, length: number): string =>
  `…(truncated ${name}: kept ${kept} chars of ${length})…`;
const longMarker = (name: string, head: number, tail: number, length: number): string =>
  `\n${readMore(name)}\n${keptNote(name, `${head}+${tail}`, length)}\n`;

function cutFixedShares(text: string, name: string, cap: number, version: string): Piece[] {
  const [head, tail] = [Math.floor(cap * 0.7), Math.floor(cap * 0.2)];
  const [first, last] = ends(text, head, tail, version);
  return [first, { text: `\n${longMarker(name, head, tail, text.length)}\n` }, last];
}

/** The marker counts against the cap and names the sizes that it leaves, so they settle in up to three rounds. */
function cutWithinCap(text: string, name: string, cap: number, version: string): Piece[] {
  const roomy = cap - longMarker(name, 0, 0, text.length).length >= 18;
  const marker = (head: number, tail: number) =>
    roomy ? longMarker(name, head, tail, text.length) : `[…truncated ${head}+${tail}/${text.length}]`;
  const frame = (head: number, tail: number) =>
    marker(head, tail).length + (roomy ? Math.sign(head) + Math.sign(tail) : 0);

  let [head, tail] = [0, 0];
  for (let round = 0; round < 3; round++) {
    const room = Math.max(0, cap - frame(head, tail));
    [head, tail] = [Math.floor(room * 0.75), Math.floor(room * 0.25)];
  }
  while (head + tail > 0 && head + tail + frame(head, tail) > cap) {
    const excess = head + tail + frame(head, tail) - cap;
    if (tail > 0) tail = Math.max(0, tail - excess);
    else head = Math.max(0, head - excess);
  }
  if (head + tail === 0 && 1 + frame(1, 0) <= cap) head = 1;
  const [first, last] = ends(text, head, tail, version);
  return clipPieces(joined([first, { text: marker(head, tail) }, last], roomy ? "\n" : ""), cap);
}

/** AGENTS.md keeps a digest of its rule-like lines between head and tail. Tail, head and digest give way in turn. */
function cutWithDigest(text: string, cap: number, version: string): Piece[] {
  const rules = digestRules(text, version);
  let [head, room, tail] = [Math.floor(cap * 0.45), Math.floor(cap * 0.35), Math.floor(cap * 0.15)];
  for (;;) {
    const picked = pickRules(rules, room);
    const lines = picked.flatMap((rule) => rule.lines);
    const omitted = rules.length - picked.length;
    const kept = `${head}+policy ${joinPieces(joined(lines, "\n")).length}+${tail}`;
    const [first, last] = ends(text, head, tail, version);
    const pieces = joined(
      [
        first,
        { text: readMore("AGENTS.md") },
        { text: lines.length > 0 ? "[Policy digest from AGENTS.md]" : "" },
        ...lines,
        { text: omitted > 0 && room > 0 ? `[...${omitted} more policy lines omitted...]` : "" },
        { text: keptNote("AGENTS.md", kept, text.length) },
        last,
      ],
      "\n",
    );
    const excess = joinPieces(pieces).length - cap;
    if (excess <= 0) return pieces;
    if (tail > 0) tail = Math.max(0, tail - excess);
    else if (head > 1) head = Math.max(1, head - excess);
    else if (room > 0) room = Math.max(0, room - excess);
    else return clipPieces(pieces, cap);
  }
}

/** `text` has no trailing white space, and `name` no folder. */
export function cutFile(text: string, name: string, cap: number, version: string): Piece[] {
  if (text.length <= cap) return [{ text, range: [0, text.length] }];
  if (!has(version, "digestTruncation")) return cutFixedShares(text, name, cap, version);
  return name === "AGENTS.md" ? cutWithDigest(text, cap, version) : cutWithinCap(text, name, cap, version);
}
