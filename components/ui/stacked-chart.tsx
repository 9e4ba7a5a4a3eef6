"use client";
// Stacked bars from which the user picks one, by pointer or by keyboard.
import dynamic from "next/dynamic";
import { type KeyboardEvent, type MouseEvent, useMemo, useState } from "react";
import { ChartTip } from "./chart";
import { AXIS_SIZE, type Mark, type Series, topMargin } from "./series";
import { useSize } from "./use-size";

interface StackedChartProps {
  label: string;
  count: number;
  /** Memoise these four: the bars are drawn again only when one changes. */
  series: Series[];
  marks: Mark[];
  formatIndex(index: number): string;
  formatAxis(value: number): string;
  formatValue(value: number): string;
  titleOf(index: number): string;
  /** Lines under the figures in the tooltip. */
  notesOf(index: number): string[];
  picked?: number;
  onPick(index: number): void;
}

// recharts is most of a page's code, and the figures need not wait for it.
const StackedBars = dynamic(() => import("./stacked-bars"), { ssr: false });

const MIN_BAR_WIDTH = 2;

export function StackedChart(props: StackedChartProps) {
  const { label, count, series, marks, formatIndex, formatAxis, formatValue, titleOf, notesOf, picked, onPick } = props;
  const [frame, { width, height }] = useSize<HTMLDivElement>();
  const [pointed, setPointed] = useState<number | null>(null);
  const totals = useMemo(
    () =>
      Array.from({ length: count }, (_, index) => series.reduce((sum, { values }) => sum + (values[index] ?? 0), 0)),
    [count, series],
  );
  const perBar = Math.ceil((count * MIN_BAR_WIDTH) / Math.max(width - AXIS_SIZE.left, 100));
  const bars = useMemo(() => tallestOfEach(totals, perBar), [totals, perBar]);
  const highest = bars.reduce((most, index) => Math.max(most, totals[index] ?? 0), 0);
  const current = Math.min(pointed ?? picked ?? 0, count - 1);
  const placeOf = (index: number) => Math.floor(index / perBar) / bars.length;
  const band = (index: number) => ({ left: `${placeOf(index) * 100}%`, width: `${100 / bars.length}%` });

  function indexAt({ clientX, currentTarget }: MouseEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return bars[Math.floor(((clientX - left) / width) * bars.length)] ?? current;
  }

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.ceil(count / 20);
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      PageDown: -page,
      PageUp: page,
      Home: -count,
      End: count,
    };
    const move = moves[event.key];
    if (event.key === "Enter") onPick(current);
    if (move === undefined || event.altKey) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(count - 1, current + move)));
  }

  return (
    <div ref={frame} className="relative h-64">
      <div aria-hidden className="absolute inset-0 overflow-clip">
        {width > 0 && (
          <StackedBars
            {...{ width, height, series, marks, bars, perBar, highest, formatIndex }}
            formatValue={formatAxis}
          />
        )}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={1}
        aria-valuemax={count}
        aria-valuenow={current + 1}
        aria-valuetext={[titleOf(current), formatValue(totals[current] ?? 0), ...notesOf(current)].join(", ")}
        onPointerMove={(event) => setPointed(indexAt(event))}
        onPointerLeave={() => setPointed(null)}
        onFocus={({ target }) => target.matches(":focus-visible") && setPointed(current)}
        onBlur={() => setPointed(null)}
        onClick={(event) => onPick(indexAt(event))}
        onKeyDown={onKeyDown}
        className="absolute right-0 cursor-pointer rounded-sm"
        style={{ top: topMargin(marks), ...AXIS_SIZE }}
      >
        {picked !== undefined && (
          <div className="absolute inset-y-0 rounded-xs outline-2 outline-ink" style={band(picked)} />
        )}
        {pointed !== null && (
          <>
            <div className="absolute inset-y-0 bg-ink/10" style={band(current)} />
            <div className="pointer-events-none absolute top-0 z-10" style={beside(placeOf(current), 1 / bars.length)}>
              <ChartTip
                title={titleOf(current)}
                total={formatValue(totals[current] ?? 0)}
                rows={series
                  .filter(({ values }) => values[current])
                  .map(({ label, color, values }) => ({ label, color, value: formatValue(values[current] ?? 0) }))
                  .reverse()}
              >
                {notesOf(current).map((note) => (
                  <p key={note} className="mt-1 border-t pt-1.5 text-muted wrap-anywhere">
                    {note}
                  </p>
                ))}
              </ChartTip>
            </div>
          </>
        )}
      </div>
    </div>
  );
}

/** Puts the tooltip on the roomier side of a bar, and never past the chart's edge. */
function beside(place: number, span: number) {
  const offset = (share: number) => `min(${share * 100}% + 8px, 100% - 15rem)`;
  return place + span / 2 <= 0.5 ? { left: offset(place + span) } : { right: offset(1 - place) };
}

/** With more columns than pixels, a bar shows the tallest of its group, so that no spike is averaged away. */
function tallestOfEach(totals: number[], perBar: number): number[] {
  return Array.from({ length: Math.ceil(totals.length / perBar) }, (_, bar) => {
    const group = totals.slice(bar * perBar, (bar + 1) * perBar);
    return bar * perBar + group.indexOf(Math.max(...group));
  });
}

export function MarkLegend({ marks }: { marks: Mark[] }) {
  return marks.map(({ symbol, label, color }) => (
    <li key={symbol} className="flex items-center gap-1.5 text-muted">
      <span aria-hidden className="text-[10px]" style={{ color }}>
        {symbol}
      </span>
      {label}
    </li>
  ));
}
