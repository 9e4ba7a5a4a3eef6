// Heartbeats, cron jobs or sub-agents on a model that costs far more than another that the user has.
import { type AgentHistory, agentsOf } from "../../replay/agents";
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

/** Dollars per input token, above the middle of the makers' ranges. */
const DEAR_INPUT_RATE = 4e-6;

const DETAIL: Text = {
  en: "Background work runs on the chat's model unless you name another. It is mostly routine, which a model at a fraction of the price could do.",
  zh: "除非另行指定，后台工作会使用对话所用的模型。这些工作大多是例行事务，用便宜得多的模型就能完成。",
};

const ADD_A_MODEL: Text = {
  en: "This agent has only expensive models. Add a smaller one under agents.defaults.models, and Clawback will price the move.",
  zh: "该智能体可用的模型都很贵。在 agents.defaults.models 下添加一个较小的模型，Clawback 就能算出改用它能省多少。",
};

function hasOnlyDearModels({ current, sessions, billedRates }: AgentHistory): boolean {
  const last = sessions.at(-1);
  const time = last?.steps.at(-1)?.time ?? 0;
  return [...Object.keys(current.models), ...billedRates.keys()]
    .map((model) => billedRates.get(model) ?? last?.pricer.rates(model, time, 0))
    .every((rates) => !rates || rates.input >= DEAR_INPUT_RATE);
}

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
      const fixes = planFix(survey, kind, agent);
      const least = spentOn(runs).usd * LEAST_SAVED_SHARE;
      return [
        {
          kind,
          agent: agent.current.agent,
          title: { en: `${name.en} run on an expensive model`, zh: `${name.zh}用的是昂贵的模型` },
          detail: DETAIL,
          names: namesOf(runs.map(({ model }) => model)),
          evidence: evidenceFrom(runs, ({ model }) => ({ en: `Ran on ${model}`, zh: `使用 ${model}` })),
          fixes: fixes.filter(({ saving }) => saving >= least),
          ...(hasOnlyDearModels(agent) && { advice: ADD_A_MODEL, fallback: spentOn(runs) }),
        },
      ];
    }),
  );
}
