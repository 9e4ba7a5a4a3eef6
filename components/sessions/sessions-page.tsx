"use client";
import { X } from "lucide-react";
import { useMemo } from "react";
import { useFilter, useFilteredHref } from "@/components/shell/filter";
import { FilterBar, NothingMatches } from "@/components/shell/filter-bar";
import { messages as shell } from "@/components/shell/messages";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { ExportButtons } from "@/components/ui/export-buttons";
import { SearchInput } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Conclusion, Page } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { setUrlParams, useUrlParam } from "@/components/ui/url-state";
import { SOURCE_KINDS } from "@/lib/ledger/explanation";
import { SESSION_SORTS, type SessionList, type SessionQuery } from "@/lib/store/results";
import { KIND_LABELS, sourceLabel } from "@/lib/text/labels";
import { api } from "./api";
import { messages } from "./messages";
import { nameOf, type SessionRow, sessionColumns } from "./session-columns";

const FIRST_ROWS = 200;
const DEFAULT_SORT = "-usd";

function useSessionQuery() {
  const [search, setSearch] = useUrlParam("q");
  const [kindParam] = useUrlParam("kind");
  const [name] = useUrlParam("name");
  const sort = useUrlParam("sort")[0] || DEFAULT_SORT;
  const [showsAll] = useUrlParam("all");
  const kind = SOURCE_KINDS.find((known) => known === kindParam);
  const query: SessionQuery = {
    search,
    source: kind && { kind, name: name || undefined },
    sort: SESSION_SORTS.find((key) => key === sort.replace(/^-/, "")),
    ascending: !sort.startsWith("-"),
    limit: showsAll ? Number.MAX_SAFE_INTEGER : FIRST_ROWS,
  };
  return { query, setSearch, source: kind && (name ? sourceLabel(kind, name) : KIND_LABELS[kind]) };
}

const flatten = ({ rows }: SessionList): SessionRow[] =>
  rows.flatMap((row) => [row, ...row.children.map((child) => ({ ...child, nested: true }))]);

const exportRow = (row: SessionRow) => ({
  name: nameOf(row),
  sessionId: row.sessionId,
  agent: row.agent,
  triggers: row.triggers.join(" "),
  models: row.models.join(" "),
  lastActive: new Date(row.lastAt).toISOString(),
  requests: row.requests,
  ...row.tokens,
  usd: row.usd,
  ...(row.sourceUsd !== undefined && { sourceUsd: row.sourceUsd }),
  unpricedRequests: row.unpricedRequests,
  estimatedUsd: row.estimatedUsd,
});

export function SessionsPage() {
  const { t } = useI18n();
  const { filter } = useFilter();
  const { query } = useSessionQuery();
  const list = useQuery(api.list, { filter, query });
  return (
    <Page title={t(shell.sessions)} toolbar={<FilterBar />}>
      <NeedsData>
        <Loaded query={list}>{(data) => <Sessions list={data} loading={list.loading} />}</Loaded>
      </NeedsData>
    </Page>
  );
}

function Sessions({ list, loading }: { list: SessionList; loading: boolean }) {
  const i18n = useI18n();
  const { t, f } = i18n;
  const hrefTo = useFilteredHref();
  const { filter } = useFilter();
  const { query, setSearch, source } = useSessionQuery();
  const rows = useMemo(() => flatten(list), [list]);
  if (list.sessions === 0 && !query.search && !source && !loading) return <NothingMatches />;

  const dearest = query.sort === "usd" && !query.ascending && !source ? rows[0] : undefined;
  const sentence =
    dearest && list.sessions > 1 && list.usd > 0
      ? messages.listWithDearest(list.sessions, f.money(list.usd), f.percent(dearest.usd / list.usd), f)
      : messages.list(list.sessions, list.usd > 0 ? f.money(list.usd) : null, f);
  const { usd, ...others } = sessionColumns(i18n, hrefTo);
  const sourceCost = {
    ...usd,
    header: t(messages.paidForIt),
    width: 150,
    cell: (row: SessionRow) => (
      <>
        {f.money(row.sourceUsd ?? 0)} <span className="text-muted">/ {f.money(row.usd)}</span>
      </>
    ),
  };
  const everyRow = async () =>
    flatten(await api.list({ filter, query: { ...query, limit: Number.MAX_SAFE_INTEGER } })).map(exportRow);

  return (
    <>
      <Conclusion detail={t(messages.listHint)}>{t(sentence)}</Conclusion>
      <Card flush>
        <div className="flex flex-wrap items-center gap-2 px-4 pt-4 pb-2 sm:px-5">
          <SearchInput label={t(messages.search)} value={query.search ?? ""} onChange={setSearch} />
          {source && (
            <Button icon={X} className="max-w-full" onClick={() => setUrlParams({ kind: null, name: null })}>
              <span className="truncate">{t(messages.paidFor(t(source)))}</span>
            </Button>
          )}
          <span className="-mr-2 ml-auto">
            <ExportButtons name="sessions" rows={everyRow} />
          </span>
        </div>
        <DataTable
          presorted
          sortParam="sort"
          defaultSort={DEFAULT_SORT}
          label={t(shell.sessions)}
          columns={source ? [...Object.values(others), sourceCost] : [...Object.values(others), usd]}
          rows={rows}
          rowKey={({ id }) => id}
          empty={t(messages.noneFound)}
        />
        {list.rowCount > list.rows.length && (
          <div className="flex justify-center border-t p-3">
            <Button busy={loading} onClick={() => setUrlParams({ all: "1" })}>
              {t(messages.showAll(f.count(list.sessions)))}
            </Button>
          </div>
        )}
      </Card>
    </>
  );
}
