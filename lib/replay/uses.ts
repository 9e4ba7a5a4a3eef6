// How often each skill, server and tool was really used in a period, and when last.
import { memoize } from "../openclaw/memoize";
import type { McpServer, Skill } from "../openclaw/setup";
import type { HistorySession, RequestFilter } from "./outcome";

export interface Use {
  count: number;
  /** 0 if never. */
  last: number;
}

export interface Uses {
  /** By the name of the tool that ran, also where it was reached through Tool Search. */
  tools: Map<string, Use>;
  skills: Map<string, Use>;
  /** By server, for calls through the mcporter skill. */
  mcporter: Map<string, Use>;
}

const MCPORTER = "mcporter";
export const NEVER: Use = { count: 0, last: 0 };

const together = (a: Use | undefined, b: Use): Use => ({
  count: (a?.count ?? 0) + b.count,
  last: Math.max(a?.last ?? 0, b.last),
});

/** Takes a history, or one agent's sessions with no filter. */
export const usesIn = memoize(
  ({ sessions, filter = {} }: { sessions: HistorySession[]; filter?: RequestFilter }): Uses => {
    const uses: Uses = { tools: new Map(), skills: new Map(), mcporter: new Map() };
    // Forks and rewritten branches repeat results.
    const seen = new Map<number, number[]>();
    const { since = 0, until = Number.POSITIVE_INFINITY } = filter;
    for (const { record } of sessions) {
      for (const { kind, time, tool, skill, argHash } of record.conversation.items) {
        if (kind !== "result" || time < since || time >= until) continue;
        const calls = seen.get(time);
        if (calls?.includes(argHash) && uses.tools.has(tool)) continue;
        if (calls) calls.push(argHash);
        else seen.set(time, [argHash]);

        const use = { count: 1, last: time };
        uses.tools.set(tool, together(uses.tools.get(tool), use));
        const server = skill.startsWith(`${MCPORTER}:`) ? skill.slice(MCPORTER.length + 1) : "";
        const name = server ? MCPORTER : skill;
        if (name) uses.skills.set(name, together(uses.skills.get(name), use));
        if (server) uses.mcporter.set(server, together(uses.mcporter.get(server), use));
      }
    }
    return uses;
  },
);

/** A transcript names a skill by its folder, which need not be the name that the skill gives itself. */
export const skillNames = ({ name, location }: Skill): string[] => [
  ...new Set([name, location.split(/[\\/]/).at(-2) ?? name]),
];

export const skillUse = (uses: Uses, skill: Skill): Use =>
  skillNames(skill).reduce((sum, name) => together(uses.skills.get(name), sum), NEVER);

export const toolUse = (uses: Uses, tool: string): Use => uses.tools.get(tool) ?? NEVER;

export function serverUse(uses: Uses, server: McpServer): Use {
  const own = [...uses.tools].filter(([tool]) => tool.startsWith(`${server.safeName}__`));
  return own.reduce((sum, [, use]) => together(use, sum), NEVER);
}
