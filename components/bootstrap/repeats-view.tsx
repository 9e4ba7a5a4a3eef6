"use client";
import { Button } from "@/components/ui/button";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import type { Copy, Repeat } from "@/lib/openclaw/bootstrap/repeats";
import { messages } from "./messages";

interface RepeatsViewProps {
  /** Those with a copy in this file. */
  repeats: Repeat[];
  usdPerToken: number;
  onShow(copy: Copy): void;
  /** Absent where the file holds only first copies. */
  onRemove?(): void;
}

const wasteOf = (repeat: Repeat): number => repeat.wastedTokens;

export function RepeatsView({ repeats, usdPerToken, onShow, onRemove }: RepeatsViewProps) {
  const { t, f } = useI18n();
  if (repeats.length === 0) return <p className="px-5 py-10 text-center text-muted">{t(messages.noRepeats)}</p>;

  const places = ({ copies }: Repeat) =>
    [...new Map(copies.map((copy) => [copy.file, copy])).values()].map((copy) => (
      <button
        key={copy.file}
        type="button"
        onClick={() => onShow(copy)}
        className="link mr-3 min-h-6 -outline-offset-2"
      >
        {copy.file} ×{copies.filter(({ file }) => file === copy.file).length}
      </button>
    ));
  const columns: Column<Repeat>[] = [
    {
      key: "text",
      header: t(messages.passage),
      cell: ({ text }) => <span className="line-clamp-3 whitespace-normal wrap-anywhere">{text}</span>,
    },
    {
      key: "where",
      header: t(messages.where),
      width: 240,
      hideBelow: "sm",
      cell: (row) => <span className="whitespace-normal">{places(row)}</span>,
    },
    {
      key: "tokens",
      header: t(messages.extraTokens),
      numeric: true,
      width: 116,
      sortBy: wasteOf,
      cell: (row) => f.count(row.wastedTokens),
    },
    {
      key: "usd",
      header: t(messages.cost),
      numeric: true,
      width: 120,
      hideBelow: "md",
      cell: (row) => f.money(row.wastedTokens * usdPerToken),
    },
  ];
  const wasted = repeats.reduce((sum, repeat) => sum + repeat.wastedTokens, 0);
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3 px-4 pb-2 sm:px-5">
        <p>{t(messages.repeatSummary(repeats.length, f.count(wasted)))}</p>
        {onRemove && <Button onClick={onRemove}>{t(messages.removeRepeats)}</Button>}
      </div>
      <DataTable
        sortParam="repeats"
        defaultSort="-tokens"
        label={t(messages.repeats)}
        columns={columns}
        rows={repeats}
        rowKey={({ copies }) => `${copies[0]?.file} ${copies[0]?.range}`}
      />
    </>
  );
}
