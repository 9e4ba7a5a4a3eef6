"use client";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { type BoardRow, SHORT_DESCRIPTION_CHARS } from "@/lib/profiles/board/row";
import { ABSENCES, messages } from "./messages";

interface NameCellProps {
  row: BoardRow;
  on: boolean;
  /** Installed since the profile was saved. */
  isNew: boolean;
  /** Takes the place of the description. */
  children?: ReactNode;
}

export function NameCell({ row, on, isNew, children }: NameCellProps) {
  const { t, f } = useI18n();
  const { name, detail, absence, absenceDetail, overlong } = row;
  const why = absence && [t(ABSENCES[absence]), absenceDetail].filter(Boolean).join(": ");
  const shortening =
    overlong &&
    t(
      messages.shortening(
        f.count(overlong.chars),
        f.count(SHORT_DESCRIPTION_CHARS),
        f.count(overlong.tokens),
        f.money(overlong.usd),
      ),
    );
  return (
    <div className="min-w-0">
      <div className="flex items-center gap-2">
        <span title={name} className={cx("min-w-12 truncate font-medium", !on && "text-muted")}>
          {name}
        </span>
        {isNew && <Badge tone="accent">{t(messages.new)}</Badge>}
        {why && (
          <span
            title={why}
            className="min-w-0 shrink-[9] truncate rounded-md bg-subtle px-1.5 py-0.5 text-[11.5px] text-muted"
          >
            {why}
          </span>
        )}
      </div>
      <div title={detail} className="truncate text-muted text-xs">
        {children ?? detail}
      </div>
      {shortening && <div className="whitespace-normal text-warn text-xs">{shortening}</div>}
    </div>
  );
}
