"use client";
import { Badge } from "@/components/ui/badge";
import { useI18n } from "@/components/ui/i18n";
import type { Section } from "@/lib/openclaw/bootstrap/sections";
import { messages } from "./messages";

const MAX_LISTED = 200;

export function LossBadge({ seen }: Pick<Section, "seen">) {
  const { t } = useI18n();
  if (seen === "all") return null;
  return seen === "none" ? (
    <Badge tone="bad">{t(messages.lost)}</Badge>
  ) : (
    <Badge tone="warn">{t(messages.partly)}</Badge>
  );
}

/** The sections that the model misses, whole or in part. */
export function LostSections({ lost, onPick }: { lost: Section[]; onPick(offset: number): void }) {
  const { t, f } = useI18n();
  return (
    <div className="flex min-h-0 flex-col gap-2">
      <h3 className="font-medium">{t(messages.lostSections(lost.length))}</h3>
      <ul className="max-h-64 overflow-y-auto lg:max-h-[30rem]">
        {lost.slice(0, MAX_LISTED).map(({ title, range, seen }) => (
          <li key={range[0]}>
            <button
              type="button"
              onClick={() => onPick(range[0])}
              className="flex h-7 w-full items-center justify-between gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-subtle"
            >
              <span className="truncate">{title || t(messages.preamble)}</span>
              <LossBadge seen={seen} />
            </button>
          </li>
        ))}
        {lost.length > MAX_LISTED && (
          <li className="px-2 text-muted">{t(messages.andMore(f.count(lost.length - MAX_LISTED)))}</li>
        )}
      </ul>
    </div>
  );
}
