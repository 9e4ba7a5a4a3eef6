// An agent's setup as it would be under a scenario.
import { withText } from "../openclaw/bootstrap/slices";
import { hasDigestJob } from "../openclaw/daily-digest";
import type { Change, Scenario } from "../openclaw/scenario";
import type { Settings } from "../openclaw/settings";
import type { AgentSetup, Skill } from "../openclaw/setup";

const UNLISTED_MODEL = { api: null, contextWindow: null, cost: null, proxied: false };

const replaced = <T extends { name: string }>(list: T[], name: string, change: (entry: T) => T): T[] =>
  list.map((entry) => (entry.name === name ? change(entry) : entry));

const toggled = (list: string[], name: string, listed: boolean): string[] => [
  ...list.filter((entry) => entry !== name),
  ...(listed ? [name] : []),
];

/** A switch can't give a skill what it lacks. */
function switchSkill(skill: Skill, enabled: boolean | undefined): Skill {
  if (enabled === false && skill.gate === null) return { ...skill, gate: "disabled" };
  return enabled && (skill.gate === "disabled" || skill.gate === "not-allowed") ? { ...skill, gate: null } : skill;
}

function withSettings(setup: AgentSetup, values: Partial<Settings>): AgentSetup {
  const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  // A digest that is already set up is not saved twice.
  const settings = { ...setup.settings, ...given, ...(hasDigestJob(setup) && { heartbeatDigest: null }) };
  // Applying a new chat model carries the chat's cache setting over to it.
  const takesRetention = (name: string) => values.cacheRetention !== undefined || name === values.chatModel;
  if (!Object.keys(setup.models).some(takesRetention)) return { ...setup, settings };
  const models = Object.entries(setup.models).map(([name, model]) => [
    name,
    takesRetention(name) ? { ...model, cacheRetention: settings.cacheRetention } : model,
  ]);
  return { ...setup, settings, models: Object.fromEntries(models) };
}

function withChange(setup: AgentSetup, change: Change): AgentSetup {
  switch (change.type) {
    case "skill":
      return setup;
    case "settings":
      return withSettings(setup, change.values);
    case "tool":
      return { ...setup, deniedTools: toggled(setup.deniedTools, change.name, !change.enabled) };
    case "model-cache": {
      const model = { ...UNLISTED_MODEL, ...setup.models[change.model], cacheRetention: change.retention };
      return { ...setup, models: { ...setup.models, [change.model]: model } };
    }
    case "mcp-server": {
      const { name, enabled } = change;
      const isNew = enabled && !setup.servers.some((server) => server.name === name);
      const added = isNew ? [{ name, safeName: name, enabled, include: [], exclude: [], tools: null }] : [];
      return { ...setup, servers: [...replaced(setup.servers, name, (server) => ({ ...server, enabled })), ...added] };
    }
    case "mcp-include":
      return {
        ...setup,
        servers: replaced(setup.servers, change.server, (server) => ({ ...server, include: change.tools })),
      };
    case "mcp-tool": {
      const { name, enabled } = change;
      const servers = replaced(setup.servers, change.server, (server) => ({
        ...server,
        exclude: toggled(server.exclude, name, !enabled),
        include: enabled && server.include.length > 0 ? toggled(server.include, name, true) : server.include,
      }));
      return { ...setup, servers };
    }
    case "cron-model": {
      const known = setup.cronJobs.some(({ id }) => id === change.job);
      const cronJobs = setup.cronJobs.map((job) =>
        job.id === change.job || job.name === change.job ? { ...job, model: change.model } : job,
      );
      return {
        ...setup,
        cronJobs: known
          ? cronJobs
          : [...cronJobs, { id: change.job, name: change.job, model: change.model, enabled: true }],
      };
    }
    case "bootstrap-file":
      return { ...setup, bootstrap: replaced(setup.bootstrap, change.name, (file) => withText(file, change.text)) };
  }
}

export const changesFor = (agent: string, { changes }: Scenario): Change[] =>
  changes.filter((change) => change.agent === undefined || change.agent === agent);

export function applyScenario(setup: AgentSetup, scenario: Scenario): AgentSetup {
  const changes = changesFor(setup.agent, scenario);
  // Skills are switched in one pass, because a scenario can name hundreds.
  const switches = new Map(
    changes.flatMap((change) => (change.type === "skill" ? [[change.name, change.enabled] as const] : [])),
  );
  const changed = changes.reduce(withChange, setup);
  if (switches.size === 0) return changed;
  return {
    ...changed,
    skills: setup.skills.map((skill) => switchSkill(skill, switches.get(skill.name) ?? switches.get(skill.key))),
  };
}
