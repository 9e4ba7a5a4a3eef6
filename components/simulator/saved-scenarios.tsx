"use client";
// Scenarios kept by name, priced side by side on the history in view.
import { Trash2 } from "lucide-react";
import { useAction, useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import { promptTokens } from "@/lib/ledger/facts";
import type { Scenario } from "@/lib/openclaw/scenario";
import type { Filter } from "@/lib/store/results";
import { api } from "./api";
import { messages } from "./messages";
import { costOf } from "./outcome";

type Saved = Awaited<ReturnType<typeof api.saved>>[number];

export function SavedScenarios({ filter, onOpen }: { filter: Filter; onOpen(scenario: Scenario): void }) {
  const { t, f } = useI18n();
  const { data = [], error } = useQuery(api.saved, { filter });
  const remove = useAction(api.remove);
  if (data.length === 0) return <ErrorNotice error={error} />;
  const figure = (
    key: string,
    header: string,
    of: (saved: Saved["comparison"]) => number,
    format: (value: number) => string,
    hideBelow?: "sm",
  ): Column<Saved> => ({
    key,
    header,
    hideBelow,
    numeric: true,
    width: 124,
    sortBy: ({ comparison }) => of(comparison),
    cell: ({ comparison }) => format(of(comparison)),
  });
  const columns: Column<Saved>[] = [
    {
      key: "name",
      header: t(messages.scenario),
      sortBy: ({ name }) => name,
      cell: ({ name, scenario }) => (
        <button type="button" className="link max-w-full truncate" onClick={() => onOpen(scenario)}>
          {name}
        </button>
      ),
    },
    figure("tokens", t(messages.promptTokens), ({ after }) => promptTokens(after.tokens), f.tokens, "sm"),
    figure("month", t(messages.perMonth), ({ after, monthFactor }) => costOf(after) * monthFactor, f.money, "sm"),
    figure("saving", t(messages.monthlySaving), ({ saving, monthFactor }) => saving * monthFactor, f.money),
    {
      key: "remove",
      header: t(messages.remove),
      width: 76,
      cell: ({ name }) => (
        <Button
          variant="ghost"
          small
          icon={Trash2}
          aria-label={t(messages.removeNamed(name))}
          onClick={() => remove.run(name)}
        />
      ),
    },
  ];
  return (
    <Card flush title={t(messages.savedScenarios)} description={t(messages.savedHint)}>
      <DataTable
        sortParam="saved"
        defaultSort="-saving"
        label={t(messages.savedScenarios)}
        columns={columns}
        rows={data}
        rowKey={({ name }) => name}
      />
      <ErrorNotice error={error ?? remove.error} />
    </Card>
  );
}

export function SaveScenarioDialog({ scenario, onClose }: { scenario: Scenario; onClose(): void }) {
  const { t } = useI18n();
  const save = useAction(api.save);
  async function submit(form: FormData) {
    if (await save.run({ name: String(form.get("name")), scenario })) onClose();
  }
  return (
    <FormDialog
      title={t(messages.saveScenario)}
      submitLabel={t(messages.save)}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t(messages.name)} hint={t(messages.saveHint)}>
        <Input name="name" required maxLength={80} />
      </Field>
    </FormDialog>
  );
}
