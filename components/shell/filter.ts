"use client";
// The filter that all pages share, kept in the URL and carried from page to page.
import { useSearchParams } from "next/navigation";
import { useCallback } from "react";
import { withChanges } from "@/components/ui/url-state";
import { addDays, dayOf, startOfDay } from "@/lib/store/days";
import type { Filter } from "@/lib/store/results";
import { useStatus } from "./status";

export const FILTER_PARAMS = ["home", "agent", "range", "from", "to", "model", "trigger", "job"] as const;

/** Overrides the home or agent that the server was started for. */
export const EVERY = "*";

export const RANGES = ["all", "today", "7d", "30d", "90d", "month", "custom"] as const;
export type Range = (typeof RANGES)[number];

export const viewerZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

const readDay = (text: string | null) =>
  text && /^2\d{3}-\d\d-\d\d$/.test(text) && Date.parse(text) ? text : undefined;

/** The first and last day, both included. */
function daysOf(range: Range, params: URLSearchParams): { from?: string; to?: string } {
  if (range === "all") return {};
  if (range === "custom") return { from: readDay(params.get("from")), to: readDay(params.get("to")) };
  const today = dayOf(Date.now(), viewerZone());
  if (range === "today") return { from: today };
  return { from: range === "month" ? `${today.slice(0, 8)}01` : addDays(today, 1 - Number.parseInt(range, 10)) };
}

/** `filter` is ready for the store's queries. Days begin at the viewer's midnight. */
export function useFilter(): { filter: Filter; range: Range; from?: string; to?: string; narrowed: boolean } {
  const params = useSearchParams();
  const { defaults, choices } = useStatus();
  const range = RANGES.find((choice) => choice === params.get("range")) ?? "all";
  const { from, to } = daysOf(range, params);
  const home = params.get("home") ?? String(defaults.home);
  const agent = params.get("agent") ?? defaults.agent;
  const filter = {
    home: choices.homes.find(({ id }) => String(id) === home)?.id,
    agent: agent === EVERY ? undefined : agent,
    since: from ? startOfDay(from, viewerZone()) : undefined,
    until: to ? startOfDay(addDays(to, 1), viewerZone()) : undefined,
    model: params.get("model") ?? undefined,
    trigger: params.get("trigger") ?? undefined,
    cronJob: params.get("job") ?? undefined,
  };
  return { filter, range, from, to, narrowed: FILTER_PARAMS.some((name) => (params.get(name) ?? EVERY) !== EVERY) };
}

/** Makes links that keep the current filter: `hrefTo("/sessions", { trigger: "cron" })`. */
export function useFilteredHref() {
  const params = useSearchParams();
  const kept = withChanges("", Object.fromEntries(FILTER_PARAMS.map((name) => [name, params.get(name)])));
  return useCallback(
    (path: string, changes: Record<string, string | null> = {}) => path + withChanges(kept, changes),
    [kept],
  );
}
