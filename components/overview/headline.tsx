"use client";
import { ArrowRight } from "lucide-react";
import { useFilteredHref } from "@/components/shell/filter";
import { ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Conclusion } from "@/components/ui/page";
import { promptTokens } from "@/lib/ledger/facts";
import type { Summary } from "./api";
import { CAUSES, messages } from "./messages";

type Cause = keyof typeof CAUSES;

const isCause = (key: string): key is Cause => Object.hasOwn(CAUSES, key);

/** The dearest kind of source, or of run that nobody typed. Under a trigger filter, that trigger explains nothing. */
function largestCause({ stacks }: Summary): { cause: Cause; usd: number } | undefined {
  const triggers = new Map<string, number>();
  for (const { key, usd } of stacks.trigger) {
    const trigger = key.replace(/:.*/s, "");
    triggers.set(trigger, (triggers.get(trigger) ?? 0) + usd);
  }
  // "system" is both a trigger and a kind; as a cause it means the kind.
  const unattended = triggers.size > 1 ? [...triggers].filter(([key]) => key !== "system") : [];
  return [...stacks.source.map(({ key, usd }) => [key, usd] as const), ...unattended]
    .flatMap(([key, usd]) => (isCause(key) ? [{ cause: key, usd }] : []))
    .sort((a, b) => b.usd - a.usd)[0];
}

export function Headline({ summary }: { summary: Summary }) {
  const { t, f } = useI18n();
  const hrefTo = useFilteredHref();
  const { report, days } = summary;
  const largest = largestCause(summary);
  const [first, last] = [days[0], days.at(-1)];

  function sentence() {
    if (report.requests === 0) return messages.onlyEstimated(f.money(report.estimated.usd));
    if (report.usd > 0 && largest)
      return messages.spentOn(
        f.money(report.usd),
        days.length,
        f.percent(largest.usd / report.usd),
        CAUSES[largest.cause],
      );
    const tokens = f.tokens(promptTokens(report.tokens) + report.tokens.output);
    return report.unpricedRequests > 0 ? messages.noPrices(tokens) : messages.free(tokens);
  }

  const savings = report.usd > 0 && (
    <ButtonLink variant="primary" href={hrefTo("/savings")}>
      {t(messages.findSavings)}
      <ArrowRight aria-hidden className="size-3.5" />
    </ButtonLink>
  );
  const [topSource] = summary.stacks.source;
  const details = [
    first && last && f.dates(first.since, last.since),
    topSource &&
      topSource.key !== largest?.cause &&
      isCause(topSource.key) &&
      t(messages.topSource(CAUSES[topSource.key], f.percent(topSource.usd / report.usd))),
    report.requests > 0 && report.estimated.usd > 0 && t(messages.plusEstimated(f.money(report.estimated.usd))),
  ];
  return (
    <Conclusion detail={details.filter(Boolean).join(" · ")} actions={savings}>
      {t(sentence())}
    </Conclusion>
  );
}
