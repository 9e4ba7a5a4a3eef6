"use client";
import { BasisBadge } from "@/components/ui/badge";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import type { PlanView } from "./api";
import { messages } from "./messages";
import { Names } from "./names";

/** Today's bill against the planned one. */
export function PlanBars({ plan: { before, after, monthFactor } }: { plan: PlanView }) {
  const { t, f } = useI18n();
  const bars = [
    { label: messages.today, usd: before, color: "bg-muted/45" },
    { label: messages.withPlan, usd: after, color: "bg-good" },
  ];
  return (
    <div className="flex flex-wrap items-center gap-x-10 gap-y-4">
      <div>
        <p className="flex items-center gap-2 text-muted">
          {t(messages.monthlySaving)}
          <BasisBadge basis="simulated" />
        </p>
        <p
          data-testid="plan-saving"
          className={cx("font-semibold text-3xl tracking-tight", after < before && "text-good")}
        >
          {f.money((before - after) * monthFactor)}
        </p>
        <p className="text-muted text-xs">{t(messages.shareOfBill(f.percent(1 - after / before)))}</p>
      </div>
      <div className="flex min-w-0 flex-1 basis-64 flex-col gap-2.5">
        {bars.map(({ label, usd, color }) => (
          <div key={label.en}>
            <p className="mb-1 flex justify-between gap-4 text-xs">
              <span className="text-muted">{t(label)}</span>
              <span className="font-medium tabular-nums">{t(messages.perMonth(f.money(usd * monthFactor)))}</span>
            </p>
            <div
              aria-hidden
              className={cx("h-3.5 min-w-1 rounded transition-[width]", color)}
              style={{ width: `${(usd / Math.max(before, after)) * 100}%` }}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

interface PlanStepsProps {
  plan: PlanView;
  skipped: string[];
  onSkip(kinds: string[]): void;
}

export function PlanSteps({ plan: { steps, monthFactor }, skipped, onSkip }: PlanStepsProps) {
  const { t, f } = useI18n();
  return (
    <div>
      <p className="mb-2 text-muted">{t(messages.stepsHint)}</p>
      <ol className="divide-y rounded-lg border">
        {steps.map(({ kind, title, givesUp, names, saving }) => {
          const ticked = !skipped.includes(kind);
          return (
            <li key={kind} className="px-3.5 py-3">
              <label className="flex cursor-pointer items-start gap-3">
                <input
                  type="checkbox"
                  className="mt-0.5 size-4 shrink-0 accent-accent"
                  checked={ticked}
                  onChange={() => onSkip(ticked ? [...skipped, kind] : skipped.filter((each) => each !== kind))}
                />
                <span className={cx("min-w-0 flex-1 font-medium wrap-anywhere", !ticked && "text-muted line-through")}>
                  {t(title)}
                </span>
                <span className={cx("shrink-0 tabular-nums", ticked ? "font-medium" : "text-muted")}>
                  {ticked ? f.money(saving * monthFactor) : t(messages.leftOut)}
                </span>
              </label>
              <div className="mt-0.5 flex flex-col gap-2 pl-7">
                <p className="text-muted">{t(messages.givesUp) + t(givesUp)}</p>
                <Names names={names} />
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export function PlanNotes({ plan: { notes, overflows } }: { plan: PlanView }) {
  const { t } = useI18n();
  const textsOf = (level: string) => notes.filter((note) => note.level === level).map(({ text }) => t(text));
  const warnings = [...(overflows > 0 ? [t(messages.overflows(overflows))] : []), ...textsOf("warning")];
  const assumptions = textsOf("info");
  return (
    <>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join("\n")}</Notice>}
      {assumptions.length > 0 && (
        <details className="text-muted">
          <summary className="w-fit rounded hover:text-ink">{t(messages.assumptions)}</summary>
          <ul className="mt-1.5 list-disc pl-8">
            {assumptions.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
