"use client";
import { Download } from "lucide-react";
import { useState } from "react";
import { ApplyDialog } from "@/components/profiles/apply-dialog";
import { useQuery } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import type { PluginChoices } from "@/lib/plugin/choices-schema";
import type { Text } from "@/lib/text/text";
import { type PluginStatus, plugin } from "./api";
import type { Draft } from "./draft";
import { messages } from "./messages";

const TONES = { absent: "neutral", off: "warn", outdated: "warn", current: "good" } as const;
const NEXT_STEPS = { absent: messages.install, off: messages.switchOn, outdated: messages.update, current: null };

export function InstallActions({
  status: { state, obstacle, home, choices: saved },
  draft,
}: {
  status: PluginStatus;
  draft: Draft;
}) {
  const { t } = useI18n();
  const [open, setOpen] = useState<{ title: Text; input: PluginChoices | null; asksAccess?: boolean }>();
  const absent = state === "absent";
  const step = draft.changed && !absent ? messages.applyChanges : NEXT_STEPS[state];
  const review = () =>
    setOpen({
      title: absent ? messages.installTitle : messages.changeTitle,
      input: draft.choices,
      asksAccess: draft.choices.router.enabled && !saved.router.enabled,
    });
  return (
    <>
      <span className="self-center">
        <Badge tone={TONES[state]}>{t(messages[state])}</Badge>
      </span>
      {draft.changed && (
        <Button variant="ghost" onClick={draft.discard}>
          {t(messages.discard)}
        </Button>
      )}
      {!absent && (
        <Button onClick={() => setOpen({ title: messages.removeTitle, input: null })}>{t(messages.remove)}</Button>
      )}
      {step && (
        <Button variant="primary" disabled={obstacle !== null} onClick={review}>
          {t(step)}
        </Button>
      )}
      {open && (
        <ApplyDialog
          title={t(open.title)}
          api={plugin}
          input={open.input}
          home={home}
          onApplied={draft.discard}
          onClose={() => setOpen(undefined)}
        >
          {open.asksAccess && <Notice>{t(messages.access)}</Notice>}
        </ApplyDialog>
      )}
    </>
  );
}

export function ManualInstall() {
  const { t } = useI18n();
  const { data: files = [] } = useQuery(plugin.files, null);
  const buttons = files.map(({ name, text }) => (
    <Button key={name} small icon={Download} onClick={() => download(name, text)}>
      {name}
    </Button>
  ));
  return <Notice action={<div className="flex flex-wrap gap-2">{buttons}</div>}>{t(messages.byHand)}</Notice>;
}
