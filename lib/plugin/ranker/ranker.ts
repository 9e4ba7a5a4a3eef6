// BM25 over skills' names and descriptions, and over the past messages that led to each.
import { type Terms, termsOf, wordsOf } from "./terms";

export interface RankedSkill {
  name: string;
  description: string;
}

/** From 0 to 1, by skill name. A skill that matches nothing is absent. */
export type Scores = Map<string, number>;

export interface Ranker {
  has(skill: string): boolean;
  /** Notes that this message led to this skill. An unknown skill is ignored. */
  learn(skill: string, message: string): void;
  score(message: string): Scores;
}

const SATURATION = 2;
const LENGTH_DAMPING = 0.5;
const NAME_WEIGHT = 1.5;
/** For a message that holds every word of a name of several words. */
const WHOLE_NAME_BOOST = 1.5;
const PAST_USE_WEIGHT = 0.4;
const REPEAT_DAMPING = 0.7;
/** This many matches of words that only one skill has make a score of one half. */
const MATCHES_FOR_HALF = 2;

interface Entry {
  name: string;
  /** Its place among the sums of a scoring. */
  slot: number;
  nameWords: string[];
  length: number;
  /** A message that comes again and again, as a cron job's does, is learned once. */
  learned: Set<string>;
}

export function createRanker(skills: RankedSkill[]): Ranker {
  const entries = new Map<string, Entry>();
  const postings = new Map<string, Map<Entry, number>>();
  let totalLength = 0;

  function index(entry: Entry, terms: Terms): void {
    for (const [term, weight] of terms) {
      const posting = postings.get(term) ?? new Map<Entry, number>();
      postings.set(term, posting.set(entry, (posting.get(entry) ?? 0) + weight));
      entry.length += weight;
      totalLength += weight;
    }
  }

  for (const [slot, { name, description }] of skills.entries()) {
    const entry = { name, slot, nameWords: wordsOf(termsOf(name)), length: 0, learned: new Set<string>() };
    entries.set(name, entry);
    index(entry, termsOf(description, 1, termsOf(name, NAME_WEIGHT)));
  }

  const rarity = (holders: number) => Math.log(1 + (entries.size - holders + 0.5) / (holders + 0.5));

  return {
    has: (skill) => entries.has(skill),
    learn(skill, message) {
      const entry = entries.get(skill);
      if (!entry || entry.learned.has(message)) return;
      entry.learned.add(message);
      index(entry, termsOf(message, PAST_USE_WEIGHT));
    },
    score(message) {
      const sums = new Float64Array(skills.length);
      const averageLength = totalLength / entries.size;
      const terms = termsOf(message);
      for (const [term, weight] of terms) {
        const posting = postings.get(term);
        if (!posting) continue;
        const worth = (Math.min(weight, weight ** REPEAT_DAMPING) * rarity(posting.size)) / rarity(1);
        posting.forEach((count, entry) => {
          const damping = SATURATION * (1 - LENGTH_DAMPING + (LENGTH_DAMPING * entry.length) / averageLength);
          sums[entry.slot] = (sums[entry.slot] ?? 0) + (worth * count * (SATURATION + 1)) / (count + damping);
        });
      }
      const scores: Scores = new Map();
      for (const { name, slot, nameWords } of entries.values()) {
        const sum = sums[slot];
        if (!sum) continue;
        const named = nameWords.length > 1 && nameWords.every((word) => terms.has(word));
        const matches = named ? sum * WHOLE_NAME_BOOST : sum;
        scores.set(name, matches / (matches + MATCHES_FOR_HALF));
      }
      return scores;
    },
  };
}
