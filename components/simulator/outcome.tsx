"use client";
// The figures of a comparison, and what must be said beside them.
import Link from "next/link";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Stat, Stats } from "@/components/ui/stat";
import { promptTokens } from "@/lib/ledger/facts";
import type { Comparison, StateTotals } from "@/lib/replay/outcome";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";
import { messages } from "./messages";

const SHOWN_OVERFLOWS = 3;

export const costOf = ({ usd, estimated }: StateTotals): number => usd + estimated.usd;

export function verdictOf({ before, saving, monthFactor }: Comparison, isEmpty: boolean, f: Formatters): Text {
  if (isEmpty) return messages.paceToday(f.money(costOf(before) * monthFactor));
  if (Math.abs(saving) < 1e-6) return messages.noChange;
  const [amount, share] = [
    f.money(Math.abs(saving) * monthFactor),
    f.percent(Math.abs(saving) / (costOf(before) || Math.abs(saving))),
  ];
  return saving > 0 ? messages.saves(amount, share) : messages.costsMore(amount, share);
}

export function Figures({ comparison: { before, after, saving, monthFactor } }: { comparison: Comparison }) {
  const { t, f } = useI18n();
  const tone = Math.abs(saving) < 1e-6 ? undefined : saving > 0 ? "good" : "bad";
  const hint = ({ tokens, requests, estimated }: StateTotals) => (
    <>
      {t(messages.tokensIn(f.tokens(promptTokens(tokens) + tokens.output), f.count(requests)))}
      {estimated.usd > 0 && <span className="block">{t(messages.ofWhichEstimated(f.money(estimated.usd)))}</span>}
    </>
  );
  return (
    <Stats>
      <Stat label={t(messages.before)} value={f.money(costOf(before))} hint={hint(before)} />
      <Stat label={t(messages.after)} value={f.money(costOf(after))} hint={hint(after)} basis="simulated" tone={tone} />
      <Stat
        label={t(messages.perMonth)}
        value={f.money(costOf(after) * monthFactor)}
        hint={t(messages.insteadOf(f.money(costOf(before) * monthFactor)))}
        basis="simulated"
        tone={tone}
      />
    </Stats>
  );
}

export function Remarks({ comparison: { notes, overflows } }: { comparison: Comparison }) {
  const { t, f } = useI18n();
  const info = notes.filter(({ level }) => level === "info");
  return (
    <>
      {notes
        .filter(({ level }) => level === "warning")
        .map(({ text }) => (
          <Notice key={text.en} tone="warn">
            {t(text)}
          </Notice>
        ))}
      {overflows.length > 0 && (
        <Notice tone="warn">
          {t(messages.overflows)}
          {overflows.slice(0, SHOWN_OVERFLOWS).map(({ session, time, model, promptTokens, window }) => (
            <Link key={`${session} ${time}`} className="link block" href={`/sessions/${session}`} prefetch={false}>
              {t(messages.overflow(f.dateTime(time), f.tokens(promptTokens), model, f.tokens(window)))}
            </Link>
          ))}
        </Notice>
      )}
      {info.length > 0 && <Notice>{info.map(({ text }) => t(text)).join("\n")}</Notice>}
    </>
  );
}
