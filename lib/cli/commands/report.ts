import { AGENT_DATABASE } from "../../openclaw/transcripts/file-names";
import { localTimeZone, withStore } from "../../store/command-store";
import { queryMonth } from "../../store/month";
import { queryReport } from "../../store/report";
import type { Report } from "../../store/results";
import { UserError } from "../../text/text";
import type { Command } from "../command";
import { reportText, warningsJson } from "../report-text";

const text = { type: "string" } as const;

/** Apart from 1, so that a script can tell a spent budget from a failure. */
const OVER_BUDGET_EXIT_CODE = 2;

function parseBudget(typed: string): number {
  const amount = typed
    .normalize("NFKC")
    .trim()
    .replace(/^\$|,(?=\d{3}\b)/g, "");
  if (/^(\d+\.?\d*|\.\d+)$/.test(amount)) return Number(amount);
  throw new UserError({
    en: `--budget takes dollars a month, such as 50 or 12.50. “${typed}” is not such an amount.`,
    zh: `--budget 需要每月的美元金额，例如 50 或 12.50，而不是 “${typed}”。`,
  });
}

/** A total of nothing would be a false answer when all the history is in a database that can't be read. */
function refuseFalseZero({ requests, warnings }: Report): void {
  const failure = warnings.find(({ file }) => file.endsWith(AGENT_DATABASE));
  if (requests > 0 || !failure) return;
  throw new UserError({ en: `${failure.file}: ${failure.message.en}`, zh: `${failure.file}：${failure.message.zh}` });
}

export const command: Command = {
  options: { session: text, since: text, until: text, budget: text },
  run(context) {
    const { locale, options } = context;
    const limit = typeof options.budget === "string" ? parseBudget(options.budget) : undefined;
    return withStore(context, async ({ store, filter }) => {
      const report = await queryReport(store, filter);
      refuseFalseZero(report);
      const month = limit === undefined ? undefined : await queryMonth(store, filter, localTimeZone());
      const budget = month && limit !== undefined ? { ...month, limit, over: month.usd > limit } : undefined;
      const notes = report.notes.map((note) => note[locale]);
      return {
        json: { ...report, notes, warnings: warningsJson(report.warnings, locale), budget },
        text: options.json ? "" : reportText(report, budget, locale),
        exitCode: budget?.over ? OVER_BUDGET_EXIT_CODE : 0,
      };
    });
  },
};
