import type { ReactNode } from "react";
import { type Basis, BasisBadge } from "./badge";
import { cx } from "./cx";

/** A row of `Stat`s, two abreast on a phone. */
export function Stats({ children }: { children: ReactNode }) {
  return <dl className="flex flex-wrap gap-px overflow-clip rounded-xl border bg-line shadow-card">{children}</dl>;
}

interface StatProps {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
  basis?: Basis;
  tone?: "good" | "warn" | "bad";
}

const TONES = { good: "text-good", warn: "text-warn", bad: "text-bad" };

export function Stat({ label, value, hint, basis, tone }: StatProps) {
  return (
    <div className="min-w-0 flex-1 basis-2/5 bg-surface p-4 sm:px-5 md:basis-40">
      <dt className="text-muted">{label}</dt>
      <dd className="mt-1 flex flex-wrap items-center gap-x-2.5 gap-y-0.5">
        <span className={cx("font-semibold text-2xl tracking-tight wrap-anywhere", tone && TONES[tone])}>{value}</span>
        {basis && <BasisBadge basis={basis} />}
      </dd>
      {hint && <dd className="mt-1 text-muted text-xs wrap-anywhere">{hint}</dd>}
    </div>
  );
}
