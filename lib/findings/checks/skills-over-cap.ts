// More skills than OpenClaw's list has room for, so that it drops some, or their descriptions.
import { buildCatalogue, type CatalogueForm } from "../../openclaw/skills/catalogue";
import { agentsOf } from "../../replay/agents";
import { counted } from "../../text/counted";
import type { Text } from "../../text/text";
import { promptEvidence, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { explanationOf, type Survey, showsHabits } from "../survey";

function titleOf(form: CatalogueForm, dropped: number): Text {
  if (dropped > 0) {
    return {
      en: `The skill list is full, and leaves out ${counted(dropped, "skill")}`,
      zh: `技能列表已满，有 ${dropped} 个技能未列入`,
    };
  }
  return form === "names"
    ? { en: "The skill list is full, so the model sees no descriptions", zh: "技能列表已满，模型看不到任何描述" }
    : { en: "The skill list is full, so descriptions are cut short", zh: "技能列表已满，描述被截短" };
}

const isSkill = ({ kind }: { kind: string }) => kind === "skill";

export function skillsOverCap(survey: Survey): Observation[] {
  const { history } = survey;
  return survey.setups.flatMap(({ agent, skills, settings, version }): Observation[] => {
    // The router replaces the list, and a cap of nothing is a choice.
    if (settings.skillRouter || settings.maxSkillsInPrompt === 0) return [];
    const { form, dropped } = buildCatalogue(skills, settings, version.version);
    if (form === "full" && dropped.length === 0) return [];
    const own = agentsOf(history).find(({ current }) => current.agent === agent);
    const trimming = own && showsHabits(survey) ? planFix(survey, "unused-skills", own) : [];
    return [
      {
        kind: "skills-over-cap",
        agent,
        fault: true,
        title: titleOf(form, dropped.length),
        detail: {
          en: "The model picks a skill by its entry in this list. You pay for a list of the largest size in every request, and the model still can't tell what some skills are for.",
          zh: "模型根据这份列表挑选技能。每次请求你都在为最大长度的列表付费，模型却仍不清楚部分技能的用途。",
        },
        names: dropped,
        evidence: promptEvidence(history, isSkill, agent),
        fixes: own ? [...trimming, ...planFix(survey, "skill-router", own)] : [],
        advice: {
          en: "You can also pick the skills to keep on the Skills & MCP page.",
          zh: "也可以在“技能与 MCP”页面挑选要保留的技能。",
        },
        fallback: spentOn(own?.sessions.flatMap((each) => explanationOf(history, each).sources.filter(isSkill)) ?? []),
      },
    ];
  });
}
