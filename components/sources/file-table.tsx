"use client";
import { useQuery } from "@/components/shell/use-query";
import { Badge, type Tone } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Loaded, Skeleton } from "@/components/ui/states";
import type { SourceFile } from "@/lib/store/results";
import { api } from "./api";
import { FILE_STATES, messages } from "./messages";

const TONES: Record<SourceFile["state"], Tone> = { read: "good", gone: "neutral", skipped: "neutral", damaged: "warn" };

export function FileTable({ home }: { home: number }) {
  const { t, f } = useI18n();
  const files = useQuery(api.files, home);
  const pathWithReasons = ({ path, reasons, state }: SourceFile) => (
    <div className="whitespace-normal wrap-anywhere">
      <div className="font-mono text-xs">{path}</div>
      <div className="text-muted text-xs">{(state === "gone" ? [messages.goneMeans] : reasons).map(t).join(" ")}</div>
    </div>
  );
  const columns: Column<SourceFile>[] = [
    { key: "path", header: t(messages.file), sortBy: ({ path }) => path, cell: pathWithReasons },
    {
      key: "bytes",
      header: t(messages.size),
      numeric: true,
      width: 100,
      hideBelow: "sm",
      sortBy: ({ bytes }) => bytes,
      cell: ({ bytes }) => `${f.count(Math.ceil(bytes / 1000))} kB`,
    },
    {
      key: "state",
      header: t(messages.state),
      width: 110,
      sortBy: ({ state }) => state,
      cell: ({ state }) => <Badge tone={TONES[state]}>{t(FILE_STATES[state])}</Badge>,
    },
  ];
  return (
    <div className="border-t">
      <Loaded query={files} fallback={<Skeleton className="m-5 h-24" />}>
        {(rows) => (
          <DataTable
            sortParam="fileSort"
            label={t(messages.files)}
            columns={columns}
            rows={rows}
            rowKey={({ path }) => path}
          />
        )}
      </Loaded>
    </div>
  );
}
