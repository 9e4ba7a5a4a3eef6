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

/** The best `count` of the scores, best first, without sorting the rest. */
function leaders(scores: Scores, count: number): { name: string; score: number }[] {
  const top: { name: string; score: number }[] = [];
  scores.forEach((score, name) => {
    if (score <= (top[count - 1]?.score ?? 0)) return;
    top.splice(top.findLastIndex((other) => other.score >= score) + 1, 0, { name, score });
    top.length = Math.min(top.length, count);
  });
  return top;
}

/** Best first; the always-on skills come on top of `topK`. */
export function chooseSkills(
  ranker: Ranker,
  { message, earlier = [], similarity }: Turn,
  { topK, minScore, alwaysOn }: ChoiceOptions,
): Choice[] {
  const own = ranker.score(message);
  for (const [name, close] of similarity ?? []) own.set(name, 1 - (1 - (own.get(name) ?? 0)) * (1 - close));
  let latest = leaders(own, topK);
  const choices = new Map(latest.map((leader): [string, Choice] => [leader.name, { ...leader, why: "match" }]));

  // The less a message says by itself ("yes, do it"), the more the ones before it count.
  let carry = 1;
  for (const text of earlier.slice(0, EARLIER_MESSAGES)) {
    carry *= FADE * (1 - (latest[0]?.score ?? 0));
    latest = leaders(ranker.score(text), topK);
    for (const { name, score } of latest) {
      const carried = score * carry;
      if (carried > (choices.get(name)?.score ?? 0)) choices.set(name, { name, score: carried, why: "earlier" });
    }
  }

  const ranked = [...choices.values()]
    .filter(({ score }) => score >= minScore)
    .sort((a, b) => b.score - a.score)
    .slice(0, topK);
  const pinned = [...new Set(alwaysOn)].filter(
    (name) => ranker.has(name) && !ranked.some((choice) => choice.name === name),
  );
  return [...ranked, ...pinned.map((name): Choice => ({ name, score: own.get(name) ?? 0, why: "always" }))];
}
