// Runs every check on one home, and keeps what is worth the user's time.
import { fullCost, replayHistory } from "../replay/compare";
import { backgroundInChat } from "./checks/background-in-chat";
import { bootstrapOversized } from "./checks/bootstrap-oversized";
import { bootstrapRepeats } from "./checks/bootstrap-repeats";
import { bootstrapTruncated } from "./checks/bootstrap-truncated";
import { cacheMisses } from "./checks/cache-misses";
import { dearModel } from "./checks/dear-model";
import { failingCall } from "./checks/failing-call";
import { heartbeatAbandoned } from "./checks/heartbeat-abandoned";
import { heartbeatHistory } from "./checks/heartbeat-history";
import { heartbeatIdle } from "./checks/heartbeat-idle";
import { heartbeatRoutine } from "./checks/heartbeat-routine";
import { imagesResent } from "./checks/images-resent";
import { neverResets } from "./checks/never-resets";
import { pruningCostly } from "./checks/pruning-costly";
import { pruningInert } from "./checks/pruning-inert";
import { repeatedReads } from "./checks/repeated-reads";
import { resultsResent } from "./checks/results-resent";
import { skillsOverCap } from "./checks/skills-over-cap";
import { toolLoop } from "./checks/tool-loop";
import { toolSearchOff } from "./checks/tool-search-off";
import { unusedServers } from "./checks/unused-servers";
import { unusedSkills } from "./checks/unused-skills";
import type { Finding, Observation } from "./finding";
import type { Survey } from "./survey";

const CHECKS: ((survey: Survey) => Observation[])[] = [
  bootstrapTruncated,
  bootstrapOversized,
  bootstrapRepeats,
  unusedSkills,
  unusedServers,
  skillsOverCap,
  toolSearchOff,
  resultsResent,
  imagesResent,
  repeatedReads,
  failingCall,
  toolLoop,
  heartbeatHistory,
  heartbeatIdle,
  heartbeatAbandoned,
  heartbeatRoutine,
  dearModel,
  cacheMisses,
  pruningInert,
  pruningCostly,
  neverResets,
  backgroundInChat,
];

/** The least that is worth a finding, in dollars and as a share of the bill. Money spent is not all avoidable. */
const LEAST = { saving: { usd: 0.02, share: 0.005 }, spent: { usd: 0.1, share: 0.01 } };

function judge({ fallback, ...observation }: Observation, bill: number): Finding[] {
  const { kind, agent, file, fault } = observation;
  const matters = (usd: number, basis: Finding["basis"]) =>
    usd >= Math.max(LEAST[basis].usd, LEAST[basis].share * bill);
  const fixes = observation.fixes
    .filter(({ saving }) => fault || matters(saving, "saving"))
    .sort((a, b) => b.saving - a.saving);
  const saving = fixes[0]?.saving ?? 0;
  const figure = saving > 0 ? ({ usd: saving, basis: "saving" } as const) : fallback;
  if (!figure || !(fault || matters(figure.usd, figure.basis))) return [];
  return [{ ...observation, ...figure, fixes, id: [kind, agent, file].filter(Boolean).join(":") }];
}

export const dearestFirst = (a: Finding, b: Finding): number => b.usd - a.usd || a.id.localeCompare(b.id);

/** `pause` is awaited between checks, so that a server can answer meanwhile. */
export async function findWaste(survey: Survey, pause?: () => Promise<unknown>): Promise<Finding[]> {
  const bill = fullCost(replayHistory(survey.history, { changes: [] }));
  const findings: Finding[] = [];
  for (const check of CHECKS) {
    await pause?.();
    findings.push(...check(survey).flatMap((observation) => judge(observation, bill)));
  }
  return findings.sort(dearestFirst);
}
