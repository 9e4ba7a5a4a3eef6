"use client";
import { useState } from "react";
import { useAction, useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import type { Scenario } from "@/lib/openclaw/scenario";
import { profiles } from "./api";
import { ApplyDialog } from "./apply-dialog";
import { messages } from "./messages";

interface SaveProfileDialogProps {
  /** The changes from today's setup, as `compare` prices them. */
  scenario: Scenario;
  home?: number;
  suggestedName?: string;
  onSaved?(name: string): void;
  onClose(): void;
}

/** Asks for a name, saves, and then offers to switch to the profile. */
export function SaveProfileDialog({ scenario, home, suggestedName = "", onSaved, onClose }: SaveProfileDialogProps) {
  const { t } = useI18n();
  const [name, setName] = useState(suggestedName);
  const [saved, setSaved] = useState<string>();
  const [switching, setSwitching] = useState(false);
  const save = useAction(profiles.saveAs);
  const taken = useQuery(profiles.names, { home }).data?.find(
    (other) => other.toLowerCase() === name.trim().toLowerCase(),
  );

  if (saved && switching) {
    return (
      <ApplyDialog
        title={t(messages.switchTo(saved))}
        api={profiles}
        input={{ profile: saved }}
        home={home}
        onClose={onClose}
      />
    );
  }
  if (saved) {
    const footer = (
      <>
        <Button onClick={onClose}>{t(messages.done)}</Button>
        <Button variant="primary" onClick={() => setSwitching(true)}>
          {t(messages.switchTo(saved))}
        </Button>
      </>
    );
    return (
      <Dialog title={t(messages.saveAs)} onClose={onClose} footer={footer}>
        <Notice tone="good">{t(messages.saved(saved))}</Notice>
      </Dialog>
    );
  }
  async function submit() {
    const result = await save.run({ home, name, scenario, replace: taken !== undefined });
    if (!result) return;
    setSaved(result.value);
    onSaved?.(result.value);
  }
  return (
    <FormDialog
      title={t(messages.saveAs)}
      submitLabel={t(taken ? messages.replace(taken) : messages.save)}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t(messages.name)} hint={t(messages.saveAsHint)}>
        <Input required value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
