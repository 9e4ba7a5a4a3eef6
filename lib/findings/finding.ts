// The shape of a finding. Its texts hold no money and no dates, so that a page can show those in the viewer's own terms.
import type { Scenario } from "../openclaw/scenario";
import type { Comparison } from "../replay/outcome";
import type { StepWording } from "../replay/plan-wording";
import type { Text } from "../text/text";

/** A request that shows the problem. */
export interface Evidence {
  /** The store's id for the session, and OpenClaw's key. */
  session: number;
  sessionKey: string;
  /** Its number among the session's billed requests, from 1; null for a call that left no transcript. */
  request: number | null;
  time: number;
  what: Text;
  usd: number;
}

/** A change that the installed version accepts. */
export interface Fix extends StepWording {
  scenario: Scenario;
  /** Simulated, over the history; negative where the fix costs money. */
  saving: number;
  needsPlugin: boolean;
  notes: Comparison["notes"];
}

/** What a check reports. */
export interface Observation {
  kind: string;
  /** Unset where it concerns the whole home. */
  agent?: string;
  /** The bootstrap file that it is about. */
  file?: string;
  title: Text;
  /** Why it matters, for someone who has never heard of a prompt cache. */
  detail: Text;
  /** The skills, sections, tools or jobs concerned. */
  names?: string[];
  evidence: Evidence[];
  /** Alternatives, the largest saving first. */
  fixes: Fix[];
  /** What the user can do by hand. */
  advice?: Text;
  /** The figure to show where no fix saves anything. Without one, the finding then does not apply. */
  fallback?: { usd: number; basis: Finding["basis"] };
  /** Something is broken, so it is reported however little it costs. */
  fault?: boolean;
}

export interface Finding extends Omit<Observation, "fallback"> {
  /** The same for as long as the problem lasts, whatever the period. */
  id: string;
  /** Over the history. Findings overlap, so these must not be added up. */
  usd: number;
  /** `saving` is simulated. `spent` is the part of the bill that went on the problem. */
  basis: "saving" | "spent";
}
