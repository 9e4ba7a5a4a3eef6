"use client";
// What a page shows when it has nothing, nothing yet, or a failure.
import { CircleAlert, Inbox, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Text } from "@/lib/text/text";
import { Button } from "./button";
import { cx } from "./cx";
import { useI18n } from "./i18n";
import { messages } from "./messages";
import { ErrorNotice } from "./notice";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** Why it is empty, and what to do. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon = Inbox, title, children, action }: EmptyStateProps) {
  return (
    <div className="flex flex-col items-center rounded-xl border border-line-strong border-dashed px-6 py-14 text-center">
      <span className="grid size-10 place-items-center rounded-xl border bg-surface shadow-card">
        <Icon aria-hidden className="size-5 text-muted" />
      </span>
      <h2 className="mt-4 font-semibold text-base">{title}</h2>
      {children && <div className="mt-1 max-w-md text-muted wrap-anywhere">{children}</div>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: Text; retry(): void }) {
  const { t } = useI18n();
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title={t(messages.failed)}
        action={<Button onClick={retry}>{t(messages.retry)}</Button>}
      >
        {t(error)}
      </EmptyState>
    </div>
  );
}

export function Skeleton({ className }: { className: string }) {
  return <div className={cx("animate-pulse rounded-xl bg-line/60", className)} />;
}

/** The outline of a page: its sentence, its figures, its picture. */
function PageSkeleton() {
  const { t } = useI18n();
  return (
    <div role="status" aria-label={t(messages.loading)} className="flex flex-col gap-5">
      <Skeleton className="my-1 h-14 max-w-2xl" />
      <Skeleton className="h-28" />
      <Skeleton className="h-96" />
    </div>
  );
}

export interface Query<T> {
  /** The latest answer. While a new input is loading, it is still the previous input's. */
  data: T | undefined;
  error: Text | null;
  /** The answer for the current input has not come yet. */
  loading: boolean;
  reload(): void;
}

/** Shows a query's loading and error states, and then its data. */
export function Loaded<T>(props: { query: Query<T>; fallback?: ReactNode; children(data: T): ReactNode }) {
  const { query, fallback = <PageSkeleton />, children } = props;
  if (query.error && (query.data === undefined || query.loading))
    return <ErrorState error={query.error} retry={query.reload} />;
  if (query.data === undefined) return fallback;
  return (
    <>
      <ErrorNotice error={query.error} />
      {children(query.data)}
    </>
  );
}
