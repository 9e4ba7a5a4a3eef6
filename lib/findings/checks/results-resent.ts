// Long tool results that stay in the conversation, and are paid for in request after request.
import { resultCap } from "../../plugin/footprint";
import { counted } from "../../text/counted";
import { formattedText } from "../../text/format";
import { type Carried, carriedEvidence, carriedIn, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { planFix, valuesOf } from "../fixes";
import { namesOf, type Survey, sumOf } from "../survey";

const LONG_TOKENS = 5000;
const LEAST_SENDS = 5;

/** A cap that has been set since then would have kept it short. */
function isCappedToday({ session, name }: Carried): boolean {
  const { toolResultCaps, toolResultMaxChars } = session.current.settings;
  const byConfig = (toolResultMaxChars ?? Number.POSITIVE_INFINITY) / 4;
  return Math.min(resultCap(toolResultCaps, name, false) ?? byConfig, byConfig) < LONG_TOKENS;
}

export function resultsResent(survey: Survey): Observation[] {
  const results = carriedIn(survey.history)
    .filter(({ kind, size, carried }) => kind === "tool-result" && size >= LONG_TOKENS && carried >= LEAST_SENDS)
    .filter((result) => !isCappedToday(result));
  if (results.length === 0) return [];
  const sends = sumOf(results, ({ carried }) => carried);
  const ownCap = planFix(survey, "result-cap");
  return [
    {
      kind: "results-resent",
      title: formattedText((f) => ({
        en: `${counted(results.length, "long tool result")} paid for ${f.count(sends)} times`,
        zh: `${f.count(results.length)} 条很长的工具结果被计费 ${f.count(sends)} 次`,
      })),
      detail: {
        en: "A model remembers nothing, so each request sends the whole conversation again. A long file or page that was fetched once is paid for in every request after it.",
        zh: "模型没有记忆，所以每次请求都要重发整段对话。长文件或网页只取了一次，之后的每次请求却都要为它付费。",
      },
      names: namesOf(results.map(({ name }) => name)),
      evidence: carriedEvidence(results),
      fixes: [
        ...(ownCap.length > 0 ? ownCap : planFix(survey, "plugin-result-cap")),
        ...planFix(survey, "pruning", undefined, (changes) => valuesOf(changes).pruning === "cache-ttl"),
      ],
      advice: {
        en: "Send /new when a task is done, and ask for large files to be read by a sub-agent.",
        zh: "任务完成后发送 /new；大文件可以让子智能体去读。",
      },
      fallback: spentOn(results),
    },
  ];
}
