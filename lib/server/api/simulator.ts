import { z } from "zod";
import { SETTING_KEYS } from "../../openclaw/config/keys";
import { type LeverSupport, leverSupport } from "../../openclaw/config/levers";
import { type Scenario, scenarioSchema } from "../../openclaw/scenario";
import type { SettingKey } from "../../openclaw/settings";
import { agentsOf } from "../../replay/agents";
import { compare } from "../../replay/compare";
import { compareInDetail } from "../../replay/detail";
import { cheapModels, unused } from "../../replay/plan-options";
import { loadHistory } from "../../store/history";
import { getPreference, setPreference } from "../../store/preferences";
import type { Filter } from "../../store/results";
import type { Store } from "../../store/store";
import { UserError } from "../../text/text";
import type { Api } from "../serve";

const SAVED_KEY = "scenarios";
const MOST_SAVED = 50;

const savedSchema = z.object({ name: z.string().trim().min(1).max(80), scenario: scenarioSchema });
type SavedScenario = z.infer<typeof savedSchema>;

interface Question {
  filter: Filter;
  scenario: Scenario;
}

/** A scenario comes from the URL, which anyone may have typed. */
function checked(scenario: unknown): Scenario {
  const parsed = scenarioSchema.safeParse(scenario);
  if (parsed.success) return parsed.data;
  throw new UserError({
    en: "This link holds a scenario that can't be read. Press Reset.",
    zh: "此链接中的情景无法读取，请点击“重置”。",
  });
}

const savedIn = async (store: Store) => (await getPreference<SavedScenario[]>(store, SAVED_KEY)) ?? [];

export const simulatorApi = {
  /** What the controls start from: the setup of the agent with the most requests, and all that can be switched. */
  async controls({ filter }: { filter: Filter }, { store }) {
    const agents = agentsOf(await loadHistory(store, filter));
    const requests = ({ sessions }: (typeof agents)[number]) =>
      sessions.reduce((sum, { steps }) => sum + steps.length, 0);
    const busiest = agents.toSorted((a, b) => requests(b) - requests(a))[0];
    if (!busiest) return null;
    const { settings, version } = busiest.current;
    const setups = agents.map(({ current }) => current);
    const idle = unused(agents, agentsOf(await loadHistory(store, { home: filter.home })));
    const ranJobs = new Set(agents.flatMap(({ sessions }) => sessions.map(({ record }) => record.cronJob)));
    const byName = <T>(entries: [string, T][]) => [...new Map(entries).values()];
    return {
      home: busiest.sessions[0]?.home,
      version: version.version,
      settings,
      support: Object.fromEntries(SETTING_KEYS.map((key) => [key, leverSupport(key, version.version)])) as Record<
        SettingKey,
        LeverSupport
      >,
      models: [
        ...new Set(
          agents.flatMap(({ current, billedRates }) => [...Object.keys(current.models), ...billedRates.keys()]),
        ),
      ].sort(),
      cheapModel: cheapModels(agents)[0] ?? null,
      agents: byName(setups.map(({ agent, settings }) => [agent, { name: agent, model: settings.chatModel }])),
      jobs: byName(setups.flatMap(({ cronJobs }) => cronJobs.map((job): [string, typeof job] => [job.id, job]))).filter(
        ({ id }) => ranJobs.has(id),
      ),
      servers: byName(
        setups.flatMap(({ servers }) =>
          servers.map(({ name, enabled }): [string, { name: string; enabled: boolean }] => [name, { name, enabled }]),
        ),
      ),
      unusedSkills: idle.skills,
      unusedTools: idle.tools,
      unusedServers: idle.servers,
    };
  },
  compare: async ({ filter, scenario }: Question, { store }) =>
    compare(await loadHistory(store, filter), checked(scenario)),
  detail: async ({ filter, scenario }: Question, { store }) =>
    compareInDetail(await loadHistory(store, filter), checked(scenario)),
  async saved({ filter }: { filter: Filter }, { store }) {
    const history = await loadHistory(store, filter);
    return (await savedIn(store)).map((saved) => ({ ...saved, comparison: compare(history, saved.scenario) }));
  },
  async save(input: SavedScenario, { store }) {
    const name = savedSchema.shape.name.safeParse(input.name).data;
    if (!name)
      throw new UserError({
        en: "Give the scenario a name of up to 80 characters.",
        zh: "请为情景取一个不超过 80 个字符的名称。",
      });
    const others = (await savedIn(store)).filter((saved) => saved.name !== name);
    if (others.length >= MOST_SAVED) {
      throw new UserError({
        en: `${MOST_SAVED} scenarios are saved already. Delete one first.`,
        zh: `已保存 ${MOST_SAVED} 个情景，请先删除一个。`,
      });
    }
    await setPreference(store, SAVED_KEY, [...others, { name, scenario: checked(input.scenario) }]);
  },
  async remove(name: string, { store }) {
    await setPreference(
      store,
      SAVED_KEY,
      (await savedIn(store)).filter((saved) => saved.name !== name),
    );
  },
} satisfies Api;
