"use client";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { ExportButtons } from "@/components/ui/export-buttons";
import { SearchInput } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { setUrlParams, useUrlChoice, useUrlParam } from "@/components/ui/url-state";
import type { BoardRow } from "@/lib/profiles/board/row";
import type { Text } from "@/lib/text/text";
import type { Board } from "./api";
import { moveWithArrows, useSearchKey } from "./keyboard";
import { MeasureDialog } from "./measure-dialog";
import { messages, TABS } from "./messages";
import { NameCell } from "./name-cell";
import type { Switches } from "./use-switches";

const TAB_NAMES = ["skill", "mcp-server", "mcp-tool", "tool"] as const;
const VIEWS = ["all", "unused", "used", "off", "long"] as const;

function isInView(row: BoardRow, view: (typeof VIEWS)[number], on: boolean): boolean {
  const unused = row.use.count === 0;
  return { all: true, unused: unused && row.switch !== null, used: !unused, off: !on, long: row.overlong !== null }[
    view
  ];
}

function remarkOn(board: Board, tab: BoardRow["tab"], rows: BoardRow[]): Text | null {
  const overCap = rows.filter((row) => row.absence === "over-cap").length;
  if (overCap > 0) return messages.overCap(String(overCap));
  if (!tab.startsWith("mcp")) return null;
  if (!board.hasServers) return messages.noServers(board.version);
  return rows.some((row) => row.absence === "deferred") ? messages.toolSearchOn : null;
}

function useFigureColumns(): Column<BoardRow>[] {
  const { t, f } = useI18n();
  const money = (usd: number) => (usd > 0 ? f.money(usd) : <span className="text-muted">–</span>);
  function tokens({ tokens, guessed, absence }: BoardRow) {
    if (tokens === null) return <span className="text-muted">–</span>;
    return <span className={absence ? "text-muted" : ""}>{(guessed ? "≈ " : "") + f.count(tokens)}</span>;
  }
  const lastUse = ({ use }: BoardRow) => (
    <span className="text-muted">{use.last ? f.date(use.last) : t(messages.never)}</span>
  );
  const columns: (Omit<Column<BoardRow>, "header"> & {
    key: "tokens" | "promptUsd" | "resultsUsd" | "uses" | "lastUse";
  })[] = [
    { key: "tokens", width: 76, cell: tokens, sortBy: (row) => row.tokens ?? -1 },
    {
      key: "promptUsd",
      width: 104,
      hideBelow: "sm",
      cell: (row) => money(row.promptUsd),
      sortBy: (row) => row.promptUsd,
    },
    {
      key: "resultsUsd",
      width: 92,
      hideBelow: "md",
      cell: (row) => money(row.resultsUsd),
      sortBy: (row) => row.resultsUsd,
    },
    { key: "uses", width: 84, hideBelow: "sm", cell: (row) => f.count(row.use.count), sortBy: (row) => row.use.count },
    { key: "lastUse", width: 124, hideBelow: "md", cell: lastUse, sortBy: (row) => row.use.last },
  ];
  return columns.map((column) => ({ ...column, header: t(messages[column.key]), numeric: true }));
}

export function SwitchTable({ board, switches }: { board: Board; switches: Switches }) {
  const { t, f } = useI18n();
  const [tab, setTab] = useUrlChoice("tab", TAB_NAMES);
  const [view, setView] = useUrlChoice("view", VIEWS);
  const [search, setSearch] = useUrlParam("q");
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [measuring, setMeasuring] = useState<string | null>(null);
  const toolbar = useSearchKey();
  const { profile, isOn, isFlipped, turn } = switches;

  const inTab = (name: BoardRow["tab"]) => board.rows.filter((row) => row.tab === name);
  const words = search.toLowerCase().split(/\s+/);
  const rows = inTab(tab).filter(
    (row) =>
      isInView(row, view, isOn(row) !== isFlipped(row)) &&
      words.every((word) => `${row.name} ${row.detail}`.toLowerCase().includes(word)),
  );
  const switchable = rows.filter((row) => row.switch);
  const chosen = switchable.filter((row) => selected.has(row.id));
  const newSkills = new Set((profile ?? board.profiles.find(({ name }) => name === board.status.active))?.newSkills);
  const remark = remarkOn(board, tab, inTab(tab));

  function serverLine({ name, tokens }: BoardRow) {
    const count = inTab("mcp-tool").filter((tool) => tool.detail === name).length;
    return (
      <span className="flex gap-3 p-0.5 pl-0">
        {tokens !== null && (
          <button
            type="button"
            className="link"
            onClick={() => setUrlParams({ tab: "mcp-tool", q: name }, { push: true })}
          >
            {t(messages.toolCount(count))}
          </button>
        )}
        {board.canMeasure && (
          <button
            type="button"
            className="link"
            aria-label={t(messages.actionOn(t(messages.measure), name))}
            onClick={() => setMeasuring(name)}
          >
            {t(messages.measure)}
          </button>
        )}
      </span>
    );
  }
  const select = ({ id }: BoardRow, checked: boolean) =>
    setSelected(new Set(checked ? [...selected, id] : [...selected].filter((other) => other !== id)));
  const columns: Column<BoardRow>[] = [
    {
      key: "name",
      header: t(messages.name),
      sortBy: (row) => row.name,
      cell: (row) => (
        <div className="flex items-center gap-3">
          <input
            type="checkbox"
            aria-label={t(messages.select(row.name))}
            checked={selected.has(row.id)}
            disabled={!row.switch}
            onChange={({ target }) => select(row, target.checked)}
            className="size-4 shrink-0 accent-accent disabled:invisible"
          />
          <NameCell row={row} on={isOn(row)} isNew={tab === "skill" && newSkills.has(row.name)}>
            {tab === "mcp-server" && row.switch ? serverLine(row) : undefined}
          </NameCell>
        </div>
      ),
    },
    ...useFigureColumns(),
    {
      key: "on",
      header: t(messages.on),
      width: 76,
      numeric: true,
      cell: (row) =>
        row.switch && <Switch label={row.name} checked={isOn(row)} onChange={(enabled) => turn([row], enabled)} />,
    },
  ];
  const exported = () =>
    rows.map((row) => {
      const { name, tokens, promptUsd, resultsUsd, use } = row;
      const lastUse = use.last ? new Date(use.last).toISOString() : null;
      return {
        name,
        on: Number(isOn(row)),
        tokens: tokens && Math.round(tokens),
        promptUsd,
        resultsUsd,
        uses: use.count,
        lastUse,
      };
    });

  return (
    <Card
      flush
      title={t(profile ? messages.switchesOf(profile.name) : messages.switches)}
      description={t(messages.tableHint)}
      actions={
        <Segmented
          label={t(messages.kind)}
          value={tab}
          onChange={setTab}
          options={TAB_NAMES.map((value) => ({ value, label: `${t(TABS[value])} ${f.count(inTab(value).length)}` }))}
        />
      }
    >
      <div ref={toolbar} className="flex flex-wrap items-center gap-2 px-4 pb-3 sm:px-5">
        <SearchInput label={t(messages.search)} value={search} onChange={setSearch} />
        <Select
          label={t(messages.show)}
          value={view}
          onChange={setView}
          options={VIEWS.map((value) => ({ value, label: t(messages[value]) }))}
        />
        <Button
          variant="ghost"
          disabled={switchable.length === 0}
          onClick={() => setSelected(new Set(chosen.length > 0 ? [] : switchable.map((row) => row.id)))}
        >
          {t(chosen.length > 0 ? messages.selectNone : messages.selectAll(f.count(switchable.length)))}
        </Button>
        {chosen.length > 0 && (
          <>
            <Button onClick={() => turn(chosen, false)}>{t(messages.turnOff(f.count(chosen.length)))}</Button>
            <Button onClick={() => turn(chosen, true)}>{t(messages.turnOn(f.count(chosen.length)))}</Button>
          </>
        )}
        <span className="ml-auto">
          <ExportButtons name={`${tab}s`} rows={exported} />
        </span>
      </div>
      {remark && (
        <div className="px-4 pb-3 sm:px-5">
          <Notice>{t(remark)}</Notice>
        </div>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside. */}
      <div onKeyDown={moveWithArrows}>
        <DataTable
          key={tab}
          sortParam="sort"
          defaultSort="-promptUsd"
          label={t(TABS[tab])}
          columns={columns}
          rows={rows}
          rowKey={(row) => row.id}
          empty={t(messages.noMatch)}
        />
      </div>
      {measuring !== null && <MeasureDialog home={board.home} server={measuring} onClose={() => setMeasuring(null)} />}
    </Card>
  );
}
