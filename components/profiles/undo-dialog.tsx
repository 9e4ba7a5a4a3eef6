"use client";
import { useState } from "react";
import { useAction, useQuery } from "@/components/shell/use-query";
import { useI18n } from "@/components/ui/i18n";
import type { Written } from "@/lib/profiles/write";
import { profiles } from "./api";
import { messages } from "./messages";
import { ReviewDialog, WrittenDialog } from "./review-dialog";

/** Takes back a journal entry, diff first. */
export function UndoDialog({ home, entry, onClose }: { home?: number; entry: number; onClose(): void }) {
  const { t } = useI18n();
  const [written, setWritten] = useState<Written>();
  const undo = useAction(profiles.undo);
  const query = useQuery(profiles.reviewUndo, written || undo.pending ? undefined : { home, entry });
  const title = t(messages.undoTitle);
  if (written) return <WrittenDialog title={title} written={written} headline={messages.undone} onClose={onClose} />;
  return (
    <ReviewDialog
      title={title}
      query={query}
      confirmLabel={t(messages.undo)}
      action={undo}
      onConfirm={async ({ id }) => setWritten((await undo.run({ home, entry, id }))?.value)}
      onClose={onClose}
    />
  );
}
