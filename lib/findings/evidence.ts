// Picks the few requests that show a problem best.
import type { Leaf } from "../ledger/explanation";
import { isCounted } from "../ledger/facts";
import type { PromptPart } from "../ledger/frame";
import { memoize } from "../openclaw/memoize";
import type { ReplaySession } from "../replay/agents";
import type { History } from "../replay/outcome";
import { counted } from "../text/counted";
import { type Formatters, formattedText } from "../text/format";
import type { Text } from "../text/text";
import type { Evidence } from "./finding";
import { explanationOf, sessionsIn, sumOf, type Turn, turnsIn } from "./survey";

const MOST_EVIDENCE = 5;

/** One occurrence of a problem. */
export interface Case {
  session: ReplaySession;
  /** Index into the session's calls. */
  request: number | null;
  time: number;
  usd: number;
}

export const caseOf = ({ session, first, usd }: Turn): Case => ({
  session,
  request: first.index,
  time: first.time,
  usd,
});

export const spentOn = (cases: readonly { usd: number }[]) =>
  ({ usd: sumOf(cases, ({ usd }) => usd), basis: "spent" }) as const;

const requestNumber = ({ session, request }: Case): number | null =>
  request === null
    ? null
    : Math.max(1, session.record.conversation.calls.slice(0, request + 1).filter(isCounted).length);

/** The dearest cases. */
export function evidenceFrom<C extends Case>(cases: C[], what: (found: C, f: Formatters) => Text): Evidence[] {
  return cases
    .toSorted((a, b) => b.usd - a.usd)
    .slice(0, MOST_EVIDENCE)
    .map((found) => ({
      session: found.session.id,
      sessionKey: found.session.record.key,
      request: requestNumber(found),
      time: found.time,
      usd: found.usd,
      what: formattedText((f) => what(found, f)),
    }));
}

/** The sessions that paid most for some parts of the fixed prompt. */
export function promptEvidence(
  history: History,
  isPart: (part: Pick<PromptPart, "kind" | "name">) => boolean,
  agent?: string,
): Evidence[] {
  const lastTurns = new Map(turnsIn(history).map((turn) => [turn.session, turn]));
  const cases = [...lastTurns.values()].flatMap((turn) => {
    if (agent !== undefined && turn.session.record.agent !== agent) return [];
    const sources = explanationOf(history, turn.session).sources.filter(isPart);
    const tokens = sumOf(sources, (source) => source.tokens);
    return tokens > 0 ? { ...caseOf(turn), usd: spentOn(sources).usd, tokens } : [];
  });
  return evidenceFrom(cases, ({ tokens }, f) => ({
    en: `${f.tokens(tokens)} tokens over the session`,
    zh: `整个会话共 ${f.tokens(tokens)} 个 token`,
  }));
}

/** A tool result or an image, with all that was paid for it while it stayed in the conversation. */
export type Carried = Case & Pick<Leaf, "kind" | "name" | "item" | "size" | "carried">;

export const carriedIn = memoize((history: History): Carried[] =>
  sessionsIn(history).flatMap((session) => {
    const entries = new Map<number, number>();
    for (const step of session.steps)
      for (const { index } of step.enter) if (!entries.has(index)) entries.set(index, step.index);
    const { items } = session.record.conversation;
    return explanationOf(history, session)
      .leaves()
      .filter(({ kind, item }) => item >= 0 && (kind === "tool-result" || kind === "image"))
      .map(({ kind, name, item, size, carried, usd }) => {
        const request = entries.get(item) ?? null;
        return { session, request, time: items[item]?.time ?? 0, usd, kind, name, item, size, carried };
      });
  }),
);

export const carriedEvidence = (cases: Carried[]): Evidence[] =>
  evidenceFrom(cases, ({ kind, name, size, carried }, f) => ({
    en: `${kind === "image" ? "Image" : name}: ${f.tokens(size)} tokens, sent ${counted(carried, "time")}`,
    zh: `${kind === "image" ? "图片" : name}：${f.tokens(size)} 个 token，发送了 ${f.count(carried)} 次`,
  }));
