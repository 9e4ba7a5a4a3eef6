// The series of the spend-per-day chart, and the filter that leads to the sessions behind each.
import { KIND_COLORS, OTHER_COLOR, SERIES_COLORS } from "@/components/ui/colors";
import type { I18n } from "@/components/ui/i18n";
import type { Series } from "@/components/ui/series";
import { SOURCE_KINDS } from "@/lib/ledger/explanation";
import { TRIGGERS } from "@/lib/ledger/facts";
import type { Overview, Stacking } from "@/lib/store/results";
import { KIND_LABELS, TRIGGER_LABELS } from "@/lib/text/labels";
import { messages } from "./messages";

export interface DaySeries extends Series {
  usd: number;
  /** URL parameters for the session list. */
  params: Record<string, string>;
}

function describe(
  stacking: Stacking,
  key: string,
  cronJobs: Overview["cronJobs"],
  t: I18n["t"],
): Pick<DaySeries, "label" | "params"> {
  if (stacking !== "trigger") return { label: key, params: { [stacking]: key } };
  const trigger = TRIGGERS.find((name) => name === key);
  if (trigger) return { label: t(TRIGGER_LABELS[trigger]), params: { trigger } };
  const job = key.replace("cron:", "");
  return { label: t(messages.cronJob(cronJobs[job] || job)), params: { trigger: "cron", job } };
}

/** Every series, from the bottom of the stack up. */
export function daySeries({ days, stacks, cronJobs }: Overview, stacking: Stacking, t: I18n["t"]): DaySeries[] {
  const paid = stacks[stacking].filter(({ usd }) => usd > 0);
  const valuesOf = (key: string) => days.map((day) => day.stacks[stacking][key] ?? 0);
  if (stacking === "source") {
    return SOURCE_KINDS.flatMap((kind) =>
      paid
        .filter(({ key }) => key === kind)
        .map(({ key, usd }) => ({
          key,
          usd,
          values: valuesOf(key),
          label: t(KIND_LABELS[kind]),
          color: KIND_COLORS[kind],
          params: { kind },
        })),
    );
  }
  return paid.map(({ key, usd }, rank) => ({
    key,
    usd,
    values: valuesOf(key),
    color: SERIES_COLORS[rank] ?? OTHER_COLOR,
    ...describe(stacking, key, cronJobs, t),
  }));
}

/** The series that have no colour of their own become one. */
export function withOthersMerged(series: DaySeries[], stacking: Stacking, label: string): DaySeries[] {
  const others = series.slice(SERIES_COLORS.length);
  const [first] = others;
  if (stacking === "source" || !first || others.length === 1) return series;
  const sum = (read: (one: DaySeries) => number | undefined) =>
    others.reduce((total, one) => total + (read(one) ?? 0), 0);
  const values = first.values.map((_, day) => sum((one) => one.values[day]));
  return [
    ...series.slice(0, SERIES_COLORS.length),
    { ...first, label, values, usd: sum(({ usd }) => usd), params: {} },
  ];
}
