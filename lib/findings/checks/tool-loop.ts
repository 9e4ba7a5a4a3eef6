// A turn that goes round in circles, or on for far longer than a task takes.
import { callKey, resultsOf } from "../../replay/levers/turns";
import { formattedText } from "../../text/format";
import { caseOf, evidenceFrom, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { namesOf, type Survey, type Turn, turnsIn } from "../survey";

/** A turn is a loop from this many requests on if most of its calls are repeats, and from the larger one regardless. */
const LEAST_REQUESTS = 15;
const RUNAWAY_REQUESTS = 100;

function loopIn(turn: Turn) {
  const results = turn.steps.flatMap(resultsOf);
  const counts = new Map<string, { tool: string; calls: number }>();
  let repeats = 0;
  for (const result of results) {
    const { tool, argHash, error } = result.item;
    // Calls that fail are a finding of their own.
    if (argHash === 0 || error) continue;
    const count = counts.get(callKey(result)) ?? { tool, calls: 0 };
    counts.set(callKey(result), count);
    if (count.calls++ > 0) repeats++;
  }
  const requests = turn.steps.length;
  if (requests < RUNAWAY_REQUESTS && repeats * 2 <= results.length) return [];
  const tools = [...counts.values()].filter(({ calls }) => calls > 2).map(({ tool }) => tool);
  return [{ ...caseOf(turn), requests, repeats, tools }];
}

export function toolLoop({ history }: Survey): Observation[] {
  const loops = turnsIn(history)
    .filter(({ steps }) => steps.length >= LEAST_REQUESTS)
    .flatMap(loopIn);
  if (loops.length === 0) return [];
  const most = loops.reduce((largest, { requests }) => Math.max(largest, requests), 0);
  return [
    {
      kind: "tool-loop",
      title: formattedText((f) => ({
        en: `One message set off ${f.count(most)} requests`,
        zh: `一条消息引发了 ${f.count(most)} 次请求`,
      })),
      detail: {
        en: "The agent kept calling tools without coming to an answer. Each round sends the whole conversation again, a little longer than before.",
        zh: "智能体不停地调用工具，迟迟给不出回答。每一轮都要重发整段对话，而且越来越长。",
      },
      names: namesOf(loops.flatMap(({ tools }) => tools)),
      evidence: evidenceFrom(loops, ({ requests, repeats }, f) => ({
        en: `${f.count(requests)} requests, with ${f.count(repeats)} repeated calls`,
        zh: `${f.count(requests)} 次请求，其中重复调用 ${f.count(repeats)} 次`,
      })),
      fixes: [],
      advice: {
        en: "Send /stop to end such a run. To have OpenClaw watch for loops itself, set tools.loopDetection.enabled to true.",
        zh: "遇到这种情况可发送 /stop 终止。把 tools.loopDetection.enabled 设为 true，可让 OpenClaw 自行检测循环。",
      },
      fallback: spentOn(loops),
    },
  ];
}
