// Which message led to which skill: what the router learns from.
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { textAt } from "../openclaw/config/json";
import { parseJson, readText } from "../openclaw/home/files";
import { maskSecrets } from "../text/secrets";
import { createRanker, type RankedSkill, type Ranker } from "./ranker/ranker";

export interface PastUse {
  agent: string;
  skill: string;
  message: string;
}

const MAX_USES = 2000;
const MAX_MESSAGE_CHARS = 300;

export const usesAsText = (uses: PastUse[]): string =>
  uses
    .slice(-MAX_USES)
    .map((use) => `${JSON.stringify({ ...use, message: maskSecrets(use.message).slice(0, MAX_MESSAGE_CHARS) })}\n`)
    .join("");

/** A missing file or a torn line only means less to learn from. */
export function readUses(file: string): PastUse[] {
  return (readText(file) ?? "").split("\n").flatMap((line) => {
    const [agent, skill, message] = ["agent", "skill", "message"].map((key) => textAt(parseJson(line), key));
    return agent && skill && message ? [{ agent, skill, message }] : [];
  });
}

export function appendUse(file: string, use: PastUse): void {
  const uses = readUses(file);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (uses.length < 1.5 * MAX_USES) appendFileSync(file, usesAsText([use]), { mode: 0o600 });
  else writeFileAtomic.sync(file, usesAsText([...uses, use]), { mode: 0o600 });
}

export function trainedRanker(skills: RankedSkill[], uses: PastUse[], agent: string): Ranker {
  const ranker = createRanker(skills);
  for (const use of uses) if (use.agent === agent) ranker.learn(use.skill, use.message);
  return ranker;
}
