"use client";
import { ChevronRight, EyeOff, Undo2 } from "lucide-react";
import Link from "next/link";
import { useAction } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { withChanges } from "@/components/ui/url-state";
import type { Evidence, Fix } from "@/lib/findings/finding";
import type { ListedFinding } from "@/lib/profiles/savings";
import { savings } from "./api";
import { messages } from "./messages";
import { Names } from "./names";

/** What a fix saves or costs in a month, and what is given up for it. */
export function FixEffect({ fix: { saving, givesUp }, monthFactor }: { fix: Fix; monthFactor: number }) {
  const { t, f } = useI18n();
  const effect = (saving < 0 ? messages.fixCosts : messages.fixSaves)(f.money(Math.abs(saving) * monthFactor));
  return <p className="text-muted">{`${t(effect)} ${t(givesUp)}`}</p>;
}

function EvidenceList({ evidence }: { evidence: Evidence[] }) {
  const { t, f } = useI18n();
  if (evidence.length === 0) return null;
  return (
    <div>
      <h4 className="mb-1 font-medium text-muted text-xs">{t(messages.evidence)}</h4>
      <ul className="divide-y">
        {evidence.map(({ session, sessionKey, request, time, what, usd }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one request can hold two results that are alike
          <li key={at} className="flex items-baseline gap-4 py-1.5">
            <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
              <Link
                className="link wrap-anywhere"
                href={`/sessions/${session}${request === null ? "" : `?request=${request}`}`}
              >
                {t(what)}
              </Link>
              <span className="truncate text-muted text-xs">
                {[f.dateTime(time), sessionKey, request === null && t(messages.erased)].filter(Boolean).join(" · ")}
              </span>
            </div>
            <span className="tabular-nums">{f.money(usd)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface FindingRowProps {
  finding: ListedFinding;
  home: number;
  monthFactor: number;
  showsAgent: boolean;
  open: boolean;
  onToggle(): void;
  onFix(fix: Fix): void;
}

export function FindingRow({ finding, home, monthFactor, showsAgent, open, onToggle, onFix }: FindingRowProps) {
  const { t, f } = useI18n();
  const { id, agent, file, title, detail, names, usd, basis, fault, fixes, advice, evidence, dismissed } = finding;
  const dismiss = useAction(savings.dismiss);
  return (
    <li data-finding={id}>
      <h3>
        <button
          type="button"
          aria-expanded={open}
          onClick={onToggle}
          className="-outline-offset-2 flex w-full items-center gap-2.5 px-4 py-3 text-left hover:bg-subtle/60 sm:px-5"
        >
          <ChevronRight
            aria-hidden
            className={`size-4 shrink-0 text-muted transition-transform ${open ? "rotate-90" : ""}`}
          />
          <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
            <span className="font-medium wrap-anywhere">{t(title)}</span>
            {showsAgent && agent && <Badge>{agent}</Badge>}
            {fault && <Badge tone="warn">{t(messages.fault)}</Badge>}
            {dismissed && <Badge>{t(messages.dismissed)}</Badge>}
          </span>
          {usd > 0 && (
            <span className="max-w-24 shrink-0 text-right sm:max-w-none">
              <span className="block font-semibold tabular-nums">{f.money(usd * monthFactor)}</span>
              <span className="block text-muted text-xs">{t(messages[basis])}</span>
            </span>
          )}
        </button>
      </h3>
      {open && (
        <div className="flex max-w-4xl flex-col gap-3.5 px-4 pb-4 sm:pr-5 sm:pl-[46px]">
          <p className="text-muted">{t(detail)}</p>
          <Names names={names} />
          {fixes.map((fix) => (
            <div
              key={fix.title.en}
              className="flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3.5 py-2.5"
            >
              <div className="min-w-0 flex-1 basis-60">
                <p className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
                  {t(fix.title)}
                  {fix.needsPlugin && <Badge tone="accent">{t(messages.needsPlugin)}</Badge>}
                </p>
                <FixEffect fix={fix} monthFactor={monthFactor} />
              </div>
              <Button aria-label={`${t(messages.fix)}: ${t(fix.title)}`} onClick={() => onFix(fix)}>
                {t(messages.fix)}
              </Button>
            </div>
          ))}
          {advice && <p className="wrap-anywhere">{t(advice)}</p>}
          <EvidenceList evidence={evidence} />
          <div className="flex flex-wrap gap-2">
            {file && (
              <ButtonLink small href={`/bootstrap${withChanges("", { home: String(home), agent, file })}`}>
                {t(messages.openFile(file))}
              </ButtonLink>
            )}
            <Button
              small
              icon={dismissed ? Undo2 : EyeOff}
              busy={dismiss.pending}
              onClick={() => dismiss.run({ home, id, dismissed: !dismissed })}
            >
              {t(dismissed ? messages.restore : messages.dismiss)}
            </Button>
          </div>
          <ErrorNotice error={dismiss.error} />
        </div>
      )}
    </li>
  );
}
