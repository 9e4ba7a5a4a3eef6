"use client";
import { Compass } from "lucide-react";
import { messages } from "@/components/shell/messages";
import { ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Page } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";

export default function NotFound() {
  const { t } = useI18n();
  return (
    <Page title={t(messages.notFound)}>
      <EmptyState
        icon={Compass}
        title={t(messages.noSuchPage)}
        action={<ButtonLink href="/">{t(messages.overview)}</ButtonLink>}
      />
    </Page>
  );
}
