// Searches the levers together for the cheapest setup that the user can really apply. Savings overlap, so every trial
// is a replay of all the choices made so far.
import { editsFor } from "../openclaw/config/edits";
import type { JsonObject } from "../openclaw/config/json";
import type { Change, Scenario } from "../openclaw/scenario";
import type { AgentSetup } from "../openclaw/setup";
import { agentsOf } from "./agents";
import { compare, fullCost, replayHistory } from "./compare";
import type { Comparison, History } from "./outcome";
import { PLAN_LEVELS, type PlanLevel, type PlanOption, planOptions, type StepKind } from "./plan-options";

/** A change is worth making if it saves this share of the bill. */
const LEAST_SAVING_SHARE = 0.002;

export interface PlanRequest {
  level: PlanLevel;
  /** The home's config, which decides what can be written. */
  config: JsonObject;
  /** Plan for this agent alone. */
  agent?: string;
  /** Also consider what needs the Clawback plugin. */
  plugin: boolean;
  /** All of the home's history, where the planned one is only a part of it. */
  everything?: History;
  /** Awaited between replays, so that a server can answer meanwhile. */
  onProgress?(done: number, total: number): Promise<void> | void;
}

export interface PlanStep {
  kind: StepKind;
  changes: Change[];
  /** On top of the steps before it. */
  saving: number;
}

export interface Plan extends Comparison {
  steps: PlanStep[];
  scenario: Scenario;
}

/** The part of a choice that can be written and changes something; all of a setting's keys must be writable. */
export function writable(
  changes: Change[],
  setups: AgentSetup[],
  { config, agent }: Pick<PlanRequest, "config" | "agent">,
): Change[] {
  const scoped = changes.map((change) => (agent ? { ...change, agent } : change));
  const version = setups[0]?.version.version;
  if (!version) return [];
  const { edits, skipped } = editsFor({ changes: scoped }, config, setups, version);
  if (edits.length === 0 && !scoped.some(({ type }) => type === "cron-model")) return [];
  return scoped.filter((change) => !skipped.some((skip) => skip.change === change));
}

export async function searchPlan(history: History, request: PlanRequest): Promise<Plan> {
  const setups = agentsOf(history).map(({ current }) => current);
  const allowed = PLAN_LEVELS.slice(0, PLAN_LEVELS.indexOf(request.level) + 1);
  const options = planOptions(agentsOf(history), agentsOf(request.everything ?? history))
    .filter(({ level, needsPlugin }) => allowed.includes(level) && (request.plugin || !needsPlugin))
    .map((option) => ({
      ...option,
      alternatives: option.alternatives
        .map((changes) => writable(changes, setups, request))
        .filter(({ length }) => length > 0),
    }))
    .filter(({ alternatives }) => alternatives.length > 0);

  const chosen = new Map<PlanOption, Change[]>();
  const scenarioOf = (among: PlanOption[]): Scenario => ({
    changes: among.flatMap((option) => chosen.get(option) ?? []),
  });
  const today = replayHistory(history, { changes: [] });
  const worthwhile = fullCost(today) * LEAST_SAVING_SHARE;
  const costWith = (option: PlanOption, changes: Change[]): number => {
    chosen.set(option, changes);
    const replayed = replayHistory(history, scenarioOf(options));
    const fits = replayed.overflows.length <= today.overflows.length && replayed.unpriced.size === 0;
    return fits ? fullCost(replayed) : Number.POSITIVE_INFINITY;
  };

  const rounds = [...options, ...options.filter(({ revisit }) => revisit)];
  for (const [done, option] of rounds.entries()) {
    let best: Change[] = [];
    let bar = costWith(option, []) - worthwhile;
    for (const changes of option.alternatives) {
      await request.onProgress?.(done, rounds.length);
      const cost = costWith(option, changes);
      if (cost < bar) [best, bar] = [changes, cost];
    }
    chosen.set(option, best);
  }

  const taken = options.filter((option) => chosen.get(option)?.length);
  const costAfter = (count: number) => fullCost(replayHistory(history, scenarioOf(taken.slice(0, count))));
  const steps = taken.map((option, at) => ({
    kind: option.kind,
    changes: chosen.get(option) ?? [],
    saving: costAfter(at) - costAfter(at + 1),
  }));
  const scenario = scenarioOf(taken);
  return { ...compare(history, scenario), steps, scenario };
}
