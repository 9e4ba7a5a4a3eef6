// Model routing: which model would answer a run, and how much it would think.
import type { Trigger } from "../../ledger/facts";
import type { Run } from "../../openclaw/runs/frames";
import type { RecordedStep } from "../../openclaw/runs/measured";
import type { AgentSetup } from "../../openclaw/setup";
import { withOutput } from "./turns";

/** The model that a setup names for this kind of run alone; null where it follows the chat. */
function ownModel({ settings, cronJobs }: AgentSetup, trigger: Trigger, cronJob: string): string | null {
  if (trigger === "heartbeat") return settings.heartbeatModel;
  if (trigger === "subagent") return settings.subagentModel;
  return trigger === "cron" ? (cronJobs.find(({ id }) => id === cronJob)?.model ?? null) : null;
}

/** `firstModel` is the one that the session began on. A later switch away from it and the default was the user's own. */
export function routedModel(run: Run, state: AgentSetup, cronJob: string, firstModel: string): string {
  const before = ownModel(run.setup, run.trigger, cronJob);
  const after = ownModel(state, run.trigger, cronJob);
  if (after !== null) return after === before ? run.model : after;
  const { chatModel } = state.settings;
  if (before !== null) return chatModel ?? firstModel;
  const recorded = run.setup.settings.chatModel;
  const followsDefault = run.model === recorded || run.model === firstModel;
  return chatModel !== null && chatModel !== recorded && followsDefault ? chatModel : run.model;
}

export function withLessThinking(steps: RecordedStep[], { settings: { thinkingShare } }: AgentSetup): RecordedStep[] {
  if (thinkingShare === 1) return steps;
  return steps.map((step) => {
    const [thinking, ...rest] = step.reply;
    if (thinking?.kind !== "thinking") return step;
    const kept = {
      ...thinking,
      tokens: thinking.tokens * thinkingShare,
      chars: Math.round(thinking.chars * thinkingShare),
    };
    const output = Math.max(0, step.call.usage.output - thinking.tokens + kept.tokens);
    return { ...step, call: withOutput(step, output), reply: [kept, ...rest] };
  });
}
