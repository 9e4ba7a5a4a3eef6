"use client";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Meter } from "@/components/ui/meter";
import { Swatch } from "@/components/ui/swatch";
import { messages } from "./messages";
import { hasChildren, type Tile } from "./tile";

interface TileTableProps {
  tiles: Tile[];
  shareOf(tile: Tile): number;
  onOpen(tile: Tile): void;
}

/** The open level's figures as a table. */
export function TileTable({ tiles, shareOf, onOpen }: TileTableProps) {
  const { t, f } = useI18n();
  function name(tile: Tile) {
    const swatch = <Swatch color={tile.color}>{tile.label}</Swatch>;
    if (hasChildren(tile)) {
      return (
        <button
          type="button"
          onClick={() => onOpen(tile)}
          className="flex max-w-full items-center gap-1 font-medium hover:underline"
        >
          {swatch}
          <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
        </button>
      );
    }
    if (!tile.link) return <span title={tile.preview}>{swatch}</span>;
    return (
      <Link href={tile.link.href} prefetch={false} title={tile.link.label} className="hover:text-accent">
        {swatch}
      </Link>
    );
  }
  const optional = (key: "size" | "carried"): Column<Tile>[] =>
    tiles.some((tile) => tile[key])
      ? [
          {
            key,
            header: t(messages[key === "size" ? "size" : "requests"]),
            numeric: true,
            width: 110,
            hideBelow: "md",
            sortBy: (tile) => tile[key] ?? 0,
            cell: (tile) => (tile[key] ? f.count(tile[key]) : ""),
          },
        ]
      : [];
  const columns: Column<Tile>[] = [
    { key: "name", header: t(messages.source), sortBy: (tile) => tile.label, cell: name },
    ...optional("size"),
    ...optional("carried"),
    {
      key: "tokens",
      header: t(messages.tokens),
      numeric: true,
      width: 130,
      hideBelow: "sm",
      sortBy: (tile) => tile.tokens,
      cell: (tile) => f.count(tile.tokens),
    },
    {
      key: "share",
      header: t(messages.share),
      numeric: true,
      width: 70,
      wideWidth: 200,
      sortBy: shareOf,
      cell: (tile) => (
        <span className="flex items-center justify-end gap-3">
          <Meter share={shareOf(tile)} color={tile.color} className="w-28 @max-3xl:hidden" />
          <span className="w-11 shrink-0">{f.percent(shareOf(tile))}</span>
        </span>
      ),
    },
    {
      key: "usd",
      header: t(messages.cost),
      numeric: true,
      width: 110,
      sortBy: (tile) => tile.usd,
      cell: (tile) => f.money(tile.usd),
    },
  ];
  return (
    <DataTable
      sortParam="tileSort"
      defaultSort="-share"
      label={t(messages.tableLabel)}
      columns={columns}
      rows={tiles}
      rowKey={(tile) => tile.key}
    />
  );
}
