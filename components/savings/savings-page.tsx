"use client";
import { useFilter } from "@/components/shell/filter";
import { FilterBar } from "@/components/shell/filter-bar";
import { NeedsData } from "@/components/shell/needs-data";
import { useI18n } from "@/components/ui/i18n";
import { Page } from "@/components/ui/page";
import { FindingsSection } from "./findings-section";
import { messages } from "./messages";
import { PlanSection } from "./plan-section";

export function SavingsPage() {
  const { t } = useI18n();
  const { filter } = useFilter();
  return (
    <Page title={t(messages.title)} toolbar={<FilterBar without={["model", "trigger"]} />}>
      <NeedsData>
        <PlanSection filter={filter} />
        <FindingsSection filter={filter} />
      </NeedsData>
    </Page>
  );
}
