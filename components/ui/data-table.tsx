"use client";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type CSSProperties, type ReactNode, useMemo, useRef } from "react";
import { cx } from "./cx";
import { useI18n } from "./i18n";
import { messages } from "./messages";
import { useUrlParam } from "./url-state";

export interface Column<Row> {
  key: string;
  header: string;
  cell(row: Row): ReactNode;
  /** Makes the column sortable. */
  sortBy?(row: Row): number | string;
  /** Right-aligned, and sorted largest first. */
  numeric?: boolean;
  /** In pixels. Columns without one share the rest. */
  width?: number;
  /** Its width once the table is 48 rem wide. */
  wideWidth?: number;
  /** Left out while the table is narrower than this: 36, 48 or 64 rem. */
  hideBelow?: keyof typeof HIDE_BELOW;
}

interface DataTableProps<Row> {
  /** The URL parameter that keeps the order, as `usd` or `-usd`. */
  sortParam: string;
  /** A column's key, with `-` before it for descending. Without one, rows keep their order. */
  defaultSort?: string;
  /** The rows already come in the order that the URL asks for. */
  presorted?: boolean;
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
  empty?: ReactNode;
}

const HIDE_BELOW = { sm: "@max-xl:hidden", md: "@max-3xl:hidden", lg: "@max-5xl:hidden" };
const ROW_HEIGHT = 41;
/** Longer tables scroll inside their own box and render only the rows in view. */
const MAX_PLAIN_ROWS = 100;

const widthsOf = ({ width, wideWidth = width }: { width?: number; wideWidth?: number }) =>
  (width ? { "--width": `${width}px`, "--wide-width": `${wideWidth}px` } : {}) as CSSProperties;

export function DataTable<Row>(props: DataTableProps<Row>) {
  const { sortParam, defaultSort = "", presorted, label, columns, rows, rowKey, empty } = props;
  const { t, locale } = useI18n();
  const [chosenSort, setSort] = useUrlParam(sortParam);
  const sort = chosenSort || defaultSort;
  const descending = sort.startsWith("-");
  const sortColumn = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  const sortBy = presorted ? undefined : sortColumn?.sortBy;
  const sorted = useMemo(
    () => (sortBy ? sortRows(rows, sortBy, descending, locale) : rows),
    [rows, sortBy, descending, locale],
  );

  const scroller = useRef<HTMLDivElement>(null);
  const virtual = rows.length > MAX_PLAIN_ROWS;
  const virtualizer = useVirtualizer({
    enabled: virtual,
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    useFlushSync: false,
  });
  // Correcting the position as rows are measured would cut short a scroll by keyboard.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  const inView = virtualizer.getVirtualItems();
  const indexes = virtual ? inView.map(({ index }) => index) : sorted.map((_, index) => index);
  const cellClasses = ({ numeric, hideBelow }: Column<Row>) =>
    cx(
      "px-2 first:pl-4 last:pr-4 sm:first:pl-5 sm:last:pr-5",
      numeric ? "text-right tabular-nums" : "text-left",
      hideBelow && HIDE_BELOW[hideBelow],
    );

  function toggleSort(column: Column<Row>) {
    const nextDescending = column === sortColumn ? !descending : column.numeric;
    setSort(nextDescending ? `-${column.key}` : column.key);
  }

  return (
    <div
      ref={scroller}
      tabIndex={virtual ? 0 : undefined}
      className={cx(
        "@container relative -outline-offset-2",
        virtual && "max-h-[75dvh] overflow-y-auto [overflow-anchor:none]",
      )}
    >
      <table
        aria-label={label}
        aria-rowcount={rows.length + 1}
        className="w-full table-fixed border-separate border-spacing-0"
      >
        <thead className={cx(virtual && "sticky top-0 z-10")}>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <th
                key={column.key}
                scope="col"
                aria-sort={column === sortColumn ? (descending ? "descending" : "ascending") : undefined}
                style={widthsOf(column)}
                className={cx(
                  "h-9 w-(--width) @3xl:w-(--wide-width) border-b bg-surface font-medium text-muted text-xs",
                  cellClasses(column),
                )}
              >
                {column.sortBy ? (
                  <SortButton
                    column={column}
                    descending={column === sortColumn ? descending : null}
                    onClick={() => toggleSort(column)}
                  />
                ) : (
                  column.header
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {virtual && <tr style={{ height: inView[0]?.start ?? 0 }} />}
          {indexes.map((index) => {
            const row = sorted[index] as Row;
            return (
              <tr
                key={rowKey(row)}
                ref={virtual ? virtualizer.measureElement : undefined}
                data-index={index}
                aria-rowindex={index + 2}
                className="hover:bg-subtle/60 last:*:border-b-0"
              >
                {columns.map((column) => (
                  <td key={column.key} className={cx("h-10.25 truncate border-b py-1.5", cellClasses(column))}>
                    {column.cell(row)}
                  </td>
                ))}
              </tr>
            );
          })}
          {virtual && <tr style={{ height: virtualizer.getTotalSize() - (inView.at(-1)?.end ?? 0) }} />}
        </tbody>
      </table>
      {rows.length === 0 && <div className="px-5 py-10 text-center text-muted">{empty ?? t(messages.noRows)}</div>}
    </div>
  );
}

/** `descending` is null on a column that the table is not sorted by. */
function SortButton<Row>({
  column,
  descending,
  onClick,
}: {
  column: Column<Row>;
  descending: boolean | null;
  onClick(): void;
}) {
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <button
      type="button"
      onClick={onClick}
      className={cx(
        "inline-flex min-h-6 items-center gap-1 rounded hover:text-ink",
        column.numeric && "flex-row-reverse text-right",
        descending !== null && "text-ink",
      )}
    >
      {column.header}
      {descending !== null && <Arrow aria-hidden className="size-3 shrink-0" />}
    </button>
  );
}

function sortRows<Row>(
  rows: readonly Row[],
  sortBy: (row: Row) => number | string,
  descending: boolean,
  locale: string,
) {
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const direction = descending ? -1 : 1;
  return rows.toSorted((first, second) => {
    const [a, b] = [sortBy(first), sortBy(second)];
    return direction * (typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b)));
  });
}
