import { loadScenario } from "../../profiles/load-scenario";
import { compare } from "../../replay/compare";
import { withStore } from "../../store/command-store";
import { loadHistory } from "../../store/history";
import type { Command } from "../command";
import { comparisonJson, comparisonText } from "../comparison-text";
import { homeTarget } from "../home-target";

const text = { type: "string" } as const;

export const command: Command = {
  options: { scenario: text, patch: text, profile: text, session: text, since: text, until: text },
  run: (context) =>
    withStore(context, async ({ store, filter, home }) => {
      const { scenario, leftOut } = await loadScenario(await homeTarget(store, home), context.options);
      const comparison = compare(await loadHistory(store, filter), scenario);
      return {
        json: comparisonJson(comparison, leftOut, context.locale),
        text: comparisonText(comparison, leftOut, context.locale),
      };
    }),
};
