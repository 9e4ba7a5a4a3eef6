import type { ReactNode } from "react";

/** A label with its colour before it, for legends and table cells. */
export function Swatch({ color, children }: { color: string; children: ReactNode }) {
  return (
    <span className="inline-flex min-w-0 max-w-full items-center gap-2 align-bottom">
      <span aria-hidden className="size-2.5 shrink-0 rounded-[3px]" style={{ background: color }} />
      <span className="truncate">{children}</span>
    </span>
  );
}
