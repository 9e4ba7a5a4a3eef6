// Keeps what OpenClaw's session entries say, since it overwrites them with each run and prunes them later.
import { and, eq } from "drizzle-orm";
import type { VersionGuess } from "../../openclaw/setup";
import type { SessionEntry, SessionIndex } from "../../openclaw/transcripts/session-entries";
import { triggerOfKey } from "../../openclaw/transcripts/triggers";
import { versionRank } from "../../openclaw/versions";
import { maskSecrets } from "../../text/secrets";
import { isAmong, selectAll, upsertAll } from "../bulk";
import { NewParts } from "../parts";
import { agents, reports, type SessionRow, sessions } from "../schema";
import { type Store, write } from "../store";
import type { SessionBook } from "./session-book";

type AgentRow = typeof agents.$inferSelect;
type ReportRow = typeof reports.$inferSelect;

const newAgent = (home: number, agent: string): AgentRow => ({
  home,
  agent,
  skills: null,
  version: null,
  reportAt: 0,
  reportPart: null,
});

/** A cron run is listed under its job's key and under one of its own; the job's is kept. */
const mergeEntry = (known: SessionEntry, seen: Partial<SessionEntry>): SessionEntry => ({
  key: !seen.key || (known.key && seen.key.startsWith(`${known.key}:run:`)) ? known.key : seen.key,
  label: seen.label || known.label,
  parentKey: seen.parentKey || known.parentKey,
  updatedAt: Math.max(seen.updatedAt ?? 0, known.updatedAt),
  heartbeat: seen.heartbeat || known.heartbeat,
  recap: seen.recap || known.recap,
  version: seen.version || known.version,
});

export function newerVersion(a: VersionGuess | null, b: VersionGuess | null): VersionGuess | null {
  if (!a || !b) return a ?? b;
  if (a.basis !== b.basis) return a.basis === "inferred" ? b : a;
  return versionRank(b.version) > versionRank(a.version) ? b : a;
}

/** A report that only repeats the one before it says nothing new. */
async function newReports(store: Store, seen: ReportRow[]): Promise<ReportRow[]> {
  const ids = seen.map((report) => report.session);
  const newest = new Map<number, ReportRow>();
  const isNew = (report: ReportRow): boolean => {
    const last = newest.get(report.session);
    if (last && (last.time >= report.time || last.part === report.part)) return false;
    newest.set(report.session, report);
    return true;
  };
  const byTime = (a: ReportRow, b: ReportRow): number => a.time - b.time;
  (await selectAll(store.db, reports, isAmong(reports.session, ids))).sort(byTime).forEach(isNew);
  return seen.sort(byTime).filter(isNew);
}

/** `names` are the agents whose files changed; each gets a row, and so a setup. */
export async function saveEntries(
  store: Store,
  home: number,
  book: SessionBook,
  indexes: { agent: string; index: SessionIndex }[],
  names: string[],
  secrets: string[],
): Promise<void> {
  const storedAgents = await selectAll(store.db, agents, and(eq(agents.home, home), isAmong(agents.agent, names)));
  const agentRows = new Map<string, AgentRow>(storedAgents.map((row) => [row.agent, { ...row }]));
  const entriesBefore = new Map<SessionRow, SessionEntry | null>();
  const known = new Set(book.all());
  const parts = new NewParts(home);
  const seenReports: ReportRow[] = [];

  function rowOf(agent: string, sessionId: string): SessionRow {
    const row = book.row(agent, sessionId);
    if (!entriesBefore.has(row)) entriesBefore.set(row, known.has(row) ? row.entry : null);
    return row;
  }

  for (const agent of names) {
    if (!agentRows.has(agent)) agentRows.set(agent, newAgent(home, agent));
  }
  for (const { agent, index } of indexes) {
    const agentRow = agentRows.get(agent) ?? newAgent(home, agent);
    agentRow.version = newerVersion(agentRow.version, index.version);
    if (index.skills && index.skills.time >= (agentRow.skills?.time ?? 0)) {
      agentRow.skills = { ...index.skills, catalogue: maskSecrets(index.skills.catalogue, secrets) };
    }
    for (const { sessionId, entry } of index.entries) {
      const row = rowOf(agent, sessionId);
      row.entry = mergeEntry(row.entry, entry);
    }
    for (const { sessionId, report } of index.reports) {
      const row = rowOf(agent, sessionId);
      const part = parts.add({ ...report, time: 0 });
      seenReports.push({ session: row.id, time: report.time, part });
      if (triggerOfKey(row.entry.key) !== "chat" || report.time < agentRow.reportAt) continue;
      agentRow.reportAt = report.time;
      agentRow.reportPart = part;
    }
  }

  const added = await newReports(store, seenReports);
  const reported = new Set(added.map((report) => report.session));
  const changed = book.all().filter((row) => {
    const before = entriesBefore.get(row);
    if (reported.has(row.id) || (before !== undefined && JSON.stringify(before) !== JSON.stringify(row.entry)))
      return true;
    // A session borrows the first chat report that follows it, or else the newest.
    const agentBefore = storedAgents.find(({ agent }) => agent === row.agent);
    const borrowsNewest = row.facts !== null && row.lastAt >= (agentBefore?.reportAt ?? 0);
    const newest = agentRows.get(row.agent)?.reportPart ?? null;
    return borrowsNewest && newest !== null && newest !== agentBefore?.reportPart;
  });
  for (const row of changed) row.stale = row.facts !== null;
  if (changed.length === 0 && JSON.stringify([...agentRows.values()]) === JSON.stringify(storedAgents)) return;
  await write(store, async (tx) => {
    await upsertAll(tx, sessions, changed);
    await parts.save(tx);
    await upsertAll(tx, reports, added);
    await upsertAll(tx, agents, [...agentRows.values()]);
  });
}
