"use client";
// The two halves of any write: the diff with its button, and then what happened.
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useI18n } from "@/components/ui/i18n";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Loaded, type Query, Skeleton } from "@/components/ui/states";
import type { Review } from "@/lib/profiles/review";
import { ACCEPTED, EFFECTS, NOTHING_TO_CHANGE, RUN_YOURSELF } from "@/lib/profiles/wording";
import type { Written } from "@/lib/profiles/write";
import type { Text } from "@/lib/text/text";
import { CommandLine } from "./command-line";
import { DiffView } from "./diff-view";
import { messages } from "./messages";

interface ReviewDialogProps {
  title: string;
  query: Query<Review>;
  confirmLabel: string;
  action: { pending: boolean; error: Text | null };
  onConfirm(review: Review): void;
  onClose(): void;
  /** Shown above the diff. */
  children?: ReactNode;
  below?(review: Review): ReactNode;
}

function ReviewBody({ review }: { review: Review }) {
  const { t } = useI18n();
  const { files, commands, notes, blocked } = review;
  const facts = [EFFECTS[review.effect], ...(review.validates ? [messages.willValidate] : []), messages.backedUp];
  return (
    <>
      {blocked && <Notice tone="warn">{t(blocked.text)}</Notice>}
      {files.map((file) => (
        <DiffView key={file.path} file={file} />
      ))}
      {commands.length > 0 && <p>{t(review.runsCommands ? messages.willRun : RUN_YOURSELF)}</p>}
      {commands.map((line) => (
        <CommandLine key={line} line={line} />
      ))}
      {notes.length > 0 && <Notice tone="warn">{notes.map(t).join("\n")}</Notice>}
      {files.length + commands.length === 0 && <Notice>{t(NOTHING_TO_CHANGE)}</Notice>}
      {files.length > 0 && !blocked && <p className="text-muted">{facts.map(t).join(" ")}</p>}
    </>
  );
}

export function ReviewDialog({
  title,
  query,
  confirmLabel,
  action,
  onConfirm,
  onClose,
  children,
  below,
}: ReviewDialogProps) {
  const { t } = useI18n();
  // The files change under the query while they are written, so the diff that was agreed to stays up.
  const [agreed, setAgreed] = useState<Review>();
  const shown = action.pending && agreed ? { ...query, data: agreed, error: null } : query;
  const review = shown.data;
  function confirm() {
    setAgreed(review);
    if (review) onConfirm(review);
  }
  const footer = (
    <>
      <span role="status" className="mr-auto self-center text-muted">
        {action.pending && review?.validates && t(messages.checking)}
      </span>
      <Button onClick={onClose}>{t(messages.cancel)}</Button>
      <Button
        variant="primary"
        busy={action.pending}
        disabled={!review || review.blocked !== null || query.loading}
        onClick={confirm}
      >
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog wide title={title} onClose={onClose} footer={footer}>
      <ErrorNotice error={action.error} />
      {children}
      <Loaded query={shown} fallback={<Skeleton className="h-48" />}>
        {(data) => (
          <>
            <ReviewBody review={data} />
            {below?.(data)}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

interface WrittenDialogProps {
  title: string;
  written: Written;
  headline: Text;
  onUndo?(): void;
  onClose(): void;
}

export function WrittenDialog({ title, written, headline, onUndo, onClose }: WrittenDialogProps) {
  const { t } = useI18n();
  const { review, validated, toRun } = written;
  const wrote = review.files.length > 0;
  const facts = [headline, ...(validated ? [ACCEPTED] : []), ...(wrote ? [EFFECTS[review.effect]] : [])];
  const footer = (
    <>
      {onUndo && <Button onClick={onUndo}>{t(messages.undo)}</Button>}
      <Button variant="primary" onClick={onClose}>
        {t(messages.done)}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      {(wrote || toRun.length === 0) && <Notice tone="good">{facts.map(t).join(" ")}</Notice>}
      {toRun.length > 0 && <p>{t(RUN_YOURSELF)}</p>}
      {toRun.map(({ line, error }) => (
        <div key={line} className="flex flex-col gap-2">
          <CommandLine line={line} />
          {error && <Notice tone="bad">{error}</Notice>}
        </div>
      ))}
    </Dialog>
  );
}
