import { obstacleTo } from "../../plugin/install";
import { patchFor } from "../../profiles/download";
import { type Plan, searchPlan } from "../../replay/plan";
import { PLAN_LEVELS } from "../../replay/plan-options";
import { describeStep } from "../../replay/plan-wording";
import { withStore } from "../../store/command-store";
import { loadHistory } from "../../store/history";
import { formatters } from "../../text/format";
import { type Locale, UserError } from "../../text/text";
import type { Command } from "../command";
import { comparisonJson, comparisonText } from "../comparison-text";
import { homeTarget } from "../home-target";

const text = { type: "string" } as const;

const WORDS = {
  nothing: { en: "No change at this level would save anything.", zh: "这一档没有可以省钱的改动。" },
  searching: { en: "Trying changes", zh: "正在尝试改动" },
  month: { en: "a month", zh: "每月" },
  apply: {
    en: "To apply it: save the output of --json to plan.json, then run\n  clawback profile save cheaper --scenario plan.json\n  clawback profile apply cheaper",
    zh: "应用方法：把 --json 的输出保存为 plan.json，然后运行\n  clawback profile save cheaper --scenario plan.json\n  clawback profile apply cheaper",
  },
};

function planText(plan: Plan, locale: Locale): string {
  if (plan.steps.length === 0) return WORDS.nothing[locale];
  const { money } = formatters(locale);
  const steps = plan.steps.map((step, at) => {
    const { title, givesUp } = describeStep(step);
    return `${at + 1}. ${title[locale]} (${money(step.saving * plan.monthFactor)} ${WORDS.month[locale]})\n   ${givesUp[locale]}`;
  });
  return [steps.join("\n"), comparisonText(plan, [], locale), WORDS.apply[locale]].join("\n\n");
}

export const command: Command = {
  options: { level: text, plugin: { type: "boolean" }, session: text, since: text, until: text },
  async run(context) {
    const { options, locale } = context;
    const level = PLAN_LEVELS.find((name) => name === (options.level ?? "balanced"));
    if (!level) {
      throw new UserError({
        en: `--level is one of ${PLAN_LEVELS.join(", ")}.`,
        zh: `--level 只能是 ${PLAN_LEVELS.join("、")} 之一。`,
      });
    }
    return withStore(context, async ({ store, filter, home }) => {
      const target = await homeTarget(store, home);
      const obstacle = options.plugin ? obstacleTo(target.storedConfig ?? {}, target.version.version) : null;
      if (obstacle) throw new UserError(obstacle);
      let shown = -1;
      const plan = await searchPlan(await loadHistory(store, { ...filter, home: target.id }), {
        level,
        config: target.storedConfig ?? {},
        agent: filter.agent,
        plugin: options.plugin === true,
        everything: await target.history(),
        onProgress(done, total) {
          if (done > shown) context.progress(`${WORDS.searching[locale]} ${done + 1}/${total}`);
          shown = done;
        },
      });
      const steps = plan.steps.map((step) => {
        const { title, givesUp } = describeStep(step);
        return { ...step, title: title[locale], givesUp: givesUp[locale] };
      });
      const { scenario } = plan;
      return {
        json: { level, ...comparisonJson(plan, [], locale), steps, scenario, patch: patchFor(target, scenario) },
        text: planText(plan, locale),
      };
    });
  },
};
