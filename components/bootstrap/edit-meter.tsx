"use client";
// What an edit does to a file's size, tokens and cost, as it is typed.
import { BasisBadge } from "@/components/ui/badge";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import type { InjectedFile } from "@/lib/openclaw/bootstrap/inject";
import type { Change } from "@/lib/openclaw/scenario";
import { useMonthlySaving } from "./api";
import { messages } from "./messages";
import { SizeBar } from "./size-bar";

interface EditMeterProps {
  home: number;
  before: InjectedFile;
  after: InjectedFile;
  /** Absent while nothing is edited. */
  change: Change | undefined;
}

const FIGURE = "mt-1 font-semibold text-xl tabular-nums tracking-tight";
const LABEL = "flex items-center gap-2 text-muted";

export function EditMeter({ home, before, after, change }: EditMeterProps) {
  const { t, f } = useI18n();
  const { data, error } = useMonthlySaving(home, change);
  const saving = change ? data : 0;
  const over = after.rawChars - after.cap;
  return (
    <>
      <div className="flex flex-col gap-2.5">
        <p className="font-medium tabular-nums">{t(messages.sizeOfCap(f.count(after.rawChars), f.count(after.cap)))}</p>
        <SizeBar sent={after} scale={after.cap} />
        <p className={over > 0 ? "text-bad" : "text-good"}>
          {t(over > 0 ? messages.overBy(f.count(over)) : messages.allSeen)}
        </p>
      </div>
      <dl className="flex flex-col gap-4 border-t pt-4">
        <div>
          <dt className={LABEL}>
            {t(messages.perRequest)} <BasisBadge basis="estimated" />
          </dt>
          <dd className={FIGURE}>
            {change && <span className="font-normal text-muted">{f.count(before.tokens)} → </span>}
            {f.count(after.tokens)}
          </dd>
        </div>
        <div>
          <dt className={LABEL}>
            {t((saving ?? 0) < 0 ? messages.monthlyExtra : messages.monthlySaving)} <BasisBadge basis="simulated" />
          </dt>
          <dd
            data-testid="monthly-saving"
            className={cx(FIGURE, saving ? (saving > 0 ? "text-good" : "text-bad") : false)}
          >
            {typeof saving === "number" ? f.money(Math.abs(saving)) : "—"}
          </dd>
          {saving === null && <dd className="mt-1 text-muted text-xs">{t(messages.noHistory)}</dd>}
          {change && over > 0 && before.lostChars > 0 && (
            <dd className="mt-1 text-muted text-xs">{t(messages.stillOver)}</dd>
          )}
        </div>
      </dl>
      <ErrorNotice error={error} />
    </>
  );
}
