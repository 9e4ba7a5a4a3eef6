"use client";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { useStatus } from "@/components/shell/status";
import { useQuery } from "@/components/shell/use-query";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded, Skeleton } from "@/components/ui/states";
import { Switch } from "@/components/ui/switch";
import { useUrlParam } from "@/components/ui/url-state";
import type { Fix } from "@/lib/findings/finding";
import type { Filter } from "@/lib/store/results";
import { type FindingsView, savings } from "./api";
import { FindingRow, FixEffect } from "./finding-row";
import { messages } from "./messages";

/** Stands in the URL for "none open", because without the parameter the dearest is. */
const CLOSED = "-";

function FindingList({ view, onFix }: { view: FindingsView; onFix(fix: Fix): void }) {
  const { t } = useI18n();
  const { choices } = useStatus();
  const [opened, setOpened] = useUrlParam("finding");
  const [withDismissed, setWithDismissed] = useUrlParam("dismissed");
  const { findings, home, monthFactor, requests } = view;
  if (findings.length === 0) {
    return (
      requests > 0 && (
        <EmptyState icon={CircleCheck} title={t(messages.noFindings)}>
          {t(messages.noFindingsHint)}
        </EmptyState>
      )
    );
  }
  const shown = findings.filter(({ dismissed }) => withDismissed || !dismissed);
  const dismissedCount = findings.filter(({ dismissed }) => dismissed).length;
  const label = t(messages.showDismissed(dismissedCount));
  const toggle = dismissedCount > 0 && (
    <>
      <Switch label={label} checked={withDismissed !== ""} onChange={(on) => setWithDismissed(on ? "shown" : "")} />
      <span className="text-muted">{label}</span>
    </>
  );
  const openId = opened || shown[0]?.id;
  return (
    <Card flush title={t(messages.findings)} description={t(messages.findingsHint)} actions={toggle}>
      {shown.length === 0 && <p className="border-t px-5 py-8 text-center text-muted">{t(messages.allDismissed)}</p>}
      <ol className="divide-y border-t empty:hidden">
        {shown.map((finding) => (
          <FindingRow
            key={finding.id}
            finding={finding}
            home={home}
            monthFactor={monthFactor}
            showsAgent={choices.agents.length > 1}
            open={finding.id === openId}
            onToggle={() => setOpened(finding.id === openId ? CLOSED : finding.id)}
            onFix={onFix}
          />
        ))}
      </ol>
    </Card>
  );
}

export function FindingsSection({ filter }: { filter: Filter }) {
  const { t } = useI18n();
  const query = useQuery(savings.findings, filter);
  // A finding goes away once it is fixed, so the dialog can't live in its row.
  const [fix, setFix] = useState<Fix>();
  return (
    <Loaded query={query} fallback={<Skeleton className="h-72" />}>
      {(view) => (
        <>
          <FindingList view={view} onFix={setFix} />
          {fix && (
            <ApplyDialog
              title={t(fix.title)}
              api={profiles}
              input={{ scenario: fix.scenario }}
              home={view.home}
              onClose={() => setFix(undefined)}
            >
              <FixEffect fix={fix} monthFactor={view.monthFactor} />
              {fix.notes.length > 0 && <Notice>{fix.notes.map(({ text }) => t(text)).join("\n")}</Notice>}
            </ApplyDialog>
          )}
        </>
      )}
    </Loaded>
  );
}
