"use client";
import { useState } from "react";
import { messages as shell } from "@/components/shell/messages";
import { useAction } from "@/components/shell/use-query";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Meter } from "@/components/ui/meter";
import { Stat } from "@/components/ui/stat";
import type { MonthSpend } from "@/lib/store/results";
import { readTypedNumber } from "@/lib/text/typed-number";
import { api } from "./api";
import { messages } from "./messages";

export function BudgetStat({ month, budget }: { month: MonthSpend; budget: number | null }) {
  const { t, f } = useI18n();
  const [editing, setEditing] = useState(false);
  const limit = budget ?? Number.POSITIVE_INFINITY;
  const state = month.usd > limit ? "over" : month.projectedUsd > limit ? "headingOver" : "heading";
  const tone = ({ over: "bad", headingOver: "warn", heading: undefined } as const)[state];
  const hint = (
    <>
      {budget !== null && (
        <Meter share={month.usd / budget} color={tone && `var(--color-${tone})`} className="mb-1.5" />
      )}
      {t(messages[state](f.money(month.projectedUsd)))}{" "}
      <button type="button" className="link" onClick={() => setEditing(true)}>
        {t(budget === null ? messages.setBudget : messages.budgetOf(f.money(budget)))}
      </button>
      {editing && <BudgetDialog budget={budget} onClose={() => setEditing(false)} />}
    </>
  );
  return <Stat label={t(messages.thisMonth)} basis="recorded" value={f.money(month.usd)} tone={tone} hint={hint} />;
}

function BudgetDialog({ budget, onClose }: { budget: number | null; onClose(): void }) {
  const { t, currency } = useI18n();
  const save = useAction(api.setBudget);
  async function submit(form: FormData) {
    const typed = String(form.get("budget")).trim();
    // JSON would turn NaN into null, which removes the budget; zero is refused with a message.
    if (await save.run(typed === "" ? null : readTypedNumber(typed) / currency.rate || 0)) onClose();
  }
  return (
    <FormDialog
      title={t(messages.budget)}
      submitLabel={t(shell.save)}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t(messages.budgetIn(currency.code))} hint={t(messages.budgetHint)}>
        <Input
          name="budget"
          inputMode="decimal"
          defaultValue={budget === null ? "" : Number((budget * currency.rate).toFixed(2))}
        />
      </Field>
    </FormDialog>
  );
}
