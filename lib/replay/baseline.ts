// The cache model under the recorded setup. Its distance from the bill is what a simulation carries over.
import { memoize } from "../openclaw/memoize";
import type { AgentHistory, ReplaySession } from "./agents";
import { modelThread } from "./model-thread";
import { stageAgent } from "./threads";
import type { Modelled } from "./usage";

/** For each session, one entry for each of its calls. */
export const baselineOf = memoize((agent: AgentHistory): Map<ReplaySession, Modelled[]> => {
  const { threads, shared } = stageAgent(agent, null);
  const baseline = new Map<ReplaySession, Modelled[]>();
  for (const thread of threads) {
    const requests: Modelled[] = [];
    modelThread(thread, shared, {
      request(step, _staged, modelled) {
        requests[step.index] = modelled;
      },
    });
    baseline.set(thread.session, requests);
  }
  return baseline;
});
