"use client";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { cx } from "@/components/ui/cx";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Swatch } from "@/components/ui/swatch";
import type { FileOverview } from "@/lib/openclaw/bootstrap/overview";
import { TRIGGER_LABELS } from "@/lib/text/labels";
import { messages } from "./messages";
import { SEEN_COLOR, SizeBar, UNSEEN_FILL } from "./size-bar";

export interface FileRow extends FileOverview {
  /** Over the chosen period. */
  usd: number;
}

interface FileTableProps {
  rows: FileRow[];
  selected: string;
  unsaved(file: FileOverview["file"]): boolean;
  onSelect(name: string): void;
}

const charsOf = ({ file }: FileRow): number => file.text?.trimEnd().length ?? 0;
const tokensOf = ({ sent }: FileRow): number => sent?.tokens ?? 0;

export function FileTable({ rows, selected, unsaved, onSelect }: FileTableProps) {
  const { t, f } = useI18n();
  const cap = Math.max(...rows.map(({ sent }) => sent?.cap ?? 0));
  // One huge file must not shrink the others to nothing.
  const scale = Math.min(2 * cap, Math.max(cap, ...rows.map(({ sent }) => sent?.rawChars ?? 0)));
  const columns: Column<FileRow>[] = [
    {
      key: "name",
      header: t(messages.file),
      sortBy: ({ file }) => file.name,
      cell: ({ file, sent }) => (
        <span className="flex flex-wrap items-center gap-x-2">
          <button
            type="button"
            aria-pressed={file.name === selected}
            onClick={() => onSelect(file.name)}
            className={cx(
              "min-h-6 truncate font-medium -outline-offset-2 hover:underline",
              file.name === selected && "text-accent",
            )}
          >
            {file.name}
          </button>
          {!sent && <Badge>{t(messages.notLoaded)}</Badge>}
          {sent && sent.lostChars > 0 && <Badge tone="bad">{t(messages.cut)}</Badge>}
          {unsaved(file) && <Badge tone="warn">{t(messages.unsaved)}</Badge>}
        </span>
      ),
    },
    {
      key: "runs",
      header: t(messages.loadedBy),
      width: 270,
      hideBelow: "md",
      cell: ({ runs }) => (
        <span className="text-muted">{runs.map((run) => t(TRIGGER_LABELS[run])).join(" · ") || "—"}</span>
      ),
    },
    {
      key: "bar",
      header: t(messages.againstCap),
      hideBelow: "sm",
      cell: ({ sent }) => sent && <SizeBar sent={sent} scale={scale} />,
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
      header: t(messages.tokens),
      numeric: true,
      width: 80,
      sortBy: tokensOf,
      cell: (row) => f.count(tokensOf(row)),
    },
    {
      key: "usd",
      header: t(messages.cost),
      numeric: true,
      width: 120,
      sortBy: ({ usd }) => usd,
      cell: ({ usd }) => f.money(usd),
    },
  ];
  const legend = (
    <span className="flex gap-4 text-muted text-xs max-sm:hidden">
      <Swatch color={SEEN_COLOR}>{t(messages.seen)}</Swatch>
      <Swatch color={UNSEEN_FILL}>{t(messages.neverSeen)}</Swatch>
      <span className="inline-flex items-center gap-2">
        <span aria-hidden className="h-3 w-0.5 bg-ink" />
        {t(messages.cap)}
      </span>
    </span>
  );
  return (
    <Card flush title={t(messages.files)} actions={legend}>
      <DataTable
        sortParam="sort"
        label={t(messages.files)}
        columns={columns}
        rows={rows}
        rowKey={({ file }) => file.name}
      />
    </Card>
  );
}
