// A scenario in the URL. Switches are grouped, so that a hundred skills still make a link that can be sent.
import type { Change, Scenario } from "@/lib/openclaw/scenario";
import type { Settings } from "@/lib/openclaw/settings";

export const SCENARIO_PARAM = "scenario";

type Packed = Change | { type: "skill" | "tool"; enabled: boolean; agent?: string; names: string[] };

export function packScenario({ changes }: Scenario): string {
  const packed: Packed[] = [];
  for (const change of changes) {
    const last = packed.at(-1);
    if (change.type !== "skill" && change.type !== "tool") packed.push(change);
    else if (
      last &&
      "names" in last &&
      last.type === change.type &&
      last.enabled === change.enabled &&
      last.agent === change.agent
    )
      last.names.push(change.name);
    else packed.push({ type: change.type, enabled: change.enabled, agent: change.agent, names: [change.name] });
  }
  return packed.length > 0 ? JSON.stringify(packed) : "";
}

/** Null for text that is no scenario. The server checks the changes themselves. */
export function unpackScenario(text: string): Scenario | null {
  try {
    const changes = (JSON.parse(text || "[]") as Packed[]).flatMap((entry): Change[] => {
      if (entry.type === "settings") return [{ ...entry, values: { ...entry.values } }];
      if (!("names" in entry)) return [entry];
      const { names, ...change } = entry;
      return names.map((name) => ({ ...change, name }));
    });
    return { changes };
  } catch {
    return null;
  }
}

export const settingsIn = ({ changes }: Scenario, agent?: string): Partial<Settings> =>
  Object.assign(
    {},
    ...changes.map((change) => (change.type === "settings" && change.agent === agent ? change.values : {})),
  );

/** Sets values; one that is undefined goes back to today's. Changes for single agents stay last, so that they win. */
export function withSettings(scenario: Scenario, next: Partial<Settings>, agent?: string): Scenario {
  const values = Object.fromEntries(
    Object.entries({ ...settingsIn(scenario, agent), ...next }).filter(([, value]) => value !== undefined),
  );
  const others = scenario.changes.filter((change) => change.type !== "settings" || change.agent !== agent);
  const own: Change[] = Object.keys(values).length > 0 ? [{ type: "settings", agent, values }] : [];
  return { changes: agent ? [...others, ...own] : [...own, ...others] };
}

/** Replaces the changes that `isReplaced` names. */
export const withChanges = (
  { changes }: Scenario,
  isReplaced: (change: Change) => boolean,
  next: Change[],
): Scenario => ({
  changes: [...changes.filter((change) => !isReplaced(change)), ...next],
});

/** While the page shows one agent, a change is for that agent alone. */
export const scopedTo = (agent: string | undefined, scenario: Scenario): Scenario =>
  agent ? { changes: scenario.changes.map((change) => ({ ...change, agent: change.agent ?? agent })) } : scenario;
