// Which profile a home is on, and whether its files still agree with it.
import { editsFor } from "../openclaw/config/edits";
import { sameJson } from "../openclaw/config/json";
import { configIn } from "./config-files";
import { holdingOf, lastEntry } from "./journal";
import { ownFiles, todaysFiles } from "./own-setup";
import { findSaved } from "./saved";
import type { Target } from "./target";

export interface ProfileStatus {
  active: string;
  /** Switches were flipped in Clawback on top of it. */
  amended: boolean;
  /** The profile was edited after it was applied. */
  outdated: boolean;
  /** The profile's keys and files that were changed elsewhere. */
  drift: string[];
  /** What an undo would take back. */
  lastChange: { id: number; time: number; profile: string | null } | null;
}

export function profileStatus(target: Target): ProfileStatus {
  const { profile, scenario, amended } = holdingOf(target.dir);
  const outdated = !sameJson(findSaved(target, profile)?.changes ?? [], scenario.changes);
  const entry = lastEntry(target.dir);
  if (!entry) return { active: profile, amended, outdated, drift: [], lastChange: null };

  const today = todaysFiles(target);
  const { drifted } = ownFiles(target, today);
  // Where the config already agreed with the profile, nothing was written, and so nothing shows as taken over.
  const { edits } = editsFor(scenario, configIn(target, today).value, target.setups, target.version.version);
  const unmet = amended ? [] : edits.map(({ path }) => path.join("."));
  const covered = (key: string) => unmet.some((other) => other.startsWith(`${key}.`) || key.startsWith(`${other}.`));
  const drift = [...new Set([...unmet, ...drifted.filter((key) => !covered(key))])];
  return {
    active: profile,
    amended,
    outdated,
    drift,
    lastChange: { id: entry.id, time: entry.time, profile: entry.profile },
  };
}
