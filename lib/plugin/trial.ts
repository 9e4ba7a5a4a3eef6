// Tries the router on past messages: would the skill that was really used have been offered?
import type { Item } from "../ledger/facts";
import { ROUTED_TRIGGERS } from "./footprint";
import { type ChoiceOptions, chooseSkills, EARLIER_MESSAGES } from "./ranker/choose";
import { createRanker, type RankedSkill } from "./ranker/ranker";

export interface TurnWithSkill {
  time: number;
  skill: string;
  message: string;
  /** Newest first. */
  earlier: string[];
}

export interface Trial {
  /** Uses of skills that the agent still has. */
  uses: number;
  offered: number;
  /** The skills that were missed, most often first, each with its latest missed message. */
  missed: { skill: string; uses: number; misses: number; message: string }[];
}

/** `texts` holds the opening words of each item. A skill counts once in a turn, however often it is read. */
export function turnsWithSkills(items: Item[], texts: string[]): TurnWithSkill[] {
  const requestOf: number[] = [];
  const turns = new Map<string, TurnWithSkill>();
  const requestBefore = (index: number) => requestOf[items[index]?.parent ?? -1] ?? -1;
  for (const [index, { kind, trigger, skill, error }] of items.entries()) {
    const routed = ROUTED_TRIGGERS.includes(trigger);
    const request = kind === "user" && routed ? index : kind === "reset" ? -1 : requestBefore(index);
    requestOf.push(request);
    const message = texts[request];
    if (!skill || error || !routed || !message) continue;
    const earlier: string[] = [];
    for (let at = requestBefore(request); at >= 0 && earlier.length < EARLIER_MESSAGES; at = requestBefore(at)) {
      earlier.push(texts[at] ?? "");
    }
    turns.set(`${request} ${skill}`, { time: items[request]?.time ?? 0, skill, message, earlier });
  }
  return [...turns.values()];
}

/** Oldest first. A fork repeats its parent's turns, and a copy would be ranked after its original was learned. */
export function inOrderOnce(turns: TurnWithSkill[]): TurnWithSkill[] {
  const distinct = new Map(turns.map((turn) => [`${turn.time} ${turn.skill} ${turn.message}`, turn]));
  return [...distinct.values()].sort((a, b) => a.time - b.time);
}

/** `turns` are oldest first; each is ranked having learned only from those before it. Those before `since` only teach. */
export function runTrial(skills: RankedSkill[], turns: TurnWithSkill[], options: ChoiceOptions, since = 0): Trial {
  const ranker = createRanker(skills);
  const tallies = new Map<string, Trial["missed"][number]>();
  let unlearned: TurnWithSkill[] = [];
  for (const turn of turns.filter(({ skill }) => ranker.has(skill))) {
    if (unlearned[0]?.time !== turn.time) {
      for (const { skill, message } of unlearned) ranker.learn(skill, message);
      unlearned = [];
    }
    unlearned.push(turn);
    if (turn.time < since) continue;
    const tally = tallies.get(turn.skill) ?? { skill: turn.skill, uses: 0, misses: 0, message: "" };
    tallies.set(turn.skill, tally);
    tally.uses++;
    if (chooseSkills(ranker, turn, options).some(({ name }) => name === turn.skill)) continue;
    tally.misses++;
    tally.message = turn.message;
  }
  const all = [...tallies.values()];
  return {
    uses: all.reduce((sum, { uses }) => sum + uses, 0),
    offered: all.reduce((sum, { uses, misses }) => sum + uses - misses, 0),
    missed: all.filter(({ misses }) => misses > 0).sort((a, b) => b.misses - a.misses),
  };
}
