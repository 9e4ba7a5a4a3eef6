// Passages that the bootstrap files say more than once.
import { injectedInChat } from "../../openclaw/bootstrap/overview";
import { findRepeats, withoutRepeats } from "../../openclaw/bootstrap/repeats";
import type { Change } from "../../openclaw/scenario";
import { formattedText } from "../../text/format";
import { promptEvidence } from "../evidence";
import type { Observation } from "../finding";
import { pricedFix } from "../fixes";
import { namesOf, type Survey, sumOf } from "../survey";

const LEAST_TOKENS = 100;

const REMOVAL = {
  title: { en: "Remove the later copies", zh: "删除后面重复的内容" },
  givesUp: {
    en: "Each passage stays only where it first stands. Check in the diff that the rest still reads well.",
    zh: "每段内容只保留第一次出现的那份。请在差异中确认其余文字仍然通顺。",
  },
};

export function bootstrapRepeats(survey: Survey): Observation[] {
  return survey.setups.flatMap((setup): Observation[] => {
    const { agent, bootstrap } = setup;
    const repeats = findRepeats(bootstrap, injectedInChat(setup));
    const tokens = sumOf(repeats, ({ wastedTokens }) => wastedTokens);
    if (tokens < LEAST_TOKENS) return [];
    const names = namesOf(repeats.flatMap(({ copies }) => copies.slice(1).map(({ file }) => file)));
    const edits = bootstrap
      .filter(({ name }) => names.includes(name))
      .map((file): Change => ({ type: "bootstrap-file", agent, name: file.name, text: withoutRepeats(file, repeats) }));
    return [
      {
        kind: "bootstrap-repeats",
        agent,
        title: formattedText((f) => ({
          en: `${f.tokens(tokens)} tokens of the bootstrap files are repeats`,
          zh: `引导文件中有 ${f.tokens(tokens)} 个 token 是重复内容`,
        })),
        detail: {
          en: "The same sentences stand in more than one place, and each request pays for every copy.",
          zh: "同样的句子出现在多处，每次请求都要为每一份付费。",
        },
        names,
        evidence: promptEvidence(
          survey.history,
          ({ kind, name }) => kind === "bootstrap" && names.includes(name),
          agent,
        ),
        fixes: pricedFix(survey, edits, REMOVAL),
      },
    ];
  });
}
