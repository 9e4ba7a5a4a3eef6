// A request log with no times is dated by its file. Where other sessions hold the same calls it takes their times
// instead, because copies are only looked for among calls of the same time.
import { and, eq, gt, sql } from "drizzle-orm";
import { type Call, type Conversation, isCounted } from "../../ledger/facts";
import { selectAll } from "../bulk";
import { packConversation, unpackConversation } from "../codec";
import { eachConversation } from "../records";
import { type SessionRow, sessions, transcripts } from "../schema";
import type { Queries } from "../store";

const signOf = ({ model, usage }: Call): string =>
  `${model} ${usage.input} ${usage.cacheRead} ${usage.cacheWrite} ${usage.output}`;

async function redate(tx: Queries, row: SessionRow, conversation: Conversation, times: Map<string, number[]>) {
  const found = conversation.calls.map((call) => times.get(signOf(call))?.shift());
  const firstAt = found.find((time) => time !== undefined);
  if (firstAt === undefined || !row.facts) return;
  let lastAt = firstAt;
  for (const [index, call] of conversation.calls.entries()) {
    call.time = found[index] ?? lastAt;
    lastAt = Math.max(lastAt, call.time);
  }
  const facts = { ...row.facts, undated: false };
  await tx
    .update(sessions)
    .set({ facts, firstAt, lastAt, unsettled: true, stale: true })
    .where(eq(sessions.id, row.id));
  await tx
    .update(transcripts)
    .set({ conversation: packConversation(conversation) })
    .where(eq(transcripts.session, row.id));
}

export async function dateRebuilt(tx: Queries): Promise<void> {
  const undated = await selectAll(tx, sessions, and(eq(sessions.rebuilt, true), sql`${sessions.facts} ->> 'undated'`));
  if (undated.length === 0) return;
  const conversations = new Map<SessionRow, Conversation>();
  await eachConversation(tx, undated, (row, packed) => conversations.set(row, unpackConversation(packed)));
  const wanted = [...conversations.values()].flatMap(({ calls }) => calls.filter(isCounted));
  const times = new Map(wanted.map((call): [string, number[]] => [signOf(call), []]));

  // A log that has been compared with everything once need only be compared with what is new.
  const fresh = undated.some((row) => row.unsettled) ? undefined : eq(sessions.unsettled, true);
  const others = await selectAll(tx, sessions, and(gt(sessions.distinctCalls, 0), fresh));
  const dated = others.filter((row) => !row.facts?.undated);
  await eachConversation(tx, dated, (_, packed) => {
    for (const call of unpackConversation(packed).calls) times.get(signOf(call))?.push(call.time);
  });
  for (const [row, conversation] of conversations) await redate(tx, row, conversation, times);
}
