// Turns English or Chinese text into weighted terms. Both languages meet in English stems and in topics.
import { stem } from "porter2";
import { splitChinese } from "./chinese";
import words from "./vocabulary/words.json";

export type Terms = Map<string, number>;

/** For words such as "help" and "find", which any request may hold. */
const WEAK_WEIGHT = 0.3;
/** A topic is what lets "umbrella" find a skill that speaks of "forecasts". */
const TOPIC_WEIGHT = 1.2;
const CHARACTER_PAIR_WEIGHT = 0.7;

const stemsOf = (list: string): string[] => list.split(" ").map((word) => stem(word));
const STOP_WORDS = new Set(words.stopWords.split(" "));
const WEAK_STEMS = new Set(stemsOf(words.weakWords));

const TOPICS = new Map<string, string[]>();
for (const [topic, members] of Object.entries(words.topics)) {
  for (const member of new Set(stemsOf(members))) TOPICS.set(member, [...(TOPICS.get(member) ?? []), `#${topic}`]);
}

function add(terms: Terms, term: string, weight: number): void {
  terms.set(term, (terms.get(term) ?? 0) + weight);
}

function addWord(terms: Terms, word: string, weight: number): void {
  if (STOP_WORDS.has(word)) return;
  const root = stem(word);
  if (WEAK_STEMS.has(root)) {
    add(terms, root, weight * WEAK_WEIGHT);
    return;
  }
  add(terms, root, weight);
  const topics = TOPICS.get(root) ?? [];
  for (const topic of topics) add(terms, topic, (weight * TOPIC_WEIGHT) / Math.sqrt(topics.length));
}

function addChinese(terms: Terms, run: string, weight: number): void {
  let previous = "";
  for (const { word, english, certainty } of splitChinese(run)) {
    const keywords = english ? english.split(" ") : [];
    // A dictionary gives the commonest sense first.
    for (const [at, keyword] of keywords.entries()) addWord(terms, keyword, (weight * certainty) / (1 + at / 2));
    // Pairs of characters match Chinese to Chinese, whether or not the glossary knows the word.
    const characters = certainty === 0 ? "" : previous + word;
    for (let at = 0; at + 2 <= characters.length; at++)
      add(terms, characters.slice(at, at + 2), weight * CHARACTER_PAIR_WEIGHT);
    previous = characters.slice(-1);
  }
}

/** The terms without their topics. */
export const wordsOf = (terms: Terms): string[] => [...terms.keys()].filter((term) => !term.startsWith("#"));

export function termsOf(text: string, weight = 1, terms: Terms = new Map()): Terms {
  const runs = text.normalize("NFKC").matchAll(/(\p{sc=Han}+)|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}]){1,40}/gu);
  for (const [run, han] of runs) {
    if (han) {
      addChinese(terms, han, weight);
      continue;
    }
    const parts = run.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
    if (parts.length > 1) addWord(terms, run.toLowerCase(), weight);
    for (const part of parts) addWord(terms, part.toLowerCase(), weight);
  }
  return terms;
}
