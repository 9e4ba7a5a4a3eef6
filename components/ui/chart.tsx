// The shared look of recharts charts: spread AXIS on each axis and GRID on the grid.
import type { ReactNode } from "react";
import { Swatch } from "./swatch";

export const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 11.5 } };

export const GRID = { vertical: false, stroke: "var(--color-line)" };

interface TipRow {
  label: string;
  color: string;
  value: string;
}

/** The box that follows the pointer over a chart. */
export function ChartTip({
  title,
  total,
  rows,
  children,
}: {
  title: string;
  total?: string;
  rows: TipRow[];
  children?: ReactNode;
}) {
  return (
    <div className="flex w-60 flex-col gap-1 rounded-lg border bg-surface p-3 text-xs tabular-nums shadow-float">
      <div className="mb-0.5 flex justify-between gap-3 font-semibold">
        <span>{title}</span>
        <span>{total}</span>
      </div>
      {rows.map(({ label, color, value }) => (
        <div key={label + color} className="flex justify-between gap-3">
          <Swatch color={color}>{label}</Swatch>
          <span className="shrink-0 text-muted">{value}</span>
        </div>
      ))}
      {children}
    </div>
  );
}
