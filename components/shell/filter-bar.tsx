"use client";
import { FilterX, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useI18n } from "@/components/ui/i18n";
import { Select } from "@/components/ui/select";
import { EmptyState } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/url-state";
import { TRIGGERS } from "@/lib/ledger/facts";
import { TRIGGER_LABELS } from "@/lib/text/labels";
import type { Text } from "@/lib/text/text";
import { EVERY, FILTER_PARAMS, RANGES, useFilter } from "./filter";
import { homeLabel } from "./home-label";
import { messages } from "./messages";
import { useStatus } from "./status";

type Facet = "home" | "agent" | "model" | "trigger";

const clearFilter = () => setUrlParams(Object.fromEntries(FILTER_PARAMS.map((name) => [name, null])));

const plainOptions = (values: string[]) => values.map((value) => ({ value, label: value }));

/** `without` leaves out the controls that mean nothing on a page. A facet with one value is left out anyway. */
export function FilterBar({ without = [] }: { without?: (Facet | "range")[] }) {
  const { t } = useI18n();
  const { choices, defaults } = useStatus();
  const { filter, narrowed } = useFilter();
  const facets: { name: Facet; every: Text; options: { value: string; label: string }[] }[] = [
    {
      name: "home",
      every: messages.everyHome,
      options: choices.homes.map(({ id, name }) => ({ value: String(id), label: t(homeLabel(name)) })),
    },
    { name: "agent", every: messages.everyAgent, options: plainOptions(choices.agents) },
    { name: "model", every: messages.everyModel, options: plainOptions(choices.models) },
    {
      name: "trigger",
      every: messages.everyTrigger,
      options: TRIGGERS.map((value) => ({ value, label: t(TRIGGER_LABELS[value]) })),
    },
  ];
  if (!choices.range) return null;

  function choose(name: Facet, value: string) {
    const hasDefault = (name === "home" || name === "agent") && defaults[name] !== undefined;
    setUrlParams({ [name]: value === EVERY && !hasDefault ? null : value, job: null });
  }

  return (
    <>
      {narrowed && (
        <Button variant="ghost" small icon={X} onClick={clearFilter}>
          {t(messages.clearFilter)}
        </Button>
      )}
      {facets.map(({ name, every, options }) => {
        const value = String(filter[name] ?? EVERY);
        const unlisted =
          value !== EVERY && !options.some((option) => option.value === value) ? plainOptions([value]) : [];
        if (without.includes(name) || options.length + unlisted.length < 2) return null;
        return (
          <Select
            key={name}
            label={t(messages[name])}
            value={value}
            className="max-w-52"
            options={[{ value: EVERY, label: t(every) }, ...options, ...unlisted]}
            onChange={(next) => choose(name, next)}
          />
        );
      })}
      {filter.cronJob && !without.includes("trigger") && (
        <Button icon={X} onClick={() => setUrlParams({ job: null })}>
          {t(messages.oneJob)}
        </Button>
      )}
      {!without.includes("range") && <DateRange />}
    </>
  );
}

function DateRange() {
  const { t } = useI18n();
  const { range, from, to } = useFilter();
  const dayInput = (name: "from" | "to", value = "") => (
    <Input
      type="date"
      aria-label={t(messages[name])}
      defaultValue={value}
      onChange={({ target }) => setUrlParams({ [name]: target.value })}
    />
  );
  return (
    <>
      <Select
        label={t(messages.dateRange)}
        value={range}
        options={RANGES.map((value) => ({ value, label: t(messages[value]) }))}
        onChange={(next) =>
          setUrlParams({ range: next === "all" ? null : next, from: next === "custom" ? from : null, to: null })
        }
      />
      {range === "custom" && (
        <span className="flex items-center gap-1.5 text-muted">
          {dayInput("from", from)}–{dayInput("to", to)}
        </span>
      )}
    </>
  );
}

/** The empty state of a filter that matches no request. */
export function NothingMatches() {
  const { t } = useI18n();
  const { narrowed } = useFilter();
  const showAll = () => setUrlParams({ home: EVERY, agent: EVERY });
  return (
    <EmptyState
      icon={FilterX}
      title={t(messages.nothingMatches)}
      action={<Button onClick={narrowed ? clearFilter : showAll}>{t(messages.clearFilter)}</Button>}
    >
      {t(messages.nothingMatchesHint)}
    </EmptyState>
  );
}
