// Heartbeats, cron jobs or sub-agents on a model that costs far more than another that the user has.
import { agentsOf } from "../../replay/agents";
import type { Text } from "../../text/text";
import { beatsIn } from "../beats";
import { caseOf, evidenceFrom, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { namesOf, type Survey, turnsIn } from "../survey";

const WORK = [
  { trigger: "heartbeat", kind: "heartbeat-model", name: { en: "Heartbeats", zh: "心跳" } },
  { trigger: "cron", kind: "cron-model", name: { en: "Scheduled jobs", zh: "定时任务" } },
  { trigger: "subagent", kind: "subagent-model", name: { en: "Sub-agents", zh: "子智能体" } },
] as const;

/** A smaller model is worth its risk only if it takes this much off the work's cost. */
const LEAST_SAVED_SHARE = 0.25;

const DETAIL: Text = {
  en: "Background work runs on the chat's model unless you name another. It is mostly routine, and you already have a cheaper model that could do it.",
  zh: "除非另行指定，后台工作会使用对话所用的模型。这些工作大多是例行事务，而你已有更便宜的模型可用。",
};

export function dearModel(survey: Survey): Observation[] {
  const { history } = survey;
  return agentsOf(history).flatMap((agent) =>
    WORK.flatMap(({ trigger, kind, name }): Observation[] => {
      const turns = turnsIn(history).filter((turn) => turn.agent === agent && turn.first.trigger === trigger);
      const erased = (trigger === "heartbeat" ? beatsIn(history) : [])
        .flatMap((each) => (each.agent === agent ? each.beats : []))
        .filter(({ request }) => request === null)
        .map((beat) => ({ ...beat, model: beat.session.steps[0]?.frame.model ?? "" }));
      const runs = [...turns.map((turn) => ({ ...caseOf(turn), model: turn.first.frame.model })), ...erased];
      if (runs.length === 0) return [];
      const least = spentOn(runs).usd * LEAST_SAVED_SHARE;
      return [
        {
          kind,
          agent: agent.current.agent,
          title: { en: `${name.en} run on an expensive model`, zh: `${name.zh}用的是昂贵的模型` },
          detail: DETAIL,
          names: namesOf(runs.map(({ model }) => model)),
          evidence: evidenceFrom(runs, ({ model }) => ({ en: `Ran on ${model}`, zh: `使用 ${model}` })),
          fixes: planFix(survey, kind, agent).filter(({ saving }) => saving >= least),
        },
      ];
    }),
  );
}
