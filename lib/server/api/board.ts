import { promptTokens } from "../../ledger/facts";
import { objectAt } from "../../openclaw/config/json";
import { defaultAgent } from "../../openclaw/config/roster";
import type { Scenario } from "../../openclaw/scenario";
import { has } from "../../openclaw/versions";
import { outcomeOf } from "../../profiles/board/outcome";
import { boardRows, newRow } from "../../profiles/board/rows";
import { measureServer, planMeasuring } from "../../profiles/measure/server";
import { wayBack } from "../../profiles/own-setup";
import { getProfile, installedSkills, profileNames } from "../../profiles/saved";
import { profileStatus } from "../../profiles/status";
import { compare } from "../../replay/compare";
import { setMeasuredTools } from "../../store/edits";
import { loadHistory } from "../../store/history";
import { queryReport } from "../../store/report";
import type { Filter } from "../../store/results";
import { UserError } from "../../text/text";
import type { Api } from "../serve";
import { targetFor } from "./changes";

type Period = Pick<Filter, "home" | "since" | "until">;

interface ServerRequest {
  home: number;
  server: string;
}

export const boardApi = {
  async board({ agent, ...period }: Period & { agent?: string }, context) {
    const target = await targetFor(period.home, context);
    const config = target.storedConfig ?? {};
    const named = (id: string | undefined) => target.setups.find((setup) => setup.agent === id);
    const setup = named(agent) ?? named(defaultAgent(config)) ?? target.setups[0];
    if (!setup) return null;

    const filter = { ...period, home: target.id, agent: setup.agent };
    const [history, report] = [await loadHistory(context.store, filter), await queryReport(context.store, filter)];
    const misplaced = Object.keys(objectAt(config, "mcpServers")).map((name) =>
      newRow("mcp-server", name, { detail: "mcpServers", absence: "misplaced" }),
    );
    const back = wayBack(target);
    // Before a server could be switched off, it had to leave the config.
    const removed = back.flatMap((change) =>
      change.type === "mcp-server" && !setup.servers.some(({ name }) => name === change.name)
        ? newRow("mcp-server", change.name, { switch: { ...change, enabled: false } })
        : [],
    );
    const skills = installedSkills(target);
    const profiles = await Promise.all(profileNames(target).map((name) => getProfile(target, name)));
    return {
      home: target.id,
      agent: setup.agent,
      agents: target.setups.map((each) => each.agent),
      version: setup.version.version,
      hasServers: has(setup.version.version, "mcpServers"),
      canMeasure: target.home.kind !== "dropped" && !context.demo,
      requests: report.requests,
      rows: [...boardRows(setup, history, report.sources), ...removed, ...misplaced],
      status: profileStatus(target),
      /** Put before a profile's changes, these make it a change from today. */
      wayBack: back,
      profiles: profiles.map(({ knownSkills, ...profile }) => ({
        ...profile,
        newSkills: skills.filter((name) => !knownSkills.includes(name)),
      })),
    };
  },

  async price({ scenario, ...period }: Period & { scenario: Scenario }, { store }) {
    const { before, after, saving, monthFactor, notes } = compare(await loadHistory(store, period), scenario);
    const tokensPerRequest = (promptTokens(before.tokens) - promptTokens(after.tokens)) / Math.max(1, before.requests);
    return { monthly: saving * monthFactor, share: before.usd > 0 ? saving / before.usd : 0, tokensPerRequest, notes };
  },

  outcome: async (home: number, context) => outcomeOf(context.store, await targetFor(home, context)),

  planMeasuring: async ({ home, server }: ServerRequest, context) =>
    planMeasuring(await targetFor(home, context), server),

  async measure({ home, server, id }: ServerRequest & { id: string }, context) {
    if (context.demo) throw new UserError({ en: "The demo's servers are made up.", zh: "演示中的服务器是虚构的。" });
    const tools = await measureServer(await targetFor(home, context), server, id);
    await setMeasuredTools(context.store, home, server, tools);
    return tools.length;
  },
} satisfies Api;
