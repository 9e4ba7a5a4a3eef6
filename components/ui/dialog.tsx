"use client";
import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import type { Text } from "@/lib/text/text";
import { Button } from "./button";
import { cx } from "./cx";
import { useI18n } from "./i18n";
import { messages } from "./messages";
import { ErrorNotice } from "./notice";

interface DialogProps {
  title: string;
  onClose(): void;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  /** Makes the dialog a form: Enter and a `type="submit"` button call it. */
  onSubmit?(form: FormData): void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, footer, onSubmit, wide, children }: DialogProps) {
  const { t } = useI18n();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input, select, textarea")?.focus();
    // Closing, rather than just removing it, gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A dismissed file picker inside the dialog also sends "cancel".
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
      className={cx(
        "m-auto w-[calc(100vw-1.5rem)] whitespace-normal rounded-xl border bg-surface text-left font-normal text-ink text-sm shadow-float backdrop:bg-black/45",
        wide ? "max-w-4xl" : "max-w-lg",
      )}
    >
      <form
        className="flex max-h-[85dvh] flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.(new FormData(event.currentTarget));
        }}
      >
        <div className="flex items-center justify-between gap-4 py-3 pr-3 pl-5">
          <h2 id={titleId} className="font-semibold text-base wrap-anywhere">
            {title}
          </h2>
          <Button variant="ghost" small icon={X} aria-label={t(messages.close)} onClick={onClose} />
        </div>
        <div className="flex flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">{children}</div>
        {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
      </form>
    </dialog>
  );
}

interface FormDialogProps extends Omit<DialogProps, "footer"> {
  submitLabel: string;
  danger?: boolean;
  /** The `useAction` that submitting runs. */
  action: { pending: boolean; error: Text | null };
}

/** A dialog that asks for, or confirms, one action. */
export function FormDialog({ submitLabel, danger, action, children, ...dialog }: FormDialogProps) {
  const { t } = useI18n();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{t(messages.cancel)}</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} busy={action.pending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      {children}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
