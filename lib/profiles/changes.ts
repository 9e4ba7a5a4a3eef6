// Lists of changes, for the server and the pages alike.
import type { Change } from "../openclaw/scenario";

/** The two profiles that every home has. */
export const FULL = "full";
export const LEAN = "lean";

/** A skill, a server or a tool, switched on or off. */
export type Switch = Extract<Change, { enabled: boolean }>;

export const isSwitch = (change: Change): change is Switch => "enabled" in change;

export const switchKey = (change: Switch): string =>
  JSON.stringify([change.type, change.type === "mcp-tool" ? change.server : "", change.name]);

/** Drops each switch that a later one overrules. */
export function withoutOverruled(changes: Change[]): Change[] {
  const decided = new Set<string>();
  return changes
    .toReversed()
    .filter((change) => {
      if (!isSwitch(change)) return true;
      const key = switchKey(change);
      if (decided.has(key) || decided.has(key + (change.agent ?? ""))) return false;
      decided.add(key + (change.agent ?? ""));
      return true;
    })
    .toReversed();
}
