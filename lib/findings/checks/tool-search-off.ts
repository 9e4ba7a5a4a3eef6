// Many tool schemas in every request, on a release that could send them only when they are needed.
import { isDeferrable, isOffered, toolTokens } from "../../openclaw/runs/prompt-tools";
import { formattedText } from "../../text/format";
import { promptEvidence } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { type Survey, sessionsIn, showsHabits, sumOf } from "../survey";

const LEAST_TOKENS = 3000;

export function toolSearchOff(survey: Survey): Observation[] {
  const tokens = sessionsIn(survey.history).reduce((most, { current, steps }) => {
    const evidence = steps.at(-1)?.run.evidence;
    if (current.settings.toolSearch || !evidence?.report) return most;
    const tools = evidence.report.tools.filter(
      ({ name }) => isDeferrable(name) && isOffered(name, current, evidence.setup),
    );
    return Math.max(most, sumOf(tools, toolTokens));
  }, 0);
  if (tokens < LEAST_TOKENS || !showsHabits(survey)) return [];
  return [
    {
      kind: "tool-search-off",
      title: formattedText((f) => ({
        en: `Tool Search could keep ${f.tokens(tokens)} tokens out of each request`,
        zh: `工具搜索能让每次请求少发 ${f.tokens(tokens)} 个 token`,
      })),
      detail: {
        en: "Every request holds the full instructions for every tool. Your OpenClaw can send a short list instead, and the instructions only when the model asks for them.",
        zh: "每次请求都带着所有工具的完整说明。你的 OpenClaw 可以只发送一份简短清单，等模型需要时再给出说明。",
      },
      evidence: promptEvidence(survey.history, ({ kind }) => kind === "tool-schema" || kind === "mcp-schema"),
      fixes: planFix(survey, "tool-search"),
    },
  ];
}
