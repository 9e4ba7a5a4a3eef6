// Scheduled jobs that run inside a chat session, and so pay for the conversation.
import { counted } from "../../text/counted";
import { caseOf, evidenceFrom, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { historyTokens, historyUsd, type Survey, turnsIn } from "../survey";

const LEAST_RUNS = 3;
const LEAST_HISTORY_TOKENS = 3000;

export function backgroundInChat({ history }: Survey): Observation[] {
  const turns = turnsIn(history);
  const chats = new Set(turns.filter(({ first }) => first.trigger === "chat").map(({ session }) => session));
  const runs = turns
    .filter(({ session, first }) => first.trigger === "cron" && chats.has(session))
    .map((turn) => ({ ...caseOf(turn), usd: historyUsd(history, turn), tokens: historyTokens(turn.first) }))
    .filter(({ tokens }) => tokens >= LEAST_HISTORY_TOKENS);
  if (runs.length < LEAST_RUNS) return [];
  return [
    {
      kind: "background-in-chat",
      title: {
        en: `${counted(runs.length, "scheduled run")} took place inside your chat`,
        zh: `有 ${runs.length} 次定时任务在你的对话中运行`,
      },
      detail: {
        en: "A job in the chat's session pays for your whole conversation, and your later messages pay for the job's output in turn.",
        zh: "在对话会话中运行的任务要为你的整段对话付费，而你之后的消息又要为任务的输出付费。",
      },
      evidence: evidenceFrom(runs, ({ tokens }, f) => ({
        en: `Carried ${f.tokens(tokens)} tokens of conversation`,
        zh: `带有 ${f.tokens(tokens)} 个 token 的对话`,
      })),
      fixes: [],
      advice: {
        en: "Give each job a session of its own. “openclaw cron list” shows their ids; then run “openclaw cron edit ID --session isolated --message TEXT”, with the job's instructions as the text.",
        zh: "让每个任务使用独立会话：先用“openclaw cron list”查看任务 ID，再运行“openclaw cron edit ID --session isolated --message 文本”，文本即任务的指令。",
      },
      fallback: spentOn(runs),
    },
  ];
}
