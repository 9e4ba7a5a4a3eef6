// Heartbeats that run inside the chat, and so send the whole conversation each time.
import { leverSupport } from "../../openclaw/config/levers";
import { formattedText } from "../../text/format";
import { beatsIn, LEAST_BEATS } from "../beats";
import { evidenceFrom } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { type Survey, sumOf } from "../survey";

const LEAST_HISTORY_TOKENS = 3000;

const UPDATE = {
  en: "From OpenClaw 2026.3.22 on, heartbeats can run apart from the chat. Until you update, send /new before you leave.",
  zh: "OpenClaw 2026.3.22 起，心跳可以在独立会话中运行。升级之前，离开时请先发送 /new。",
};

export function heartbeatHistory(survey: Survey): Observation[] {
  return beatsIn(survey.history).flatMap(({ agent, beats }): Observation[] => {
    const { settings, version } = agent.current;
    const heavy = beats.filter(({ historyTokens }) => historyTokens >= LEAST_HISTORY_TOKENS);
    if (settings.heartbeatIsolated || heavy.length < LEAST_BEATS) return [];
    const usual = sumOf(heavy, ({ historyTokens }) => historyTokens) / heavy.length;
    const tooOld = leverSupport("heartbeatIsolated", version.version).how === "unavailable";
    return [
      {
        kind: "heartbeat-history",
        agent: agent.current.agent,
        title: formattedText((f) => ({
          en: `Heartbeats carry your whole conversation, about ${f.tokens(usual)} tokens each`,
          zh: `心跳带着你的整段对话，每次约 ${f.tokens(usual)} 个 token`,
        })),
        detail: formattedText((f) => ({
          en: `A heartbeat is OpenClaw waking the agent on a timer to go through a checklist. ${f.count(heavy.length)} of them ran inside your chat, and paid for everything said there before.`,
          zh: `心跳是 OpenClaw 定时唤醒智能体去核对检查清单。有 ${f.count(heavy.length)} 次心跳在你的对话中运行，每次都要为此前的全部对话付费。`,
        })),
        evidence: evidenceFrom(heavy, ({ historyTokens }, f) => ({
          en: `Carried ${f.tokens(historyTokens)} tokens of conversation`,
          zh: `带有 ${f.tokens(historyTokens)} 个 token 的对话`,
        })),
        fixes: planFix(survey, "heartbeat-isolation", agent),
        ...(tooOld && {
          advice: UPDATE,
          fallback: { usd: sumOf(heavy, ({ historyUsd }) => historyUsd), basis: "spent" },
        }),
      },
    ];
  });
}
