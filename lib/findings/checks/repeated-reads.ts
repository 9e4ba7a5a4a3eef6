// A file that is read again, unchanged, while the conversation still holds it.
import type { ReplaySession } from "../../replay/agents";
import { counted } from "../../text/counted";
import { carriedEvidence, carriedIn, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { type Survey, sessionsIn } from "../survey";

const LEAST_TOKENS = 500;
/** A second look can be deliberate. */
const LEAST_READS = 3;

/** The items that repeat an earlier read. A heartbeat's own reads leave the conversation with it. */
function rereadsIn({ steps }: ReplaySession): Set<number> {
  const groups: number[][] = [];
  const reads = new Map<string, number[]>();
  for (const step of steps) {
    if (Number.isFinite(step.rewind)) reads.clear();
    for (const { kind, item, index } of step.enter) {
      if (kind === "summary" || kind === "reset") reads.clear();
      if (kind !== "result" || item.tool !== "read" || item.argHash === 0 || item.error) continue;
      if (item.tokens < LEAST_TOKENS || item.trigger === "heartbeat") continue;
      const key = `${item.argHash} ${item.chars}`;
      const group = reads.get(key) ?? [];
      reads.set(key, group);
      if (group.push(index) === LEAST_READS) groups.push(group);
    }
  }
  return new Set(groups.flatMap((group) => group.slice(1)));
}

export function repeatedReads({ history }: Survey): Observation[] {
  const rereads = new Map(sessionsIn(history).map((session) => [session, rereadsIn(session)]));
  const copies = carriedIn(history).filter(
    ({ kind, session, item }) => kind === "tool-result" && rereads.get(session)?.has(item),
  );
  if (copies.length === 0) return [];
  return [
    {
      kind: "repeated-reads",
      title: {
        en: `${counted(copies.length, "read")} of a file that the conversation already held`,
        zh: `${copies.length} 次读取的文件，对话中其实已经有了`,
      },
      detail: {
        en: "The agent read the same file several times in one session and got text of the same length. Each read adds another copy, and every copy is paid for in each later request.",
        zh: "智能体在同一会话中多次读取同一文件，内容长度完全相同。每读一次就多一份副本，之后的每次请求都要为每份副本付费。",
      },
      evidence: carriedEvidence(copies),
      fixes: [],
      advice: {
        en: "Add a line to AGENTS.md: “Do not read a file again in the same session unless it has changed.”",
        zh: "在 AGENTS.md 中加一句：“同一会话中，文件没有变化就不要重复读取。”",
      },
      fallback: spentOn(copies),
    },
  ];
}
