"use client";
// One button: keeps the ticked steps as a profile, and opens the diff. Cancelling leaves no profile behind.
import { useState } from "react";
import { profiles } from "@/components/profiles/api";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { useAction } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import type { PlanView } from "./api";
import { LEVELS, messages } from "./messages";

export function ApplyPlan({ plan, stale }: { plan: PlanView; stale: boolean }) {
  const { t, f } = useI18n();
  const { home, scenario, query, before, after, monthFactor } = plan;
  const [open, setOpen] = useState<{ name: string; saving: number; applied?: boolean }>();
  const discard = useAction(profiles.remove);
  const save = useAction(async (wanted: string) => {
    const taken = (await profiles.names({ home })).map((name) => name.toLowerCase());
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
    return profiles.saveAs({ home, name, scenario, replace: false });
  });

  async function review() {
    const saved = await save.run(t(LEVELS[query.level].profile));
    if (saved) setOpen({ name: saved.value, saving: (before - after) * monthFactor });
  }
  function close() {
    if (open && !open.applied) void discard.run({ home, name: open.name });
    setOpen(undefined);
  }
  const unfit = stale || scenario.changes.length === 0 || plan.overflows > 0;
  return (
    <>
      {plan.steps.length > 0 && (
        <Button variant="primary" busy={save.pending} disabled={unfit} onClick={review}>
          {t(messages.apply)}
        </Button>
      )}
      <ErrorNotice error={save.error} />
      {open && (
        <ApplyDialog
          title={t(messages.applyPlan(open.name))}
          api={profiles}
          input={{ profile: open.name }}
          home={home}
          onApplied={() => setOpen({ ...open, applied: true })}
          onClose={close}
        >
          {open.saving > 0 && <p>{t(messages.savedAs(f.money(open.saving)))}</p>}
        </ApplyDialog>
      )}
    </>
  );
}
