// Explains a session: the projection under the setup that each request really ran under.
import { Attribution, sumSources } from "../ledger/attribute";
import { type EstimatedCall, type Explanation, type Leaf, type RequestNote, SOURCE_KINDS } from "../ledger/explanation";
import { type Call, isCounted, isOnePrompt, promptTokens } from "../ledger/facts";
import { findMiss } from "../ledger/misses";
import type { Pricer } from "../ledger/money";
import { project } from "../ledger/project";
import { HiddenCalls } from "./runs/hidden-calls";
import { measureSession, type RecordedStep } from "./runs/measured";
import type { SessionRecord } from "./setup";

const KIND_INDEX = new Map(SOURCE_KINDS.map((kind, index) => [kind, index]));

/** `include` chooses the calls that are added up. The others still shape the context. */
export function explainSession(
  record: SessionRecord,
  pricer: Pricer,
  include?: (call: Call, index: number) => boolean,
): Explanation {
  const { steps, factors } = measureSession(record, pricer);
  const { calls } = record.conversation;
  const tokensByKind = new Float64Array(calls.length * SOURCE_KINDS.length);
  const usdByKind = new Float64Array(tokensByKind.length);
  const requests: RequestNote[] = [];
  const estimated: EstimatedCall[] = [];
  const cachedModels = new Set<string>();
  for (const { call, frame } of steps)
    if (call.usage.cacheRead + call.usage.cacheWrite > 0) cachedModels.add(frame.model);

  let row = 0;
  let previous: RecordedStep | undefined;
  let compacted = false;
  const attribution = new Attribution((kind, tokens, usd) => {
    const at = row + (KIND_INDEX.get(kind) ?? 0);
    tokensByKind[at] = (tokensByKind[at] ?? 0) + tokens;
    usdByKind[at] = (usdByKind[at] ?? 0) + usd;
  });
  const hidden = new HiddenCalls(record, pricer, (estimate) => {
    // An estimate is chosen as a call of its own time, model and trigger would be.
    const beside = previous ?? steps[0];
    const [provider = "", ...model] = estimate.model.split("/");
    const { time, trigger } = estimate;
    if (beside && (!include || include({ ...beside.call, time, trigger, provider, model: model.join("/") }, -1)))
      estimated.push(estimate);
  });

  project(steps, (step) => step.frame, {
    span: attribution.span,
    compacted(step, _frame, summary, summarised) {
      compacted = true;
      hidden.compacted(step, summary, summarised);
    },
    request(step, frame, window) {
      const { call, index, bill, measure, run } = step;
      const { fixed, scale, unexplained, tail } = measure;
      const { rates, cacheWrite1h } = bill;
      const single = isOnePrompt(call);
      const chosen = isCounted(call) && (!include || include(call, index));
      const factor = factors.get(frame.family.name) ?? frame.family.factor;
      row = index * SOURCE_KINDS.length;
      attribution.request(
        chosen
          ? {
              frame,
              usage: call.usage,
              cacheWrite1h,
              rates,
              summed: !single,
              factor,
              fixed,
              scale,
              unexplained,
              tail,
            }
          : null,
        window,
      );

      const miss = single && previous ? findMiss(step, previous, compacted, cachedModels.has(frame.model)) : null;
      const modelSwitched = previous !== undefined && previous.frame.model !== frame.model;
      requests[index] = {
        bill,
        miss: miss?.cause ?? null,
        missUsd: miss?.usd ?? 0,
        afterCompaction: compacted,
        modelSwitched,
      };
      const tokens = single ? promptTokens(call.usage) : fixed + window.tokens;
      hidden.request({
        step,
        frame,
        setup: run.setup,
        version: run.version,
        rates: rates.input > 0 ? rates : null,
        tokens,
        fixed,
      });
      previous = step;
      compacted = false;
    },
  });
  hidden.finish();

  let leaves: Leaf[] | undefined;
  return {
    requests,
    tokensByKind,
    usdByKind,
    sources: sumSources(attribution.sources()),
    estimated,
    leaves: () => (leaves ??= attribution.leaves()),
  };
}
