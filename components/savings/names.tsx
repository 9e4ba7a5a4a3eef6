"use client";
import { useState } from "react";
import { useI18n } from "@/components/ui/i18n";
import { messages } from "./messages";

const SHOWN_AT_FIRST = 6;

/** The skills, tools or sections that something concerns. */
export function Names({ names = [] }: { names?: string[] }) {
  const { t } = useI18n();
  const [all, setAll] = useState(false);
  const distinct = [...new Set(names)];
  if (distinct.length === 0) return null;
  const shown = all ? distinct : distinct.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="flex flex-wrap items-center gap-1.5 text-xs">
      {shown.map((name) => (
        <li key={name} className="max-w-full truncate rounded-md bg-subtle px-1.5 py-0.5">
          {name}
        </li>
      ))}
      {shown.length < distinct.length && (
        <li>
          <button type="button" className="link" onClick={() => setAll(true)}>
            {t(messages.showAll(distinct.length - shown.length))}
          </button>
        </li>
      )}
    </ul>
  );
}
