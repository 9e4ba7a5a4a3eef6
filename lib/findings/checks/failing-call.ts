// The same call, failing again and again within one turn.
import { callKey, resultsOf } from "../../replay/levers/turns";
import { formattedText } from "../../text/format";
import { type Case, evidenceFrom, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { namesOf, type Survey, type Turn, turnsIn } from "../survey";

const LEAST_FAILURES = 4;

type Streak = Case & { tool: string; failures: number };

/** A call that works in between may have mended the cause, so it ends every streak, as it does in the plugin. */
function streaksIn({ session, steps }: Turn): Streak[] {
  const streaks: Streak[] = [];
  const open = new Map<string, Streak>();
  for (const step of steps) {
    const results = resultsOf(step);
    for (const result of results) {
      const { error, argHash, tool } = result.item;
      if (!error) open.clear();
      if (!error || argHash === 0) continue;
      const earlier = open.get(callKey(result));
      const streak = earlier ?? { session, request: step.index, time: step.time, usd: 0, tool, failures: 0 };
      open.set(callKey(result), streak);
      if (earlier) streak.usd += step.bill.usd / results.length;
      if (++streak.failures === LEAST_FAILURES) streaks.push(streak);
    }
  }
  return streaks;
}

export function failingCall(survey: Survey): Observation[] {
  const streaks = turnsIn(survey.history)
    .filter(({ agent, steps }) => steps.length > 1 && agent.current.settings.maxFailedRepeats === null)
    .flatMap(streaksIn);
  if (streaks.length === 0) return [];
  const most = streaks.reduce((largest, { failures }) => Math.max(largest, failures), 0);
  return [
    {
      kind: "failing-call",
      fault: true,
      title: formattedText((f) => ({
        en: `A failing call was tried ${f.count(most)} times in a row`,
        zh: `同一个失败的调用连续尝试了 ${f.count(most)} 次`,
      })),
      detail: {
        en: "The agent made the very same call after it had failed. Each try is a new request that carries the whole conversation.",
        zh: "调用失败后，智能体又原样重试。每重试一次，都是一次带着整段对话的新请求。",
      },
      names: namesOf(streaks.map(({ tool }) => tool)),
      evidence: evidenceFrom(streaks, ({ tool, failures }) => ({
        en: `${tool} failed ${failures} times`,
        zh: `${tool} 失败 ${failures} 次`,
      })),
      fixes: planFix(survey, "retry-limit").filter(({ saving }) => saving > 0),
      advice: {
        en: "Open the request to see the error, and mend its cause.",
        zh: "打开对应请求查看错误信息，并解决其原因。",
      },
      fallback: spentOn(streaks),
    },
  ];
}
