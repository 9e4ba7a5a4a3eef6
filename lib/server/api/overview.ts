import { queryMonth } from "../../store/month";
import { queryOverview } from "../../store/overview";
import { getPreference, setPreference } from "../../store/preferences";
import type { Filter } from "../../store/results";
import { UserError } from "../../text/text";
import type { Api } from "../serve";

export const overviewApi = {
  async summary({ filter, timeZone }: { filter: Filter; timeZone: string }, { store }) {
    return {
      ...(await queryOverview(store, filter, timeZone)),
      // A budget is for the whole month's bill, whatever part of it is on screen.
      month: await queryMonth(store, { home: filter.home, agent: filter.agent }, timeZone),
      budget: (await getPreference<number>(store, "budget")) ?? null,
    };
  },
  /** Dollars a month; null removes the budget. */
  async setBudget(usd: number | null, { store }) {
    if (usd !== null && !(Number.isFinite(usd) && usd > 0)) {
      throw new UserError({
        en: "Give the budget as a number above zero, such as 100.",
        zh: "请填写大于零的预算，例如 100。",
      });
    }
    await setPreference(store, "budget", usd ?? undefined);
  },
} satisfies Api;
