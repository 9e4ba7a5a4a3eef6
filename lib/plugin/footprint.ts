// The o200k tokens that the plugin puts on the wire, for the simulator and the treemap. Pure, with no tokenizer.
import type { Trigger } from "../ledger/facts";
import type { Settings } from "../openclaw/settings";
import type { Skill } from "../openclaw/setup";
import { AGENT_FOLDER, blockMessage, catalogueStandIn, offerBlock, offerLine, shorten } from "./wording";

export interface RouterFootprint {
  /** What replaces OpenClaw's catalogue in the system prompt, its preamble and limit notice included. */
  systemTokens: number;
  /** One offer of `topK` skills of average size. A message with fewer matches gets less, and "hello" none. */
  turnTokens: number;
}

/** Heartbeats and system events have no request to rank skills by, so they get the index only. */
export const ROUTED_TRIGGERS: readonly Trigger[] = ["chat", "cron", "subagent"];

/** A word after a space is mostly one token. Parts of names and paths break up sooner. */
const PIECE = / [A-Z]?[a-z]{1,6}|[-/._]?[A-Z]?[a-z]{1,5}|[A-Z]{1,2}|\d{1,3}| ?[^\s\w\u2e80-\uffff]{1,2}\n?|\S|\n/g;
const countPieces = (text: string): number => text.match(PIECE)?.length ?? 0;

function lineTokens(skill: Skill): number {
  const sent = skill.description ? shorten(skill.description).length : 0;
  const description = sent ? (skill.descriptionTokens * sent) / skill.descriptionChars : skill.descriptionTokens;
  return countPieces(offerLine({ ...skill, description: "" })) + description;
}

/** The size of an offer of exactly these skills. */
export function offerTokens(skills: Skill[]): number {
  if (skills.length === 0) return 0;
  return Math.round(skills.reduce((sum, skill) => sum + lineTokens(skill), countPieces(offerBlock([]))));
}

/** Takes all of an agent's skills, and uses those without a gate. */
export function routerFootprint(skills: Skill[], router: NonNullable<Settings["skillRouter"]>): RouterFootprint {
  const eligible = skills.filter((skill) => skill.gate === null);
  if (eligible.length === 0) return { systemTokens: 0, turnTokens: 0 };
  const listFile = router.namesIndex ? null : `${AGENT_FOLDER}/skills-0a1b2c3d4e5f.txt`;
  const frame = countPieces(offerBlock([]));
  const line = (offerTokens(eligible) - frame) / eligible.length;
  const offered = Math.min(router.topK, eligible.length);
  return {
    systemTokens: countPieces(catalogueStandIn(eligible, listFile)),
    turnTokens: offered && Math.round(frame + offered * line),
  };
}

const blocked = blockMessage(3);

/** The whole result of a blocked call. */
export const BLOCK_MESSAGE_SIZE = { chars: blocked.length, tokens: countPieces(blocked) };

/** Tools whose results are definitions that a cut would make useless. */
const DEFINITION_TOOLS = new Set(["tool_search", "tool_describe"]);

/** The cap in tokens on one result, its cut marker included, or null. A skill's own text is never cut. */
export function resultCap(caps: Settings["toolResultCaps"], tool: string, readsSkill: boolean): number | null {
  if (readsSkill) return null;
  const own = Object.hasOwn(caps, tool) ? caps[tool] : undefined;
  return (own ?? (DEFINITION_TOOLS.has(tool) ? undefined : caps["*"])) || null;
}
