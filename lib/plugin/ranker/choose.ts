// Chooses the skills to offer for a turn. The plugin, the `route` command and the dashboard all go through here.
import type { RouterOptions } from "../options";
import type { Ranker, Scores } from "./ranker";

export interface Choice {
  name: string;
  score: number;
  why: "match" | "earlier" | "always";
}

export type ChoiceOptions = Pick<RouterOptions, "topK" | "minScore" | "alwaysOn">;

interface Turn {
  message: string;
  /** The messages before it, newest first. */
  earlier?: string[];
  /** From an embeddings endpoint. */
  similarity?: Scores;
}

/** How far back a run of follow-ups can reach. */
export const EARLIER_MESSAGES = 3;
const FADE = 0.8;

const best = (scores: Scores): number => [...scores.values()].reduce((most, score) => Math.max(most, score), 0);

/** Best first; the always-on skills come on top of `topK`. */
export function chooseSkills(
  ranker: Ranker,
  { message, earlier = [], similarity }: Turn,
  { topK, minScore, alwaysOn }: ChoiceOptions,
): Choice[] {
  let scores = ranker.score(message);
  for (const [name, close] of similarity ?? []) scores.set(name, 1 - (1 - (scores.get(name) ?? 0)) * (1 - close));
  const choices = new Map<string, Choice>();
  for (const [name, score] of scores) choices.set(name, { name, score, why: "match" });

  // The less a message says by itself ("yes, do it"), the more the ones before it count.
  let carry = 1;
  for (const text of earlier.slice(0, EARLIER_MESSAGES)) {
    carry *= FADE * (1 - best(scores));
    scores = ranker.score(text);
    for (const [name, score] of scores) {
      if (score * carry > (choices.get(name)?.score ?? 0))
        choices.set(name, { name, score: score * carry, why: "earlier" });
    }
  }

  const ranked = [...choices.values()]
    .filter(({ score }) => score > 0 && score >= minScore)
    .sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1))
    .slice(0, topK);
  const pinned = [...new Set(alwaysOn)].filter(
    (name) => ranker.has(name) && !ranked.some((choice) => choice.name === name),
  );
  return [...ranked, ...pinned.map((name): Choice => ({ name, score: choices.get(name)?.score ?? 0, why: "always" }))];
}
