"use client";
import { messages } from "@/components/shell/messages";
import { useI18n } from "@/components/ui/i18n";
import { Page } from "@/components/ui/page";
import { ErrorState } from "@/components/ui/states";

export default function PageError({ error, reset }: { error: Error; reset(): void }) {
  const { t } = useI18n();
  return (
    <Page title={t(messages.error)}>
      <ErrorState error={messages.pageCrashed(error.message)} retry={reset} />
    </Page>
  );
}
