// The cache model under the recorded setup. Its distance from the bill is what a simulation carries over.
import { memoize } from "../openclaw/memoize";
import type { SessionRecord } from "../openclaw/setup";
import type { AgentHistory } from "./agents";
import { modelThread, type Track } from "./model-thread";
import { stageAgent } from "./threads";

export const baselineOf = memoize((agent: AgentHistory): Map<SessionRecord, Track> => {
  const { threads, shared } = stageAgent(agent, null);
  const baseline = new Map<SessionRecord, Track>();
  for (const thread of threads) {
    const { requests, compactions }: Track = { requests: [], compactions: new Map() };
    modelThread(thread, shared, {
      compacted: (...event) => compactions.set(event[0], [...(compactions.get(event[0]) ?? []), event]),
      request(step, _staged, modelled) {
        requests[step.index] = modelled;
      },
    });
    baseline.set(thread.session.record, { requests, compactions });
  }
  return baseline;
});
