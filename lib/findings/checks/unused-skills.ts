// Skills that every request lists, and that no agent has ever opened.
import { counted } from "../../text/counted";
import { promptEvidence } from "../evidence";
import type { Observation } from "../finding";
import { alternativesFor, planFix, switchedBy } from "../fixes";
import { type Survey, showsHabits } from "../survey";

/** Every install comes with skills that its user never needs. Those alone are no fault until they cost real money. */
const LEAST_STOCK_USD = 1;

export function unusedSkills(survey: Survey): Observation[] {
  const names = switchedBy(alternativesFor(survey, "unused-skills")[0]);
  if (names.length === 0 || !showsHabits(survey)) return [];
  const unused = new Set(names);
  const hasAdded = survey.setups.some(({ skills }) =>
    skills.some(({ name, origin }) => unused.has(name) && origin !== "bundled" && origin !== "plugin"),
  );
  return [
    {
      kind: "unused-skills",
      title: {
        en: `${counted(names.length, "skill")} listed in every request, and never used`,
        zh: `${names.length} 个技能每次请求都会列出，却从未用过`,
      },
      detail: {
        en: "The name and description of each skill are sent with every request, so that the model can choose one. In all the history here, it never chose these.",
        zh: "每个技能的名称和描述都会随每次请求发送，供模型挑选。在现有的全部历史记录中，模型从未选过这些技能。",
      },
      names,
      evidence: promptEvidence(survey.history, ({ kind, name }) => kind === "skill" && unused.has(name)),
      fixes: planFix(survey, "unused-skills").filter(({ saving }) => hasAdded || saving >= LEAST_STOCK_USD),
    },
  ];
}
