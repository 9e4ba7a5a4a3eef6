// The board of one agent: every skill, MCP server and tool, with its size, its dollars and its uses.
import type { SourceKind, SourceTotal } from "../../ledger/explanation";
import { matchesGlob } from "../../openclaw/config/tools";
import { explainSession } from "../../openclaw/explain";
import { memoize } from "../../openclaw/memoize";
import { isDeferrable, isOffered, isSearchTool, toolTokens } from "../../openclaw/runs/prompt-tools";
import type { AgentSetup, McpServer, ToolSize } from "../../openclaw/setup";
import { buildCatalogue } from "../../openclaw/skills/catalogue";
import { isSwitchable } from "../../openclaw/skills/config-gate";
import type { History } from "../../replay/outcome";
import { NEVER, serverUse, skillNames, skillUse, toolUse, type Uses, usesIn } from "../../replay/uses";
import type { Switch } from "../changes";
import { hashOf } from "../files";
import { type BoardRow, SHORT_DESCRIPTION_CHARS } from "./row";

const OVERLONG_CHARS = 2 * SHORT_DESCRIPTION_CHARS;

interface Evidence {
  setup: AgentSetup;
  uses: Uses;
  /** The newest size of every tool that a prompt held. */
  sent: Map<string, ToolSize>;
  usd(kind: SourceKind, name: string): number;
  /** What results cost, by the skill that was read or the server that mcporter called. */
  skillResults: Map<string, number>;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function newRow(tab: Switch["type"], name: string, fields: Partial<BoardRow>): BoardRow {
  const id = hashOf(JSON.stringify([tab, name, tab === "skill" ? "" : fields.detail])).slice(0, 8);
  const empty = { switch: null, detail: "", absence: null, absenceDetail: "", tokens: null, guessed: false };
  return { id, tab, name, ...empty, promptUsd: 0, resultsUsd: 0, use: NEVER, overlong: null, ...fields };
}

/** `shortTokens` is the row's size with its description cut down. */
function overlongOf(chars: number, tokens: number, shortTokens: number, usd: number): BoardRow["overlong"] {
  if (chars <= OVERLONG_CHARS || shortTokens >= tokens) return null;
  return { chars, tokens: tokens - shortTokens, usd: usd * (1 - shortTokens / tokens) };
}

function skillRows({ setup, uses, usd, skillResults }: Evidence): BoardRow[] {
  const catalogue = buildCatalogue(setup.skills, setup.settings, setup.version.version);
  const listed = new Map(catalogue.entries.map(({ name, tokens }) => [name, tokens]));
  const dropped = new Set(catalogue.dropped);
  return setup.skills.map((skill) => {
    const { name, gate, entryTokens, descriptionTokens, descriptionChars } = skill;
    const row = { detail: skill.description, absenceDetail: skill.gateDetail, guessed: skill.estimated };
    // A skill that another of its name replaces has no costs and no uses of its own.
    if (gate === "shadowed") return { ...newRow("skill", skill.location, { ...row, absence: gate }), name };

    const tokens = listed.get(name) ?? entryTokens + descriptionTokens;
    const promptUsd = usd("skill", name);
    const shortTokens = entryTokens + descriptionTokens * (SHORT_DESCRIPTION_CHARS / descriptionChars);
    return newRow("skill", name, {
      ...row,
      switch: isSwitchable(skill) ? { type: "skill", name, enabled: gate === null } : null,
      absence: dropped.has(name) ? "over-cap" : gate === "disabled" ? null : gate,
      tokens,
      promptUsd,
      resultsUsd: sum(skillNames(skill).map((known) => skillResults.get(known) ?? 0)),
      use: skillUse(uses, skill),
      overlong: overlongOf(descriptionChars, tokens, shortTokens, promptUsd),
    });
  });
}

/** Measured, else as prompts held them; and those that are only known from calls or from the config. */
function toolsOf(server: McpServer, { sent, uses }: Evidence): Map<string, ToolSize | null> {
  const prefix = `${server.safeName}__`;
  const own = (names: Iterable<string>) =>
    [...names].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  if (server.tools) return new Map(server.tools.map((tool) => [tool.name, tool]));
  const names = [
    ...own(sent.keys()),
    ...own(uses.tools.keys()),
    ...server.exclude.filter((name) => !name.includes("*")),
  ];
  return new Map(names.map((name) => [name, sent.get(prefix + name) ?? null]));
}

function serverRows(server: McpServer, evidence: Evidence): BoardRow[] {
  const { setup, uses, usd } = evidence;
  const absence = setup.settings.toolSearch ? "deferred" : null;
  const ifOn = { ...setup, servers: [{ ...server, enabled: true }] };
  const tools = [...toolsOf(server, evidence)].map(([name, size]) => {
    const sentName = `${server.safeName}__${name.replace(/[^\w-]/g, "-")}`;
    const enabled = isOffered(`${server.safeName}__${name}`, ifOn, ifOn);
    return { name, sentName, enabled, size: size && { ...size, name: sentName } };
  });
  const tokensOf = (chosen: typeof tools) => sum(chosen.map(({ size }) => (size ? toolTokens(size) : 0)));
  const promptUsd = usd("mcp-schema", server.name);

  const toolRows = tools.map((tool) => {
    const { name, sentName, enabled, size } = tool;
    const share = size ? (promptUsd * toolTokens(size)) / tokensOf(tools) : 0;
    const short = size && toolTokens({ ...size, summaryChars: SHORT_DESCRIPTION_CHARS });
    return newRow("mcp-tool", name, {
      switch: { type: "mcp-tool", server: server.name, name, enabled },
      detail: server.name,
      absence,
      tokens: size && toolTokens(size),
      promptUsd: share,
      resultsUsd: usd("tool-result", sentName),
      use: toolUse(uses, sentName),
      overlong: size && !absence ? overlongOf(size.summaryChars, toolTokens(size), short ?? 0, share) : null,
    });
  });
  const serverRow = newRow("mcp-server", server.name, {
    switch: { type: "mcp-server", name: server.name, enabled: server.enabled },
    absence,
    tokens: tools.some(({ size }) => size) ? tokensOf(tools.filter(({ enabled }) => enabled)) : null,
    promptUsd,
    resultsUsd: sum(toolRows.map((row) => row.resultsUsd)),
    use: serverUse(uses, server),
  });
  return [serverRow, ...toolRows];
}

function builtInRows({ setup, sent, uses, usd }: Evidence): BoardRow[] {
  const names = new Set([...sent.keys(), ...uses.tools.keys(), ...setup.deniedTools]);
  const builtIn = [...names].filter((name) => name && !name.includes("__") && !name.includes("*"));
  return builtIn.map((name) => {
    const size = sent.get(name);
    const enabled = !setup.deniedTools.some((glob) => matchesGlob(glob, name));
    // Without Tool Search's own tools, nothing that it hides could be reached.
    const needed = isSearchTool(name) || name === "tool_call";
    return newRow("tool", name, {
      switch: needed ? null : { type: "tool", name, enabled },
      absence: setup.settings.toolSearch && isDeferrable(name) ? "deferred" : null,
      tokens: size ? toolTokens(size) : null,
      promptUsd: usd("tool-schema", name),
      resultsUsd: usd("tool-result", name),
      use: toolUse(uses, name),
    });
  });
}

const skillResultsOf = memoize(({ sessions, filter }: History): Map<string, number> => {
  const { since = 0, until = Number.POSITIVE_INFINITY } = filter;
  const totals = new Map<string, number>();
  for (const { record, pricer } of sessions) {
    const { items } = record.conversation;
    if (!items.some((item) => item.skill)) continue;
    for (const { item, usd } of explainSession(record, pricer, ({ time }) => time >= since && time < until).leaves()) {
      const skill = items[item]?.skill;
      if (skill) totals.set(skill, (totals.get(skill) ?? 0) + usd);
    }
  }
  return totals;
});

/** `history` and `sources` are the agent's, over the period. */
export function boardRows(setup: AgentSetup, history: History, sources: SourceTotal[]): BoardRow[] {
  const reports = history.sessions.flatMap(({ record }) => [record.agentReport ?? [], record.reports].flat());
  const tools = [...new Set(reports)].sort((a, b) => a.time - b.time).flatMap((report) => report.tools);
  const dollars = new Map(sources.map(({ kind, name, usd }) => [`${kind} ${name}`, usd]));
  const evidence: Evidence = {
    setup,
    uses: usesIn(history),
    sent: new Map(tools.map((tool) => [tool.name, tool])),
    usd: (kind, name) => dollars.get(`${kind} ${name}`) ?? 0,
    skillResults: skillResultsOf(history),
  };
  const mcporter = [...evidence.uses.mcporter].map(([name, use]) =>
    newRow("mcp-server", name, {
      detail: "mcporter",
      absence: "mcporter",
      tokens: 0,
      use,
      resultsUsd: evidence.skillResults.get(`mcporter:${name}`) ?? 0,
    }),
  );
  return [
    ...skillRows(evidence),
    ...setup.servers.flatMap((server) => serverRows(server, evidence)),
    ...mcporter,
    ...builtInRows(evidence),
  ];
}
