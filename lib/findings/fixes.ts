// Turns possible changes into priced fixes, leaving out those that the installed version can't take.
import { agentIds } from "../openclaw/config/roster";
import { memoize } from "../openclaw/memoize";
import type { Change } from "../openclaw/scenario";
import type { Settings } from "../openclaw/settings";
import { type AgentHistory, agentsOf } from "../replay/agents";
import { compare } from "../replay/compare";
import { writable } from "../replay/plan";
import { type PlanOption, planOptions, type StepKind } from "../replay/plan-options";
import { describeStep, type StepWording } from "../replay/plan-wording";
import type { Fix } from "./finding";
import type { Survey } from "./survey";

/** Changes that are not config, and so need no key. */
export function pricedFix({ history }: Survey, changes: Change[], wording: StepWording, needsPlugin = false): Fix[] {
  const scenario = { changes };
  const { saving, notes, overflows } = compare(history, scenario);
  return changes.length > 0 && overflows.length === 0 ? [{ ...wording, scenario, saving, needsPlugin, notes }] : [];
}

/** An agent is named only where there are others to spare. */
function writableFor(survey: Survey, changes: Change[], agent = survey.agent): Change[] {
  const { config, setups } = survey;
  const alone = setups.length === 1 && agentIds(config).length === 1;
  return writable(changes, setups, { config, agent: alone ? undefined : agent });
}

export function settingsFix(survey: Survey, values: Partial<Settings>, wording: StepWording, agent?: string): Fix[] {
  return pricedFix(survey, writableFor(survey, [{ type: "settings", values }], agent), wording);
}

const optionsOf = memoize((survey: Survey, agent: AgentHistory | undefined): PlanOption[] =>
  planOptions(agent ? [agent] : agentsOf(survey.history), agentsOf(survey.everything)),
);

/** What the plan would try for one kind of step. */
export const alternativesFor = (survey: Survey, kind: StepKind, agent?: AgentHistory): Change[][] =>
  optionsOf(survey, agent).find((option) => option.kind === kind)?.alternatives ?? [];

/** The best of the plan's alternatives for one kind of step, taken alone. */
export function planFix(
  survey: Survey,
  kind: StepKind,
  agent?: AgentHistory,
  suits: (changes: Change[]) => boolean = () => true,
): Fix[] {
  const option = optionsOf(survey, agent).find((each) => each.kind === kind);
  if (!option || (option.needsPlugin && !survey.plugin)) return [];
  return option.alternatives
    .filter(suits)
    .map((changes) => writableFor(survey, changes, agent?.current.agent))
    .filter((changes) => changes.length > 0)
    .flatMap((changes) => pricedFix(survey, changes, describeStep({ kind, changes }), option.needsPlugin))
    .sort((a, b) => b.saving - a.saving)
    .slice(0, 1);
}

export const valuesOf = ([first]: Change[]): Partial<Settings> => (first?.type === "settings" ? first.values : {});

/** The skills or servers that some changes switch. */
export const switchedBy = (changes: Change[] = []): string[] =>
  changes.flatMap((change) => ("enabled" in change ? change.name : []));
