// Decides which session counts a call that several hold. The answer does not depend on the order of reading.
import { and, eq, gt, gte, lte, max, min } from "drizzle-orm";
import { type Call, promptTokens } from "../../ledger/facts";
import { isAmong, selectAll, upsertAll } from "../bulk";
import { unpackConversation } from "../codec";
import { eachConversation } from "../records";
import { type SessionRow, sessions, transcripts } from "../schema";
import { SectionReader } from "../sections";
import type { Queries } from "../store";
import { dateRebuilt } from "./date-rebuilt";
import type { AddedCalls } from "./jobs";

/** A request log dates a call by when it was logged, and a transcript by when it was made. */
const SAME_USAGE_WITHIN_MS = 10 * 60_000;
const SAME_MODEL_WITHIN_MS = 5000;

const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The session that began first is the original; a fork or successor has a younger header. */
const byClaim = (a: SessionRow, b: SessionRow): number =>
  Number(a.rebuilt) - Number(b.rebuilt) ||
  (a.facts?.startedAt || a.firstAt) - (b.facts?.startedAt || b.firstAt) ||
  Number(a.facts?.forked ?? false) - Number(b.facts?.forked ?? false) ||
  compareText(a.sessionId, b.sessionId) ||
  compareText(a.agent, b.agent) ||
  b.distinctCalls - a.distinctCalls ||
  a.home - b.home;

const overlapping = (from: number, to: number) =>
  and(
    gt(sessions.distinctCalls, 0),
    lte(sessions.firstAt, to + SAME_USAGE_WITHIN_MS),
    gte(sessions.lastAt, from - SAME_USAGE_WITHIN_MS),
  );

async function loadCallKeys(tx: Queries, rows: SessionRow[]): Promise<Map<number, Float64Array>> {
  const ids = rows.map((row) => row.id);
  const found = await tx
    .select({ session: transcripts.session, callKeys: transcripts.callKeys })
    .from(transcripts)
    .where(isAmong(transcripts.session, ids));
  return new Map(found.map(({ session, callKeys }) => [session, new SectionReader(callKeys).floats()]));
}

/** Sorting a million numbers takes far less memory than a map of them. */
function repeatedKeys(lists: Float64Array[]): Set<number> {
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  all.sort();
  return new Set(all.filter((key, index) => key !== 0 && key === all[index - 1]));
}

/** Gives each call of a rebuilt session the key of the call that it stands for, where there is one. */
async function matchRebuilt(tx: Queries, rows: SessionRow[], keys: Map<number, Float64Array>): Promise<void> {
  const rebuilt = rows.filter((row) => row.rebuilt);
  const near = rows.filter((row) =>
    rebuilt.some(
      (other) =>
        row.firstAt - SAME_USAGE_WITHIN_MS <= other.lastAt && row.lastAt + SAME_USAGE_WITHIN_MS >= other.firstAt,
    ),
  );
  const callsOf = new Map<SessionRow, Call[]>();
  await eachConversation(tx, near, (row, packed) => callsOf.set(row, unpackConversation(packed).calls));

  const usageOf = ({ usage }: Call): string => `${promptTokens(usage)} ${usage.cacheRead} ${usage.output}`;
  const momentOf = ({ model, time }: Call, offset = 0): string =>
    `${model} ${Math.floor(time / SAME_MODEL_WITHIN_MS) + offset}`;
  const originals = new Map(near.filter((row) => !row.rebuilt).map((row) => [row.sessionId, row]));
  const earlier = new Map<string, { time: number; key: number; log?: string }[]>();
  for (const row of near) {
    const own = keys.get(row.id) ?? new Float64Array();
    const calls = callsOf.get(row) ?? [];
    const taken = new Set([0]);
    const original = row.rebuilt && originals.get(row.sessionId);
    for (const [index, call] of row.rebuilt ? calls.entries() : []) {
      // A run's total has no equal among single calls, but the session's own transcript holds all that it sums.
      if (original && call.status === "summed") own[index] = keys.get(original.id)?.find(Boolean) ?? 0;
      const unreported = call.status === "unreported";
      if (unreported && row.facts?.undated) continue;
      const signs = unreported ? [-1, 0, 1].map((offset) => momentOf(call, offset)) : [usageOf(call)];
      const distance = ({ time }: { time: number }): number => Math.abs(time - call.time);
      const [match] = signs
        .flatMap((sign) => earlier.get(sign) ?? [])
        .filter((other) => other.log === undefined || other.log !== row.facts?.log)
        .filter(
          (other) =>
            !taken.has(other.key) && distance(other) <= (unreported ? SAME_MODEL_WITHIN_MS : SAME_USAGE_WITHIN_MS),
        )
        .sort((a, b) => distance(a) - distance(b));
      if (!match) continue;
      own[index] = match.key;
      taken.add(match.key);
    }
    calls.forEach((call, index) => {
      for (const sign of [usageOf(call), momentOf(call)]) {
        const list = earlier.get(sign) ?? [];
        list.push({ time: call.time, key: own[index] ?? 0, log: row.facts?.log });
        earlier.set(sign, list);
      }
    });
  }
}

const sameList = (a: number[], b: number[]): boolean =>
  a.length === b.length && a.every((value, at) => value === b[at]);

/**
 * Compares the calls of unsettled sessions with all others of their time. Sessions whose copies change become stale.
 * A copy has its original's time, so sessions of other times need not be loaded.
 */
export async function settleDuplicates(tx: Queries): Promise<void> {
  await dateRebuilt(tx);
  const [span] = await tx
    .select({ from: min(sessions.firstAt), to: max(sessions.lastAt) })
    .from(sessions)
    .where(and(eq(sessions.unsettled, true), gt(sessions.distinctCalls, 0)));
  if (span?.from != null && span.to != null) await settleSpan(tx, span.from, span.to);
  await tx.update(sessions).set({ unsettled: false }).where(eq(sessions.unsettled, true));
}

const FEW_SESSIONS = 10;

/**
 * Settles sessions whose new calls no other session holds, which is nearly every live turn. That takes only the
 * sessions of that moment, where the full comparison of a year-old session would take the whole year's.
 */
export async function settleUniqueCalls(tx: Queries, grown: Map<SessionRow, AddedCalls>): Promise<void> {
  if (grown.size === 0 || grown.size > FEW_SESSIONS) return;
  const rebuilt = await tx.select({ id: sessions.id }).from(sessions).where(eq(sessions.rebuilt, true)).limit(1);
  for (const [row, { from, since }] of rebuilt.length > 0 ? [] : grown) {
    const keys = await loadCallKeys(tx, await selectAll(tx, sessions, overlapping(since, row.lastAt)));
    const repeated = repeatedKeys([...keys.values()]);
    if (keys.get(row.id)?.some((key, index) => index >= from && repeated.has(key))) continue;
    await tx.update(sessions).set({ unsettled: false }).where(eq(sessions.id, row.id));
  }
}

async function settleSpan(tx: Queries, from: number, to: number): Promise<void> {
  let rows: SessionRow[] = await selectAll(tx, sessions, overlapping(from, to));
  const affected = new Set(rows.map((row) => row.id));
  // A session's verdict covers all its calls, so it needs the sessions beside its other calls as well.
  const [first, last] = rows.reduce(([a, b], row) => [Math.min(a, row.firstAt), Math.max(b, row.lastAt)], [from, to]);
  if (first < from || last > to) rows = await selectAll(tx, sessions, overlapping(first, last));
  rows.sort(byClaim);

  const keys = await loadCallKeys(tx, rows);
  await matchRebuilt(tx, rows, keys);
  const repeated = repeatedKeys([...keys.values()]);
  const claimedBy = new Map<number, number[]>();
  const changed: SessionRow[] = [];
  for (const row of rows) {
    const copies: number[] = [];
    const shadowed: number[] = [];
    for (const [index, key] of repeated.size > 0 ? (keys.get(row.id)?.entries() ?? []) : []) {
      if (!repeated.has(key)) continue;
      const homes = claimedBy.get(key) ?? [];
      if (homes.includes(row.home)) copies.push(index);
      else if (homes.push(row.home) > 1) shadowed.push(index);
      claimedBy.set(key, homes);
    }
    if (!affected.has(row.id) || (sameList(copies, row.copies) && sameList(shadowed, row.shadowed))) continue;
    changed.push({ ...row, copies, shadowed, stale: row.stale || !sameList(copies, row.copies) });
  }
  await upsertAll(tx, sessions, changed);
}
