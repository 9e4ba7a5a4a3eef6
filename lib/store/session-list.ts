// The list of sessions: searched, sorted, and with sub-agents under their parents.
import { promptTokens } from "../ledger/facts";
import { listHomes } from "./homes";
import type { Filter, FilterChoices, SessionList, SessionQuery, SessionSummary } from "./results";
import { eachSource } from "./rollup";
import { select } from "./selection";
import type { Store } from "./store";
import { summariesOf } from "./summaries";

const SORT_VALUES: Record<NonNullable<SessionQuery["sort"]>, (session: SessionSummary) => number | string> = {
  usd: (session) => session.sourceUsd ?? session.usd,
  tokens: (session) => promptTokens(session.tokens) + session.tokens.output,
  requests: (session) => session.requests,
  lastAt: (session) => session.lastAt,
  name: (session) => session.name || session.key || session.sessionId,
  agent: (session) => session.agent,
  model: (session) => session.models[0] ?? "",
  trigger: (session) => session.triggers[0] ?? "",
};

function sorted(sessions: SessionSummary[], { sort = "usd", ascending = false }: SessionQuery): SessionSummary[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return sessions.toSorted((first, second) => {
    const [a, b] = [SORT_VALUES[sort](first), SORT_VALUES[sort](second)];
    const order = typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
    return (ascending ? order : -order) || second.usd - first.usd || first.id - second.id;
  });
}

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

function searched(sessions: SessionSummary[], search = ""): SessionSummary[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return sessions;
  return sessions.filter(({ name, key, sessionId, agent, models, triggers }) => {
    const text = folded([name, key, sessionId, agent, ...models, ...triggers].join(" "));
    return words.every((word) => text.includes(word));
  });
}

/** The sessions that paid for a source, each with what it paid. */
async function paying(
  store: Store,
  filter: Filter,
  source: NonNullable<SessionQuery["source"]>,
): Promise<Map<number, number>> {
  const { sessions, nameOf } = await select(store, filter);
  const isWanted = (name: string): boolean =>
    source.name === undefined ? name.startsWith(`${source.kind}:`) : name === `${source.kind}:${source.name}`;
  const paid = new Map<number, number>();
  for (const { row, rollup } of sessions) {
    eachSource(rollup, (hash, _, usd) => {
      if (isWanted(nameOf(hash))) paid.set(row.id, (paid.get(row.id) ?? 0) + usd);
    });
  }
  return paid;
}

export async function querySessions(store: Store, filter: Filter = {}, query: SessionQuery = {}): Promise<SessionList> {
  let sessions = searched(await summariesOf(store, filter), query.search);
  if (query.source) {
    const paid = await paying(store, filter, query.source);
    sessions = sessions
      .filter(({ id }) => paid.has(id))
      .map((session) => ({ ...session, sourceUsd: paid.get(session.id) }));
  }
  const byId = new Map(
    sorted(sessions, query).map((session) => [session.id, { ...session, children: [] as SessionSummary[] }]),
  );
  const rows: SessionList["rows"] = [];
  for (const row of byId.values()) {
    // A sub-agent's own sub-agents go under the same top row. The set guards against keys that form a loop.
    const chain = new Set([row]);
    for (const link of chain) chain.add(byId.get(link.parent ?? link.id) ?? link);
    const top = [...chain].at(-1) ?? row;
    const { children: _, ...session } = row;
    if (top === row || byId.has(top.parent ?? 0)) rows.push(row);
    else top.children.push(session);
  }
  const { offset = 0, limit = rows.length } = query;
  return {
    rows: rows.slice(offset, offset + limit),
    rowCount: rows.length,
    sessions: sessions.length,
    usd: sessions.reduce((sum, session) => sum + session.usd, 0),
  };
}

export async function queryFilterChoices(store: Store): Promise<FilterChoices> {
  const sessions = await summariesOf(store, {});
  const firstAt = sessions.reduce((first, session) => Math.min(first, session.firstAt), Number.POSITIVE_INFINITY);
  const lastAt = sessions.reduce((last, session) => Math.max(last, session.lastAt), 0);
  return {
    homes: (await listHomes(store)).map(({ id, name }) => ({ id, name })),
    agents: [...new Set(sessions.map((session) => session.agent))].sort(),
    models: [...new Set(sessions.flatMap((session) => session.models))].sort(),
    range: sessions.length > 0 ? { firstAt, lastAt } : null,
  };
}
