"use client";
import type { ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

interface PageProps {
  /** The page's name, also shown in the browser's tab. */
  title: string;
  /** Controls at the top right, such as the filter bar. */
  toolbar?: ReactNode;
  children: ReactNode;
}

/** The frame of every page. Its children are stacked with even gaps. */
export function Page({ title, toolbar, children }: PageProps) {
  const hydrated = useHydrated();
  return (
    <div data-hydrated={hydrated} className="mx-auto flex max-w-[84rem] flex-col gap-5 px-4 pt-5 pb-16 sm:px-8">
      <title>{`${title} · Clawback`}</title>
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <h1 className="min-w-0 truncate font-semibold text-[15px]">{title}</h1>
        {hydrated && toolbar && <div className="flex max-w-full flex-wrap items-center gap-2">{toolbar}</div>}
      </div>
      {children}
    </div>
  );
}

/** The one sentence that a page opens with. */
export function Conclusion({
  children,
  detail,
  actions,
}: {
  children: ReactNode;
  detail?: ReactNode;
  actions?: ReactNode;
}) {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-3 py-1">
      <div className="min-w-0 max-w-4xl flex-1 basis-96">
        <p
          data-testid="conclusion"
          className="text-pretty font-semibold text-xl leading-snug tracking-tight wrap-anywhere sm:text-[26px]"
        >
          {children}
        </p>
        {detail && <div className="mt-1.5 text-muted wrap-anywhere">{detail}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
