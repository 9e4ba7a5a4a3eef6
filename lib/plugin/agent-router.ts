// The router as it would stand for an agent in the store: its skills, and what its history teaches.
import { memoize } from "../openclaw/memoize";
import type { AgentSetup, Skill } from "../openclaw/setup";
import type { History } from "../replay/outcome";
import { loadHistory } from "../store/history";
import { configOf, setupsOf } from "../store/homes";
import { previewsOf } from "../store/session-detail";
import type { Store } from "../store/store";
import { UserError } from "../text/text";
import { optionsIn } from "./install";
import { type PastUse, trainedRanker } from "./past-uses";
import { inOrderOnce, type TurnWithSkill, turnsWithSkills } from "./trial";

export const eligibleSkills = (setup: AgentSetup): Skill[] => setup.skills.filter(({ gate }) => gate === null);

type TurnsByAgent = Map<string, TurnWithSkill[]>;

async function readTurns(store: Store, history: History): Promise<TurnsByAgent> {
  const turns: TurnsByAgent = new Map();
  for (const { id, record } of history.sessions) {
    const { items } = record.conversation;
    if (!items.some(({ skill }) => skill)) continue;
    const texts = (await previewsOf(store, id)).map(({ text }) => text);
    const own = turns.get(record.agent) ?? [];
    turns.set(record.agent, own);
    for (const turn of turnsWithSkills(items, texts)) own.push(turn);
  }
  return new Map([...turns].map(([agent, own]) => [agent, inOrderOnce(own)]));
}

const turnsOf = memoize(readTurns);

/** Every turn of a home in which a skill was read, oldest first. */
export const pastTurns = async (store: Store, home: number): Promise<TurnsByAgent> =>
  turnsOf(store, await loadHistory(store, { home }));

export async function pastUses(store: Store, home: number): Promise<PastUse[]> {
  return [...(await pastTurns(store, home))]
    .flatMap(([agent, turns]) => turns.map((turn) => ({ agent, ...turn })))
    .sort((a, b) => a.time - b.time)
    .map(({ agent, skill, message }) => ({ agent, skill, message }));
}

/** The named agent, or else the first one with skills. */
export const chosenSetup = (setups: AgentSetup[], agent: string | undefined): AgentSetup | undefined =>
  setups.find((setup) => (agent ? setup.agent === agent : eligibleSkills(setup).length > 0));

export async function agentRouter(store: Store, home: number | undefined, agent: string | undefined) {
  const setup = home === undefined ? undefined : chosenSetup(await setupsOf(store, home), agent);
  const skills = setup ? eligibleSkills(setup) : [];
  if (home === undefined || !setup || skills.length === 0) {
    throw new UserError({
      en: "No skills were found. Name an OpenClaw home with --state-dir, or a folder of skills with --skills.",
      zh: "未找到技能。请用 --state-dir 指定 OpenClaw 主目录，或用 --skills 指定技能文件夹。",
    });
  }
  return {
    skills,
    ranker: trainedRanker(skills, await pastUses(store, home), setup.agent),
    options: optionsIn((await configOf(store, home)) ?? {}).router,
  };
}
