"use client";
import { sessionColumns } from "@/components/sessions/session-columns";
import { useFilteredHref } from "@/components/shell/filter";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import type { SessionSummary } from "@/lib/store/results";
import { messages } from "./messages";

export function DearestSessions({ sessions }: { sessions: SessionSummary[] }) {
  const i18n = useI18n();
  const { t } = i18n;
  const hrefTo = useFilteredHref();
  const { name, trigger, requests, usd } = sessionColumns(i18n, hrefTo);
  return (
    <Card
      flush
      title={t(messages.dearest)}
      actions={
        <ButtonLink small variant="ghost" href={hrefTo("/sessions")}>
          {t(messages.allSessions)}
        </ButtonLink>
      }
    >
      <DataTable
        sortParam="sessionSort"
        defaultSort="-usd"
        label={t(messages.dearest)}
        columns={[name, trigger, requests, usd]}
        rows={sessions}
        rowKey={({ id }) => id}
      />
    </Card>
  );
}
