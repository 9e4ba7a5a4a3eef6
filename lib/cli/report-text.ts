// A report as a person reads it in a terminal.
import { SOURCE_KINDS } from "../ledger/explanation";
import type { MonthSpend, Report, Warning } from "../store/results";
import { type Formatters, formatters } from "../text/format";
import { ESTIMATE_LABELS, KIND_LABELS, sourceLabel } from "../text/labels";
import type { Locale, Text } from "../text/text";
import { escapeControls, table } from "./terminal";

export interface Budget extends MonthSpend {
  limit: number;
  over: boolean;
}

const SOURCES_PER_KIND = 3;
const NAMED_WARNINGS = 20;

export const warningsJson = (warnings: Warning[], locale: Locale): { file: string; message: string }[] =>
  warnings.map(({ file, message }) => ({ file, message: message[locale] }));

export function warningsText(warnings: Warning[], locale: Locale): string {
  const line = ({ file, message }: Warning) => escapeControls(`! ${file}: ${message[locale]}`).replaceAll("\n", " ");
  const more = warnings.length - NAMED_WARNINGS;
  const rest = { en: `…and ${more} more; --json lists them all.`, zh: `……还有 ${more} 条，--json 会全部列出。` };
  return [...warnings.slice(0, NAMED_WARNINGS).map(line), ...(more > 0 ? [rest[locale]] : [])].join("\n");
}

function headline({ usd, requests, sessions, tokens, unpricedRequests }: Report, f: Formatters): Text {
  const [money, calls, runs] = [f.money(usd), f.count(requests), f.count(sessions)];
  const [input, read, written, output] = [tokens.input, tokens.cacheRead, tokens.cacheWrite, tokens.output].map(
    f.count,
  );
  const spent =
    unpricedRequests === 0
      ? { en: money, zh: `花费 ${money}` }
      : unpricedRequests < requests
        ? { en: `At least ${money}`, zh: `至少花费 ${money}` }
        : { en: "An unknown amount", zh: "花费未知" };
  return {
    en: `${spent.en} for ${calls} request${requests === 1 ? "" : "s"} in ${runs} session${sessions === 1 ? "" : "s"}.\nTokens: ${input} fresh input, ${read} read from the cache, ${written} written to it, ${output} output.`,
    zh: `${runs} 个会话，共 ${calls} 次请求，${spent.zh}。\nToken：新输入 ${input}，缓存读取 ${read}，缓存写入 ${written}，输出 ${output}。`,
  };
}

function sourcesTable({ sources, usd }: Report, f: Formatters, locale: Locale): string {
  const sum = (parts: Report["sources"]) => ({
    tokens: parts.reduce((total, part) => total + part.tokens, 0),
    usd: parts.reduce((total, part) => total + part.usd, 0),
  });
  const all = sum(sources);
  const row = (name: string, part: { tokens: number; usd: number }): string[] => [
    name,
    f.count(part.tokens),
    usd > 0 ? f.money(part.usd) : "–",
    f.percent(usd > 0 ? part.usd / usd : part.tokens / all.tokens),
  ];
  const rows = SOURCE_KINDS.map((kind) => ({ kind, parts: sources.filter((source) => source.kind === kind) }))
    .filter(({ parts }) => parts.length > 0)
    .map((group) => ({ ...group, ...sum(group.parts) }))
    .sort((a, b) => b.usd - a.usd || b.tokens - a.tokens)
    .flatMap(({ kind, parts, ...total }) => {
      const rest = parts.slice(SOURCES_PER_KIND);
      const more = { en: `  ${rest.length} more`, zh: `  其余 ${rest.length} 项` }[locale];
      return [
        row(KIND_LABELS[kind][locale], total),
        ...parts.slice(0, SOURCES_PER_KIND).map((part) => row(`  ${sourceLabel(kind, part.name)[locale]}`, part)),
        ...(rest.length > 0 ? [row(more, sum(rest))] : []),
      ];
    });
  const header = { en: ["Paid for", "Tokens", "Cost", "Share"], zh: ["花在哪里", "Token", "费用", "占比"] }[locale];
  return table([header, ...rows], "lrrr");
}

function estimatesTable({ estimated }: Report, f: Formatters, locale: Locale): string {
  const header = {
    en: ["Estimated, not in the totals", "Requests", "Cost"],
    zh: ["估算值，未计入总数", "请求数", "费用"],
  }[locale];
  const rows = estimated.byReason.map(({ reason, requests, usd }) => [
    ESTIMATE_LABELS[reason][locale],
    f.count(requests),
    f.money(usd),
  ]);
  return table([header, ...rows], "lrr");
}

function budgetLine({ month, usd, projectedUsd, limit, over }: Budget, f: Formatters): Text {
  const [spent, allowed, projected] = [usd, limit, projectedUsd].map(f.money);
  return {
    en: `${over ? "Over" : "Within"} budget: ${spent} of ${allowed} spent in ${month}, heading for ${projected}.`,
    zh: `${over ? "已超出预算" : "未超出预算"}：${month} 已花费 ${spent}，预算 ${allowed}，预计全月 ${projected}。`,
  };
}

const NOTHING = {
  en: "No request with recorded usage was found. Transcripts are in agents/<agent> inside OpenClaw's state directory; check --state-dir and any filters.",
  zh: "没有找到带用量记录的请求。会话记录位于 OpenClaw 状态目录的 agents/<agent> 下，请检查 --state-dir 和筛选条件。",
};

export function reportText(report: Report, budget: Budget | undefined, locale: Locale): string {
  const f = formatters(locale);
  return [
    (report.requests > 0 ? headline(report, f) : NOTHING)[locale],
    budget && budgetLine(budget, f)[locale],
    report.requests > 0 && sourcesTable(report, f, locale),
    report.estimated.requests > 0 && estimatesTable(report, f, locale),
    report.notes.map((note) => note[locale]).join("\n"),
    warningsText(report.warnings, locale),
  ]
    .filter(Boolean)
    .join("\n\n");
}
