// A bootstrap file that fits under its cap, but is large enough to weigh on every request.
import { injectedInChat } from "../../openclaw/bootstrap/overview";
import { compare } from "../../replay/compare";
import { formattedText } from "../../text/format";
import { promptEvidence } from "../evidence";
import type { Observation } from "../finding";
import type { Survey } from "../survey";

const LARGE_TOKENS = 3000;

export function bootstrapOversized({ history, setups }: Survey): Observation[] {
  return setups.flatMap((setup) =>
    injectedInChat(setup)
      .filter(({ truncated, tokens }) => !truncated && tokens >= LARGE_TOKENS)
      .map(({ name, tokens, text }): Observation => {
        const { agent } = setup;
        const half = { type: "bootstrap-file", agent, name, text: text.slice(0, text.length / 2) } as const;
        return {
          kind: "bootstrap-oversized",
          agent,
          file: name,
          title: formattedText((f) => ({
            en: `${name} adds ${f.tokens(tokens)} tokens to each request`,
            zh: `${name} 给每次请求增加 ${f.tokens(tokens)} 个 token`,
          })),
          detail: {
            en: "The whole file is sent every time, whatever you ask. The figure is what cutting it by half would save.",
            zh: "无论你问什么，整个文件每次都会发送。所示金额是把它精简一半能省下的钱。",
          },
          evidence: promptEvidence(history, (part) => part.kind === "bootstrap" && part.name === name, agent),
          fixes: [],
          advice: {
            en: "Move what is seldom needed to another file, and leave one line that says when to read it.",
            zh: "把不常用的内容移到别的文件，只留一句话说明何时去读。",
          },
          fallback: { usd: compare(history, { changes: [half] }).saving, basis: "saving" },
        };
      }),
  );
}
