// Heartbeats that make the same tool calls each time, which one job a day could make for them.
import { promptTokens } from "../../ledger/facts";
import { DIGEST_TOKENS, hasDigestJob } from "../../openclaw/daily-digest";
import { routineCallsOf } from "../../replay/agents";
import { callKey, resultsOf } from "../../replay/levers/turns";
import { counted } from "../../text/counted";
import { beatsIn, LEAST_BEATS } from "../beats";
import { caseOf, evidenceFrom } from "../evidence";
import type { Observation } from "../finding";
import { pricedFix } from "../fixes";
import { historyTokens, namesOf, type Survey, sumOf, turnsIn } from "../survey";

const DIGEST = {
  title: { en: "Look it all up once a day, in a digest", zh: "改为每天查询一次，写成每日摘要" },
  givesUp: {
    en: "Heartbeats work from the morning's digest, so they miss what changes during the day. It enters every prompt, so its sources must be ones that you trust.",
    zh: "心跳只依据早上的摘要，发现不了当天之内的变化。摘要会进入每次请求的提示词，其来源必须可信。",
  },
};

export function heartbeatRoutine(survey: Survey): Observation[] {
  return beatsIn(survey.history).flatMap(({ agent }): Observation[] => {
    const routine = routineCallsOf(agent);
    if (routine.size === 0 || hasDigestJob(agent.current)) return [];
    const beats = turnsIn(survey.history)
      .filter((turn) => turn.agent === agent && turn.first.trigger === "heartbeat")
      .flatMap((turn) => {
        const calls = turn.steps.flatMap(resultsOf).filter((result) => routine.has(callKey(result)));
        // The job does a heartbeat's work without the conversation, and takes one more request to write the file.
        const own = turn.steps.map(({ call }) => promptTokens(call.usage) - historyTokens(turn.first));
        const jobTokens = sumOf(own, (tokens) => tokens) + (own.at(-1) ?? 0);
        return calls.length > 0 ? { ...caseOf(turn), jobTokens, tools: calls.map(({ item }) => item.tool) } : [];
      });
    if (beats.length < LEAST_BEATS) return [];
    const jobTokens = Math.max(0, Math.round(sumOf(beats, (beat) => beat.jobTokens) / beats.length));
    const values = { heartbeatDigest: { jobTokens, digestTokens: DIGEST_TOKENS } };
    return [
      {
        kind: "heartbeat-routine",
        agent: agent.current.agent,
        title: {
          en: `${counted(beats.length, "heartbeat")} made the same tool calls`,
          zh: `${beats.length} 次心跳做了相同的工具调用`,
        },
        detail: {
          en: "Each round of calls takes a further request. One scheduled job can make them each morning and write the answers to a short file that every heartbeat gets.",
          zh: "每一轮调用都要多发一次请求。可以让一个定时任务每天早上查询一遍，把结果写进一个简短的文件，供每次心跳使用。",
        },
        names: namesOf(beats.flatMap(({ tools }) => tools)),
        evidence: evidenceFrom(beats, ({ tools }, f) => ({
          en: `Called ${f.list(namesOf(tools))}`,
          zh: `调用了 ${f.list(namesOf(tools))}`,
        })),
        fixes: pricedFix(survey, [{ type: "settings", agent: agent.current.agent, values }], DIGEST),
      },
    ];
  });
}
