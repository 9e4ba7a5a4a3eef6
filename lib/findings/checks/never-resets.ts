// Chats that run on for days, because nothing ever starts a new session.
import type { ReplaySession } from "../../replay/agents";
import { formattedText } from "../../text/format";
import { caseOf, evidenceFrom } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { historyTokens, type Survey, turnsIn } from "../survey";

const LEAST_AGE_MS = 36 * 3_600_000;

export function neverResets(survey: Survey): Observation[] {
  const starts = new Map<ReplaySession, number>();
  const aged = turnsIn(survey.history).flatMap((turn) => {
    const { session, first } = turn;
    const { dailyResetHour, idleResetMinutes } = session.current.settings;
    if (first.enter.some(({ kind }) => kind === "reset")) starts.set(session, first.time);
    if (first.trigger !== "chat" || dailyResetHour !== null || idleResetMinutes !== null) return [];
    const age = first.time - (starts.get(session) ?? session.steps[0]?.time ?? first.time);
    return age >= LEAST_AGE_MS ? { ...caseOf(turn), age, tokens: historyTokens(first) } : [];
  });
  if (aged.length === 0) return [];
  const oldest = aged.reduce((most, { age }) => Math.max(most, age), 0);
  return [
    {
      kind: "never-resets",
      title: formattedText((f) => ({
        en: `One conversation ran on for ${f.duration(oldest)}`,
        zh: `同一段对话持续了 ${f.duration(oldest)}`,
      })),
      detail: {
        en: "Nothing in your config ever starts a new session, so today's messages still pay for what was said days ago.",
        zh: "你的配置从不自动开始新会话，所以今天的消息仍在为几天前的对话付费。",
      },
      evidence: evidenceFrom(aged, ({ age, tokens }, f) => ({
        en: `${f.tokens(tokens)} tokens of conversation after ${f.duration(age)}`,
        zh: `${f.duration(age)}后，对话已有 ${f.tokens(tokens)} 个 token`,
      })),
      fixes: planFix(survey, "daily-reset"),
    },
  ];
}
