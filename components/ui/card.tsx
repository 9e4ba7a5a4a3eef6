import type { ReactNode } from "react";
import { cx } from "./cx";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  /** Controls at the right of the title. */
  actions?: ReactNode;
  /** No padding around the content, for tables and lists. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps) {
  const hasHeader = Boolean(title || actions);
  return (
    <section className={cx("min-w-0 rounded-xl border bg-surface shadow-card", flush && "overflow-clip", className)}>
      {hasHeader && (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2.5 px-4 pt-4 pb-3 sm:px-5">
          <div className="min-w-0 flex-1 basis-56">
            {title && (
              <h2 className="flex flex-wrap items-center gap-2 font-semibold text-[15px] wrap-anywhere">{title}</h2>
            )}
            {description && <p className="mt-0.5 text-muted wrap-anywhere">{description}</p>}
          </div>
          {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={cx(!flush && "px-4 pb-4 sm:px-5 sm:pb-5", !flush && !hasHeader && "pt-4 sm:pt-5")}>
        {children}
      </div>
    </section>
  );
}
