"use client";
import {
  Blocks,
  ChartColumnBig,
  Database,
  FileText,
  FlaskConical,
  MessagesSquare,
  PiggyBank,
  Plug,
} from "lucide-react";
import Image from "next/image";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ProfileIndicator } from "@/components/profiles/profile-indicator";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { useFilteredHref } from "./filter";
import { ImportButton } from "./import/import-button";
import { messages } from "./messages";

const PAGES = [
  { path: "/", label: messages.overview, Icon: ChartColumnBig },
  { path: "/sessions", label: messages.sessions, Icon: MessagesSquare },
  { path: "/simulator", label: messages.simulator, Icon: FlaskConical },
  { path: "/skills", label: messages.skills, Icon: Blocks },
  { path: "/bootstrap", label: messages.bootstrap, Icon: FileText },
  { path: "/savings", label: messages.savings, Icon: PiggyBank },
  { path: "/plugin", label: messages.plugin, Icon: Plug },
  { path: "/sources", label: messages.sources, Icon: Database },
];

const scrollIntoBar = (link: HTMLAnchorElement | null) =>
  link?.parentElement?.scrollTo({ left: link.offsetLeft - 120 });

/** A column beside the page, and a bar above it on a narrow screen. */
export function Sidebar({ settings }: { settings: ReactNode }) {
  const { t } = useI18n();
  const section = `/${usePathname().split("/")[1]}`;
  const hrefTo = useFilteredHref();
  // Fetching every page ahead would slow the one that is loading.
  const [aimedAt, aimAt] = useState("");
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-surface lg:sticky lg:top-0 lg:h-dvh lg:w-56 lg:flex-col lg:flex-nowrap lg:items-stretch lg:overflow-y-auto lg:border-r lg:border-b-0">
      <div className="flex h-13 grow items-center gap-2.5 pl-4 font-semibold text-[15px] tracking-tight lg:h-18 lg:shrink-0 lg:grow-0 lg:pl-5">
        <Image src="/icon.svg" alt="" width={20} height={20} priority />
        Clawback
      </div>
      <nav className="flex w-full gap-0.5 overflow-x-auto px-2 pb-2 max-lg:order-last lg:grow lg:flex-col lg:overflow-visible lg:px-3">
        {PAGES.map(({ path, label, Icon }) => (
          <Link
            key={path}
            href={hrefTo(path)}
            prefetch={path === aimedAt}
            onPointerEnter={() => aimAt(path)}
            onFocus={() => aimAt(path)}
            ref={path === section ? scrollIntoBar : undefined}
            aria-current={path === section ? "page" : undefined}
            className={cx(
              "flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2.5 font-medium -outline-offset-2",
              path === section ? "bg-subtle" : "text-muted hover:bg-subtle/70 hover:text-ink",
            )}
          >
            <Icon aria-hidden className="size-4 max-lg:hidden" />
            {t(label)}
          </Link>
        ))}
      </nav>
      <div className="flex items-center gap-1 pr-2 lg:flex-col lg:items-stretch lg:gap-2 lg:p-3">
        <ProfileIndicator />
        <ImportButton />
        {settings}
      </div>
    </header>
  );
}
