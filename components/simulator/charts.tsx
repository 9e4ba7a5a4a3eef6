"use client";
// Before and after over time, each lever's share, and what the model would miss.
import { memo } from "react";
import { CartesianGrid, Line, LineChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { Card } from "@/components/ui/card";
import { AXIS, ChartTip, GRID } from "@/components/ui/chart";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { Swatch } from "@/components/ui/swatch";
import type { Comparison, ComparisonDetail } from "@/lib/replay/outcome";
import { LEVER_LABELS } from "@/lib/text/lever-labels";
import { messages } from "./messages";
import { costOf } from "./outcome";

const BEFORE = "var(--color-muted)";
const AFTER = "var(--color-accent)";
const TWO_DAYS = 2 * 86_400_000;

type Timeline = ComparisonDetail["timeline"];

export const TimeChart = memo(function TimeChart({ timeline, of }: { timeline: Timeline; of: "Usd" | "Tokens" }) {
  const { t, f } = useI18n();
  const amount = of === "Usd" ? f.money : f.tokens;
  const title = t(of === "Usd" ? messages.cumulative : messages.contextSize);
  const isShort = (timeline.at(-1)?.time ?? 0) - (timeline[0]?.time ?? 0) < TWO_DAYS;
  const series = [
    { key: `before${of}`, label: t(messages.before), color: BEFORE },
    { key: `after${of}`, label: t(messages.after), color: AFTER },
  ] as const;
  const legend = (
    <span className="flex gap-3 text-muted text-xs">
      {series.map(({ key, label, color }) => (
        <Swatch key={key} color={color}>
          {label}
        </Swatch>
      ))}
    </span>
  );
  return (
    <Card title={title} actions={legend}>
      <ResponsiveContainer height={190}>
        <LineChart data={timeline} margin={{ top: 4, right: 8, bottom: 0, left: 0 }} title={title}>
          <CartesianGrid {...GRID} />
          <XAxis
            {...AXIS}
            dataKey="time"
            type="number"
            domain={["dataMin", "dataMax"]}
            minTickGap={40}
            tickFormatter={isShort ? f.clock : f.shortDate}
          />
          <YAxis {...AXIS} width={52} tickFormatter={of === "Usd" ? f.shortMoney : f.tokens} />
          <Tooltip
            isAnimationActive={false}
            content={({ payload }) => {
              const point: Timeline[number] | undefined = payload?.[0]?.payload;
              return (
                point && (
                  <ChartTip
                    title={f.dateTime(point.time)}
                    rows={series.map(({ key, label, color }) => ({ label, color, value: amount(point[key]) }))}
                  />
                )
              );
            }}
          />
          {series.map(({ key, color }) => (
            <Line
              key={key}
              dataKey={key}
              type="stepAfter"
              stroke={color}
              strokeWidth={color === AFTER ? 2 : 1.5}
              strokeDasharray={color === AFTER ? undefined : "4 3"}
              dot={false}
              isAnimationActive={false}
            />
          ))}
        </LineChart>
      </ResponsiveContainer>
    </Card>
  );
});

export function Waterfall({ detail: { before, after, waterfall } }: { detail: Comparison & ComparisonDetail }) {
  const { t, f } = useI18n();
  let level = costOf(before);
  const steps = waterfall.map(({ lever, saving }) => {
    level -= saving;
    const amount = `${saving > 0 ? "−" : saving < 0 ? "+" : ""}${f.money(Math.abs(saving))}`;
    return {
      label: t(LEVER_LABELS[lever]),
      from: Math.min(level, level + saving),
      size: Math.abs(saving),
      amount,
      look: saving >= 0 ? "bg-good" : "bg-bad",
    };
  });
  const whole = (label: string, size: number, look: string) => ({ label, from: 0, size, amount: f.money(size), look });
  const rows = [
    whole(t(messages.before), costOf(before), "bg-muted/60"),
    ...steps,
    whole(t(messages.after), costOf(after), "bg-accent"),
  ];
  const widest = Math.max(...rows.map(({ from, size }) => from + size)) || 1;
  return (
    <Card title={t(messages.shares)} description={t(messages.sharesHint)}>
      <dl className="grid grid-cols-[minmax(0,14rem)_minmax(3rem,1fr)_auto] items-center gap-x-4 gap-y-2">
        {rows.map(({ label, from, size, amount, look }) => (
          <div key={label} className="contents">
            <dt className="truncate" title={label}>
              {label}
            </dt>
            <dd aria-hidden>
              <div
                className={cx("h-4 min-w-px rounded-sm", look)}
                style={{ marginLeft: `${(from / widest) * 100}%`, width: `${(size / widest) * 100}%` }}
              />
            </dd>
            <dd className="text-right font-medium tabular-nums">{amount}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function Unseen({ unseen }: { unseen: ComparisonDetail["unseen"] }) {
  const { t, f } = useI18n();
  const lines = [
    unseen.results > 0 && messages.unseenResults(unseen.results, f.tokens(unseen.resultTokens)),
    unseen.images > 0 && messages.unseenImages(unseen.images),
    unseen.messages > 0 && messages.unseenMessages(unseen.messages),
    unseen.bootstrapChars > 0 && messages.unseenBootstrap(f.count(unseen.bootstrapChars)),
  ].filter((line) => line !== false);
  return (
    <Card title={t(messages.unseen)}>
      {lines.length === 0 ? (
        <p className="text-muted">{t(messages.nothingUnseen)}</p>
      ) : (
        <ul className="flex list-disc flex-col gap-1 pl-5">
          {lines.map((line) => (
            <li key={line.en}>{t(line)}</li>
          ))}
        </ul>
      )}
    </Card>
  );
}
