"use client";
// Review, apply and undo: the one way in which a page changes the user's OpenClaw.
import { Download, FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { Field, Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice } from "@/components/ui/notice";
import type { Applied } from "@/lib/profiles/apply";
import type { ChangeRequest } from "@/lib/server/api/changes";
import { UserError } from "@/lib/text/text";
import { type ChangeApi, profiles } from "./api";
import { FileButton } from "./file-button";
import { messages } from "./messages";
import { ReviewDialog, WrittenDialog } from "./review-dialog";
import { UndoDialog } from "./undo-dialog";

interface ApplyDialogProps<Input> {
  title: string;
  /** `profiles` takes `{ scenario }` or `{ profile }`. */
  api: ChangeApi<Input>;
  /** Read once, when the dialog opens. */
  input: NoInfer<Input>;
  /** By default this machine's. */
  home?: number;
  onApplied?(applied: Applied): void;
  onClose(): void;
  /** Shown above the diff, such as the saving. */
  children?: ReactNode;
}

export function ApplyDialog<Input>({ title, api, input, home, onApplied, onClose, children }: ApplyDialogProps<Input>) {
  const { t } = useI18n();
  const [request] = useState({ home, input });
  const [applied, setApplied] = useState<Applied>();
  const [undoing, setUndoing] = useState(false);
  const apply = useAction(api.apply);
  const query = useQuery(api.review, applied || apply.pending ? undefined : request);

  if (applied?.entry && undoing) return <UndoDialog home={home} entry={applied.entry} onClose={onClose} />;
  if (applied) {
    const onUndo = applied.entry ? () => setUndoing(true) : undefined;
    return (
      <WrittenDialog title={title} written={applied} headline={messages.applied} onUndo={onUndo} onClose={onClose} />
    );
  }
  async function confirm({ id }: { id: string }) {
    const result = await apply.run({ ...request, id });
    if (!result) return;
    setApplied(result.value);
    onApplied?.(result.value);
  }
  return (
    <ReviewDialog
      title={title}
      query={query}
      confirmLabel={t(messages.apply)}
      action={apply}
      onConfirm={confirm}
      onClose={onClose}
      below={({ blocked, version, changesConfig }) => (
        <>
          {(blocked?.reason === "version" || (blocked && version.basis === "inferred")) && (
            <VersionForm home={home} guess={version.version} />
          )}
          {changesConfig && blocked?.reason !== "version" && (
            <Downloads api={api} request={request} open={blocked !== null} />
          )}
        </>
      )}
    >
      {children}
    </ReviewDialog>
  );
}

function VersionForm({ home, guess }: { home?: number; guess: string }) {
  const { t } = useI18n();
  const [version, setVersion] = useState(guess);
  const confirm = useAction(profiles.confirmVersion);
  return (
    <>
      <div className="flex items-end gap-2">
        <Field label={t(messages.version)}>
          <Input value={version} onChange={({ target }) => setVersion(target.value)} />
        </Field>
        <Button busy={confirm.pending} onClick={() => confirm.run({ home, version })}>
          {t(messages.confirm)}
        </Button>
      </div>
      <ErrorNotice error={confirm.error} />
    </>
  );
}

async function exactText(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError(messages.notUtf8);
  }
}

function Downloads<Input>({
  api,
  request,
  open,
}: {
  api: ChangeApi<Input>;
  request: ChangeRequest<Input>;
  open: boolean;
}) {
  const { t } = useI18n();
  const save = useAction(async (file: File | null) => {
    const config = file ? await exactText(file) : undefined;
    download(file?.name ?? "openclaw.patch.json", await api.download({ ...request, config }));
  });
  return (
    <details open={open}>
      <summary className="w-fit rounded text-muted hover:text-ink">{t(messages.elsewhere)}</summary>
      <div className="mt-2 flex flex-col gap-3">
        <p className="text-muted">{t(messages.elsewhereHint)}</p>
        <div className="flex flex-wrap gap-2">
          <Button icon={Download} onClick={() => save.run(null)}>
            {t(messages.mergePatch)}
          </Button>
          <FileButton icon={FileUp} onFile={save.run}>
            {t(messages.patchFile)}
          </FileButton>
        </div>
        <ErrorNotice error={save.error} />
      </div>
    </details>
  );
}
