// Which skills and tools an agent really used.
import { memoize } from "../openclaw/memoize";
import type { AgentHistory } from "./agents";

export interface Uses {
  /** Calls by skill name, and by tool name as the model sees it. */
  skills: Map<string, number>;
  tools: Map<string, number>;
}

/** All of the loaded history counts, whatever the filter: a use outside it is still a use. */
export const usesOf = memoize(({ sessions }: AgentHistory): Uses => {
  const uses: Uses = { skills: new Map(), tools: new Map() };
  const count = (counts: Map<string, number>, name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const { record } of sessions) {
    for (const { kind, tool, skill } of record.conversation.items) {
      if (kind !== "result") continue;
      count(uses.tools, tool);
      if (skill) count(uses.skills, skill.startsWith("mcporter:") ? "mcporter" : skill);
    }
  }
  return uses;
});
