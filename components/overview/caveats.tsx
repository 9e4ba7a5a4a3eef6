"use client";
// What the reader must know before trusting the dollars.
import { ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import type { Summary } from "./api";
import { messages } from "./messages";

export function Caveats({ summary: { report, subscription, models } }: { summary: Summary }) {
  const { t, f } = useI18n();
  const unpriced = models.filter(({ origins }) => origins.unpriced).map(({ model }) => model);
  return (
    <>
      {subscription && <Notice>{t(messages.subscription)}</Notice>}
      {report.unpricedRequests > 0 && (
        <Notice
          tone="warn"
          action={
            <ButtonLink small href="/sources#prices">
              {t(messages.setPrice)}
            </ButtonLink>
          }
        >
          {t(messages.unpriced(report.unpricedRequests, f.list(unpriced.slice(0, 3)), f))}
        </Notice>
      )}
      {report.warnings.length > 0 && (
        <Notice
          tone="warn"
          action={
            <ButtonLink small href="/sources">
              {t(messages.seeWhy)}
            </ButtonLink>
          }
        >
          {t(messages.warnings(report.warnings.length, f))}
        </Notice>
      )}
    </>
  );
}
