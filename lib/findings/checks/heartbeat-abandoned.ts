// Heartbeats that go on in a session that nobody has written in for days.
import { agentsOf, type ReplaySession } from "../../replay/agents";
import { formattedText } from "../../text/format";
import { beatsIn, LEAST_BEATS } from "../beats";
import { evidenceFrom } from "../evidence";
import type { Observation } from "../finding";
import { settingsFix } from "../fixes";
import type { Survey } from "../survey";

const LEAST_SILENCE_MS = 3 * 86_400_000;

const OFF = {
  title: { en: "Turn this agent's heartbeats off", zh: "关闭该智能体的心跳" },
  givesUp: {
    en: "The agent no longer checks anything by itself. Scheduled jobs that run in their own session go on.",
    zh: "智能体不再主动检查任何事项。在独立会话中运行的定时任务不受影响。",
  },
};

const lastChatIn = ({ steps }: ReplaySession): number => steps.findLast(({ trigger }) => trigger === "chat")?.time ?? 0;

export function heartbeatAbandoned(survey: Survey): Observation[] {
  return beatsIn(survey.history).flatMap(({ agent: { current }, beats }): Observation[] => {
    const { agent } = current;
    const sessions = agentsOf(survey.everything).find((each) => each.current.agent === agent)?.sessions ?? [];
    const latest = beats.reduce((last, beat) => (beat.time > last.time ? beat : last));
    // Heartbeats in a session of their own serve all of the agent's chats.
    const { key } = latest.session.record;
    const served = sessions.filter(({ record }) => current.settings.heartbeatIsolated || record.key === key);
    const lastChat = served.reduce((last, session) => Math.max(last, lastChatIn(session)), 0);
    const since = lastChat || beats.reduce((first, { time }) => Math.min(first, time), latest.time);
    const unheard = beats.filter(({ time }) => time > since);
    if (latest.time - since < LEAST_SILENCE_MS || unheard.length < LEAST_BEATS) return [];
    return [
      {
        kind: "heartbeat-abandoned",
        agent,
        title: formattedText((f) => ({
          en: `Heartbeats go on in a session that nobody has used for ${f.duration(latest.time - since)}`,
          zh: `会话已有 ${f.duration(latest.time - since)}无人使用，心跳却仍在继续`,
        })),
        detail: formattedText((f) => ({
          en: `OpenClaw has woken the agent ${f.count(unheard.length)} times since anyone wrote there, and it will keep doing so.`,
          zh: `自从上次有人发言以来，OpenClaw 已唤醒智能体 ${f.count(unheard.length)} 次，而且还会继续。`,
        })),
        evidence: evidenceFrom(unheard, ({ time }, f) => ({
          en: `After ${f.duration(time - since)} without a message`,
          zh: `已有 ${f.duration(time - since)}没有消息`,
        })),
        fixes: settingsFix(survey, { heartbeatMinutes: 0 }, OFF, agent),
      },
    ];
  });
}
