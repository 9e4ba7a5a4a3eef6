import { connect } from "@/components/shell/api";
import { useFilter } from "@/components/shell/filter";
import { useQuery } from "@/components/shell/use-query";
import type { Change } from "@/lib/openclaw/scenario";
import type { bootstrapApi } from "@/lib/server/api/bootstrap";

export const api = connect<typeof bootstrapApi>("bootstrap");

/** Replays the filter's period under one change; without a change, it asks nothing. */
export function useMonthlySaving(home: number, change: Change | undefined) {
  const { since, until } = useFilter().filter;
  return useQuery(api.monthlySaving, change && { home, period: { since, until }, change });
}
