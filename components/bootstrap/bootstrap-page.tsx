"use client";
import { FileText } from "lucide-react";
import { useMemo } from "react";
import { useFilter } from "@/components/shell/filter";
import { FilterBar } from "@/components/shell/filter-bar";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { useI18n } from "@/components/ui/i18n";
import { Page } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams, useUrlParam } from "@/components/ui/url-state";
import { overviewOf } from "@/lib/openclaw/bootstrap/overview";
import type { BootstrapView, Workspace } from "@/lib/server/api/bootstrap";
import { api } from "./api";
import { useDrafts } from "./drafts";
import { FileCard } from "./file-card";
import { type FileRow, FileTable } from "./file-table";
import { messages } from "./messages";
import { Summary } from "./summary";

export function BootstrapPage() {
  const { t } = useI18n();
  const { filter } = useFilter();
  const query = useQuery(api.view, filter);
  const toolbar = (
    <>
      {query.data && <WorkspacePicker view={query.data} />}
      <FilterBar without={["home", "agent", "model", "trigger"]} />
    </>
  );
  const empty = (
    <EmptyState icon={FileText} title={t(messages.emptyTitle)}>
      {t(messages.emptyHint)}
    </EmptyState>
  );
  return (
    <Page title={t(messages.title)} toolbar={toolbar}>
      <NeedsData need="home">
        <Loaded query={query}>{(view) => (view ? <Files view={view} /> : empty)}</Loaded>
      </NeedsData>
    </Page>
  );
}

const idOf = ({ home, agent }: Workspace): string => `${home} ${agent}`;

function WorkspacePicker({ view: { workspaces, workspace } }: { view: BootstrapView }) {
  const { t } = useI18n();
  if (workspaces.length < 2) return null;
  const manyHomes = workspaces.some(({ home }) => home !== workspace.home);
  const options = workspaces.map((one) => ({
    value: idOf(one),
    label: manyHomes ? `${one.agent} · ${one.homeName}` : one.agent,
  }));
  function choose(id: string) {
    const next = workspaces.find((one) => idOf(one) === id);
    setUrlParams({ agent: next?.agent, home: manyHomes ? String(next?.home) : null, file: null, at: null });
  }
  return (
    <Select
      label={t(messages.agent)}
      className="max-w-64"
      value={idOf(workspace)}
      options={options}
      onChange={choose}
    />
  );
}

/** The file that loses most, or else the dearest. */
const mostTelling = (rows: FileRow[]): FileRow | undefined =>
  rows.toSorted(
    (a, b) => (b.sent?.lostChars ?? 0) - (a.sent?.lostChars ?? 0) || (b.sent?.tokens ?? 0) - (a.sent?.tokens ?? 0),
  )[0];

function Files({ view }: { view: BootstrapView }) {
  const [name] = useUrlParam("file");
  const drafts = useDrafts();
  const rows = useMemo(
    () =>
      overviewOf(view.setup)
        .filter(({ file }) => file.text !== null)
        .map((entry): FileRow => ({ ...entry, usd: view.fileUsd[entry.file.name] ?? 0 })),
    [view],
  );
  const worst = mostTelling(rows);
  const selected = rows.find(({ file }) => file.name === name) ?? worst;
  if (!worst || !selected) return null;
  return (
    <>
      <Summary view={view} rows={rows} worst={worst} />
      <FileTable
        rows={rows}
        selected={selected.file.name}
        unsaved={(file) => drafts.has(file.localPath)}
        onSelect={(file) => setUrlParams({ file, at: null })}
      />
      <FileCard key={selected.file.localPath} view={view} row={selected} />
    </>
  );
}
