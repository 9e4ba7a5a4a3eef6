// The proposed `lean` profile: what the history shows in use stays, and other skills and servers go.
import type { Change } from "../openclaw/scenario";
import type { AgentSetup } from "../openclaw/setup";
import type { History } from "../replay/outcome";
import { serverUse, skillUse, usesIn } from "../replay/uses";
import { withoutOverruled } from "./changes";

/** Built-in tools stay: one that was never called, such as `message`, may be how the agent reports trouble. */
export function proposeLean(setups: AgentSetup[], history: History): Change[] {
  // With no history, nothing is known to be unused.
  if (history.sessions.every(({ record }) => record.conversation.calls.length === 0)) return [];
  const uses = usesIn(history);
  const skills = setups.flatMap((setup) => setup.skills).filter(({ gate }) => gate === null || gate === "disabled");
  const used = new Set(skills.filter((skill) => skillUse(uses, skill).count > 0).map((skill) => skill.name));
  const servers = setups.flatMap((setup) => setup.servers).filter((server) => serverUse(uses, server).count === 0);
  return withoutOverruled([
    ...skills
      .filter(({ name }) => !used.has(name))
      .map(({ name }): Change => ({ type: "skill", name, enabled: false })),
    ...servers.map(({ name }): Change => ({ type: "mcp-server", name, enabled: false })),
  ]);
}
