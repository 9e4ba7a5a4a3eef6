import { dearestFirst } from "../../findings/find";
import { type ListedFinding, listFindings, surveyOf } from "../../profiles/savings";
import { targetOf } from "../../profiles/target";
import { monthFactorOf } from "../../replay/compare";
import { withStore } from "../../store/command-store";
import { listHomes } from "../../store/homes";
import { formatters } from "../../text/format";
import type { Locale } from "../../text/text";
import type { Command } from "../command";

type Listed = ListedFinding & { home: string; monthlyUsd: number };

const text = { type: "string" } as const;

const WORDS = {
  en: {
    none: "Nothing wasteful was found.",
    saving: (amount: string, month: string) => `Could save ${amount} on this history, or ${month} a month (simulated).`,
    spent: (amount: string, month: string) => `Cost ${amount} in this history, or ${month} a month.`,
    fix: (title: string, saving: string) => `Fix: ${title} (saves ${saving})`,
    dearFix: (title: string, cost: string) => `Fix: ${title} (costs ${cost})`,
    plugin: ", with the Clawback plugin",
    overlap: "These savings overlap, so don't add them up. “clawback plan” prices them together.",
    hidden: (count: number) => `${count} dismissed; --all shows them.`,
  },
  zh: {
    none: "没有发现浪费。",
    saving: (amount: string, month: string) => `这段历史可省 ${amount}，约合每月 ${month}（模拟）。`,
    spent: (amount: string, month: string) => `这段历史为此花了 ${amount}，约合每月 ${month}。`,
    fix: (title: string, saving: string) => `修复：${title}（省 ${saving}）`,
    dearFix: (title: string, cost: string) => `修复：${title}（多花 ${cost}）`,
    plugin: "，需要 Clawback 插件",
    overlap: "各项节省互有重叠，不能相加。“clawback plan”会把它们合在一起计算。",
    hidden: (count: number) => `另有 ${count} 项已忽略，加 --all 可查看。`,
  },
};

function findingsText(findings: Listed[], locale: Locale): string[] {
  const words = WORDS[locale];
  const { money } = formatters(locale);
  const differ = (key: "home" | "agent") => new Set(findings.flatMap((finding) => finding[key] ?? [])).size > 1;
  const entries = findings.map((finding, at) => {
    const { title, detail, basis, usd, monthlyUsd, fixes, advice } = finding;
    const place = (["home", "agent"] as const).flatMap((key) => (differ(key) && finding[key]) || []).join(", ");
    return [
      `${at + 1}. ${title[locale]}${place && ` [${place}]`}`,
      words[basis](money(usd), money(monthlyUsd)),
      detail[locale],
      ...fixes.map(({ title, saving, needsPlugin }) =>
        words[saving < 0 ? "dearFix" : "fix"](
          title[locale] + (needsPlugin ? words.plugin : ""),
          money(Math.abs(saving)),
        ),
      ),
      ...(advice ? [advice[locale]] : []),
    ].join("\n   ");
  });
  return entries.length === 0 ? [words.none] : entries.length === 1 ? entries : [...entries, words.overlap];
}

/** Messages are given in the terminal's language, as plain strings. */
const findingJson = (finding: Listed, locale: Locale) => ({
  ...finding,
  title: finding.title[locale],
  detail: finding.detail[locale],
  advice: finding.advice?.[locale],
  evidence: finding.evidence.map((evidence) => ({ ...evidence, what: evidence.what[locale] })),
  fixes: finding.fixes.map((fix) => ({
    ...fix,
    title: fix.title[locale],
    givesUp: fix.givesUp[locale],
    notes: fix.notes.map((note) => note.text[locale]),
  })),
});

export const command: Command = {
  options: { all: { type: "boolean" }, session: text, since: text, until: text },
  run: (context) =>
    withStore(context, async ({ store, filter }) => {
      const { locale, options } = context;
      const found: Listed[] = [];
      for (const { id, name, version } of await listHomes(store)) {
        if (!version || (filter.home ?? id) !== id) continue;
        const survey = await surveyOf(store, await targetOf(store, id), filter);
        if (filter.sessions && survey.history.sessions.length === 0) continue;
        const monthFactor = monthFactorOf(survey.history);
        for (const finding of await listFindings(store, id, survey))
          found.push({ ...finding, home: name, monthlyUsd: finding.usd * monthFactor });
      }
      const shown = found.filter(({ dismissed }) => options.all || !dismissed).sort(dearestFirst);
      const dismissed = found.length - shown.length;
      return {
        json: { findings: shown.map((finding) => findingJson(finding, locale)), dismissed },
        text: [...findingsText(shown, locale), ...(dismissed > 0 ? [WORDS[locale].hidden(dismissed)] : [])].join(
          "\n\n",
        ),
      };
    }),
};
