// Before and after as a table, for `simulate` and `plan`.
import { promptTokens } from "../ledger/facts";
import { fullCost } from "../replay/compare";
import type { Comparison, StateTotals } from "../replay/outcome";
import { formatters } from "../text/format";
import type { Locale, Text } from "../text/text";
import { table } from "./terminal";

const WORDS = {
  en: {
    columns: ["", "Requests", "Prompt tokens", "Output tokens", "Cost", "Unlogged calls (estimated)"],
    before: "Today",
    after: "Simulated",
    saves: (amount: string, share: string, month: string) =>
      `Saves ${amount} (${share}) on this history, or ${month} a month at the same pace.`,
    costs: (amount: string, share: string, month: string) =>
      `Costs ${amount} (${share}) more on this history, or ${month} a month at the same pace.`,
    same: "This would not change the bill.",
    assumption: "Assumed: the conversations would have gone the same way.",
    overflows: (count: string) => `${count} requests would not fit their model's window.`,
  },
  zh: {
    columns: ["", "请求", "提示词 token", "输出 token", "费用", "未记录的调用（估算）"],
    before: "当前",
    after: "模拟",
    saves: (amount: string, share: string, month: string) =>
      `这段历史可省 ${amount}（${share}），按同样用量每月可省 ${month}。`,
    costs: (amount: string, share: string, month: string) =>
      `这段历史会多花 ${amount}（${share}），按同样用量每月多花 ${month}。`,
    same: "账单不会因此改变。",
    assumption: "假设：对话过程保持不变。",
    overflows: (count: string) => `有 ${count} 次请求会超出模型的上下文窗口。`,
  },
};

export function comparisonText(
  { before, after, saving, monthFactor, notes, overflows }: Comparison,
  remarks: Text[],
  locale: Locale,
): string {
  const words = WORDS[locale];
  const f = formatters(locale);
  const row = (name: string, { requests, tokens, usd, estimated }: StateTotals) => [
    name,
    f.count(requests),
    f.count(promptTokens(tokens)),
    f.count(tokens.output),
    f.money(usd),
    f.money(estimated.usd),
  ];
  const amount = Math.abs(saving);
  const verdict =
    amount < 1e-6
      ? words.same
      : (saving > 0 ? words.saves : words.costs)(
          f.money(amount),
          f.percent(amount / (fullCost(before) || amount)),
          f.money(amount * monthFactor),
        );
  const lines = [...remarks, ...notes.map(({ text }) => text)].map((text) => text[locale]);
  if (overflows.length > 0) lines.push(words.overflows(f.count(overflows.length)));
  const figures = table([words.columns, row(words.before, before), row(words.after, after)], "lrrrrr");
  return [verdict, figures, [...lines, words.assumption].map((line) => `- ${line}`).join("\n")].join("\n\n");
}

/** Messages are given in the terminal's language, as plain strings. */
export const comparisonJson = (
  { before, after, saving, monthFactor, notes, overflows }: Comparison,
  remarks: Text[],
  locale: Locale,
) => ({
  before,
  after,
  saving,
  monthlySaving: saving * monthFactor,
  notes: [...remarks, ...notes.map(({ text }) => text)].map((text) => text[locale]),
  overflows,
});
