import { basename } from "node:path";
import { applyEdits } from "../../openclaw/config/edits";
import { valueAt } from "../../openclaw/config/json";
import { readText } from "../../openclaw/home/files";
import type { Settings } from "../../openclaw/settings";
import { buildCatalogue } from "../../openclaw/skills/catalogue";
import { agentRouter, chosenSetup, eligibleSkills, pastTurns, pastUses } from "../../plugin/agent-router";
import { choiceEdits, choicesIn } from "../../plugin/choices";
import { choicesSchema, type PluginChoices } from "../../plugin/choices-schema";
import { offerTokens, routerFootprint } from "../../plugin/footprint";
import { ENTRY, loadingEdits, obstacleTo, pluginFiles, removal } from "../../plugin/install";
import { usesAsText } from "../../plugin/past-uses";
import { seedFile } from "../../plugin/places";
import { chooseSkills } from "../../plugin/ranker/choose";
import { requestText } from "../../plugin/ranker/request-text";
import { runTrial } from "../../plugin/trial";
import { checkShape } from "../../profiles/parse";
import type { Proposal } from "../../profiles/proposal";
import type { Target } from "../../profiles/target";
import { compare } from "../../replay/compare";
import type { History } from "../../replay/outcome";
import { loadHistory } from "../../store/history";
import type { Filter } from "../../store/results";
import { UserError } from "../../text/text";
import type { Context } from "../context";
import type { Api } from "../serve";
import { changeCalls, targetFor } from "./changes";

interface Asked {
  filter: Filter;
  choices: PluginChoices;
}

/** A page's choices come out of its URL. */
const checked = (choices: PluginChoices) => checkShape(choices, "settings", choicesSchema);

/** Null removes the plugin. */
async function propose(choices: PluginChoices | null, target: Target, { store }: Context): Promise<Proposal> {
  const { stateDir } = target.home;
  const config = target.storedConfig ?? {};
  if (!choices) return removal(stateDir, config);
  const obstacle = obstacleTo(config, target.version.version);
  if (obstacle) throw new UserError(obstacle);
  const edits = choiceEdits(config, checked(choices));
  const files = pluginFiles(stateDir);
  // From then on the plugin learns by itself.
  const uses = choices.router.enabled && readText(seedFile(stateDir)) === null ? await pastUses(store, target.id) : [];
  if (uses.length > 0) files.push({ path: seedFile(stateDir), text: usesAsText(uses) });
  return { edits: [...edits, ...loadingEdits(applyEdits(config, edits))], files };
}

function installState({ home, storedConfig }: Target): "absent" | "off" | "outdated" | "current" {
  const files = pluginFiles(home.stateDir).map(({ path, text }) => ({ text, found: readText(path) }));
  const enabled = valueAt(storedConfig ?? {}, [...ENTRY, "enabled"]);
  if (home.kind === "dropped") return enabled ? "current" : "absent";
  if (files.every(({ found }) => found === null)) return "absent";
  if (!enabled) return "off";
  return files.every(({ text, found }) => text === found) ? "current" : "outdated";
}

/** Measured from that part switched off, so the figure means the same before and after installing. */
function worth(history: History, off: Partial<Settings>, on: Partial<Settings>) {
  const price = (values: Partial<Settings>) => compare(history, { changes: [{ type: "settings", values }] });
  const [without, using] = [price(off), price(on)];
  const saving = using.saving - without.saving;
  const bill = without.after.usd + without.after.estimated.usd;
  return {
    saving,
    monthly: saving * using.monthFactor,
    share: bill > 0 ? saving / bill : 0,
    requests: without.after.requests,
  };
}

export const pluginApi = {
  ...changeCalls(propose),

  /** For a gateway on another machine. */
  files: async () => pluginFiles("").map(({ path, text }) => ({ name: basename(path), text })),

  async status({ filter }: Pick<Asked, "filter">, context) {
    const target = await targetFor(filter.home, context);
    const config = target.storedConfig ?? {};
    const setup = chosenSetup(target.setups, filter.agent);
    const results = (await target.history()).sessions.flatMap(({ record }) => record.conversation.items);
    return {
      home: target.id,
      dropped: target.home.kind === "dropped",
      state: installState(target),
      obstacle: obstacleTo(config, target.version.version),
      versionIsGuess: target.version.basis === "inferred",
      choices: choicesIn(config),
      skills: setup ? eligibleSkills(setup).map(({ name }) => name) : [],
      tools: [...new Set(results.map(({ tool }) => tool))].filter(Boolean).sort(),
    };
  },

  async trial({ filter, choices }: Asked, context) {
    const { router, guard } = checked(choices);
    const target = await targetFor(filter.home, context);
    const history = await loadHistory(context.store, { ...filter, home: target.id });
    const turns = await pastTurns(context.store, target.id);
    const { since = 0, until = Number.POSITIVE_INFINITY } = filter;
    const trials = target.setups
      .filter(({ agent }) => !filter.agent || agent === filter.agent)
      .map((setup) => {
        const own = (turns.get(setup.agent) ?? []).filter(({ time }) => time < until);
        return { agent: setup.agent, ...runTrial(eligibleSkills(setup), own, router, since) };
      });
    const setup = chosenSetup(target.setups, filter.agent);
    const skillRouter = { topK: router.topK + router.alwaysOn.length, namesIndex: router.namesIndex };
    return {
      stockTokens: setup ? buildCatalogue(setup.skills, setup.settings, setup.version.version).tokens : 0,
      ...routerFootprint(setup?.skills ?? [], skillRouter),
      uses: trials.reduce((sum, { uses }) => sum + uses, 0),
      offered: trials.reduce((sum, { offered }) => sum + offered, 0),
      missed: trials.flatMap(({ agent, missed }) => missed.map((miss) => ({ agent, ...miss }))),
      router: worth(history, { skillRouter: null }, { skillRouter }),
      guard: worth(
        history,
        { toolResultCaps: {}, maxFailedRepeats: null },
        { toolResultCaps: guard.resultCaps, maxFailedRepeats: guard.maxFailedRepeats },
      ),
    };
  },

  async rank({ filter, choices, message }: Asked & { message: string }, context) {
    const { id } = await targetFor(filter.home, context);
    const { skills, ranker } = await agentRouter(context.store, id, filter.agent);
    const offer = chooseSkills(ranker, { message: requestText(message) }, checked(choices).router).flatMap((choice) =>
      skills.filter(({ name }) => name === choice.name).map((skill) => ({ choice, skill })),
    );
    return {
      skills: offer.map(({ choice, skill }) => ({ ...choice, description: skill.description })),
      tokens: offerTokens(offer.map(({ skill }) => skill)),
    };
  },
} satisfies Api;
