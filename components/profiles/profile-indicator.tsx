"use client";
import { Layers } from "lucide-react";
import Link from "next/link";
import { useFilter, useFilteredHref } from "@/components/shell/filter";
import { useStatus } from "@/components/shell/status";
import { useQuery } from "@/components/shell/use-query";
import { Badge } from "@/components/ui/badge";
import { useI18n } from "@/components/ui/i18n";
import type { ProfileStatus } from "@/lib/profiles/status";
import { profiles } from "./api";
import { messages } from "./messages";

/** How the config has moved away from the active profile, if it has. */
export function DriftBadge({ status: { drift, amended } }: { status: ProfileStatus }) {
  const { t } = useI18n();
  if (drift.length === 0) return amended && <Badge>{t(messages.amended)}</Badge>;
  return (
    <Badge tone="warn" title={t(messages.driftMeans(drift.join(", ")))}>
      {t(messages.drift)}
    </Badge>
  );
}

/** The active profile, on every page. */
export function ProfileIndicator() {
  const { t } = useI18n();
  const hrefTo = useFilteredHref();
  const { home } = useFilter().filter;
  const { data: status } = useQuery(profiles.status, useStatus().ready ? { home } : undefined);
  if (!status) return null;
  return (
    <Link
      href={hrefTo("/skills")}
      data-testid="active-profile"
      className="flex h-8 min-w-0 items-center gap-2 rounded-md px-2.5 hover:bg-subtle max-sm:max-w-28 max-sm:gap-1 max-sm:px-1 lg:border"
    >
      <Layers aria-hidden className="size-3.5 shrink-0 text-muted" />
      <span className="text-muted max-lg:sr-only">{t(messages.profile)}</span>
      <span className="truncate font-medium">{status.active}</span>
      <DriftBadge status={status} />
    </Link>
  );
}
