import type { Range } from "@/lib/openclaw/bootstrap/slices";

export interface Stretch {
  start: number;
  end: number;
  seen: boolean;
}

/** A text of `length` characters as seen and unseen stretches in turn. */
export function stretchesOf(length: number, kept: readonly Range[]): Stretch[] {
  const edges = [0, ...kept.flat(), length];
  return edges
    .slice(1)
    .map((end, index) => ({ start: edges[index] ?? 0, end, seen: index % 2 === 1 }))
    .filter(({ start, end }) => end > start);
}
