import { connect } from "@/components/shell/api";
import { useFilter } from "@/components/shell/filter";
import { useQuery } from "@/components/shell/use-query";
import type { Change } from "@/lib/openclaw/scenario";
import type { boardApi } from "@/lib/server/api/board";

export const api = connect<typeof boardApi>("board");

export type Board = NonNullable<Awaited<ReturnType<typeof api.board>>>;
export type BoardProfile = Board["profiles"][number];

/** What changes from today's setup would save, over all the home's agents. It asks nothing for no changes. */
export function usePrice({ home, requests }: Board, changes: Change[]) {
  const { since, until } = useFilter().filter;
  return useQuery(
    api.price,
    changes.length > 0 && requests > 0 ? { home, since, until, scenario: { changes } } : undefined,
  );
}
