"use client";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Meter } from "@/components/ui/meter";
import type { Section } from "@/lib/openclaw/bootstrap/sections";
import { LossBadge } from "./lost-sections";
import { messages } from "./messages";
import { SEEN_COLOR } from "./size-bar";

interface SectionsViewProps {
  sections: Section[];
  /** What one token of this file cost over the period. */
  usdPerToken: number;
  onShow(offset: number): void;
}

const sentOf = (section: Section): number => section.sentTokens;
const charsOf = ({ range: [start, end] }: Section): number => end - start;

export function SectionsView({ sections, usdPerToken, onShow }: SectionsViewProps) {
  const { t, f } = useI18n();
  const largest = sections.reduce((most, section) => Math.max(most, section.sentTokens), 0);
  const columns: Column<Section>[] = [
    {
      key: "order",
      header: t(messages.section),
      sortBy: ({ range }) => range[0],
      cell: ({ title, level, range, seen }) => (
        <span className="flex items-center gap-2" style={{ paddingLeft: Math.max(0, level - 1) * 12 }}>
          <button
            type="button"
            onClick={() => onShow(range[0])}
            className="min-h-6 truncate -outline-offset-2 hover:underline"
          >
            {title || t(messages.preamble)}
          </button>
          <LossBadge seen={seen} />
        </span>
      ),
    },
    {
      key: "chars",
      header: t(messages.characters),
      numeric: true,
      width: 100,
      hideBelow: "sm",
      sortBy: charsOf,
      cell: (row) => f.count(charsOf(row)),
    },
    {
      key: "tokens",
      header: t(messages.tokensSent),
      numeric: true,
      width: 100,
      sortBy: sentOf,
      cell: (row) => (
        <>
          {f.count(row.sentTokens)}
          <Meter share={row.sentTokens / largest} color={SEEN_COLOR} className="ml-auto h-1! w-16" />
        </>
      ),
    },
    {
      key: "usd",
      header: t(messages.cost),
      numeric: true,
      width: 120,
      sortBy: sentOf,
      cell: (row) => f.money(row.sentTokens * usdPerToken),
    },
  ];
  return (
    <DataTable
      sortParam="sections"
      label={t(messages.sections)}
      columns={columns}
      rows={sections}
      rowKey={({ range }) => range[0]}
      empty={t(messages.emptyFile)}
    />
  );
}
