"use client";
// Stacked bars that stay quick with thousands of columns: recharts draws the axes, and each series is one path.
import { memo } from "react";
import { CartesianGrid, Line, LineChart, usePlotArea, useYAxisScale, XAxis, YAxis } from "recharts";
import { AXIS, GRID } from "./chart";
import { AXIS_SIZE, MARK_ROW_HEIGHT, type Mark, type Series, topMargin } from "./series";

const LABEL_WIDTH = 76;

/** Thin bars touch, and a lone one does not fill the chart. */
const barWidth = (step: number) => Math.min(step > 5 ? step * 0.74 : step, 56);

/** Up to six multiples of 1, 2 or 5 times a power of ten. */
function roundValuesUpTo(highest: number): number[] {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const step = ([1, 2, 5].find((factor) => factor * power * 6 > highest) ?? 10) * power;
  return highest > 0 ? Array.from({ length: Math.floor(highest / step) + 1 }, (_, index) => index * step) : [0];
}

interface StackedBarsProps {
  width: number;
  height: number;
  series: Series[];
  marks: Mark[];
  /** The index that each bar shows, and how many indexes a bar stands for. */
  bars: number[];
  perBar: number;
  highest: number;
  formatIndex(index: number): string;
  formatValue(value: number): string;
}

export default memo(function StackedBars(props: StackedBarsProps) {
  const { width, height, marks, bars, perBar, highest, formatIndex, formatValue } = props;
  // Labels are spaced here, because recharts would measure each one in the page.
  const barsPerLabel = bars.length / Math.max(1, (width - AXIS_SIZE.left) / LABEL_WIDTH);
  const hasLabel = (bar: number) => bar % Math.ceil(barsPerLabel) === 0 && bars.length - bar - 0.5 > barsPerLabel / 3;
  const ticks = bars.flatMap((_, bar) => (hasLabel(bar) ? [bar + 0.5] : []));
  return (
    <LineChart
      width={width}
      height={height}
      data={[
        { x: 0, y: 0 },
        { x: bars.length, y: highest },
      ]}
      margin={{ top: topMargin(marks) }}
      accessibilityLayer={false}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        domain={[0, bars.length]}
        ticks={ticks}
        interval={0}
        height={AXIS_SIZE.bottom}
        tickFormatter={(x) => formatIndex(Math.floor(x) * perBar)}
      />
      <YAxis
        {...AXIS}
        width={AXIS_SIZE.left}
        domain={[0, highest || 1]}
        ticks={roundValuesUpTo(highest)}
        interval={0}
        tickFormatter={formatValue}
      />
      {/* Invisible, but recharts scales no axis without a series. */}
      <Line dataKey="y" stroke="none" dot={false} activeDot={false} isAnimationActive={false} />
      <Stacks {...props} />
    </LineChart>
  );
});

function Stacks({ series, marks, bars, perBar }: StackedBarsProps) {
  const area = usePlotArea();
  const scale = useYAxisScale();
  if (!area || !scale) return null;
  const step = area.width / bars.length;
  const width = barWidth(step);
  const middle = (bar: number) => area.x + (bar + 0.5) * step;
  const heights = bars.map(() => 0);
  const outline = (values: number[]) =>
    bars.map((index, bar) => {
      const base = heights[bar] ?? 0;
      const value = values[index] ?? 0;
      heights[bar] = base + value;
      return value > 0
        ? `M${middle(bar) - width / 2} ${scale(base)}V${scale(base + value)}h${width}V${scale(base)}z`
        : "";
    });
  // Signs closer together than their own width would only smear.
  const places = (indexes: number[]) => [
    ...new Map(indexes.map((index) => middle(Math.floor(index / perBar))).map((x) => [Math.round(x / 7), x])).values(),
  ];
  return (
    <g>
      {series.map(({ key, color, values }) => (
        <path key={key} d={outline(values).join("")} fill={color} shapeRendering="crispEdges" />
      ))}
      {marks.map(({ symbol, color, indexes }, row) => (
        <g key={symbol} fill={color} fontSize={10} textAnchor="middle">
          {places(indexes).map((x) => (
            <text key={x} x={x} y={(row + 1) * MARK_ROW_HEIGHT}>
              {symbol}
            </text>
          ))}
        </g>
      ))}
    </g>
  );
}
