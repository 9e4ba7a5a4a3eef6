// The tree that a treemap shows, and the way through it.

export type Measure = "usd" | "tokens";

export interface Tile {
  /** Unique among its siblings. It goes into the URL. */
  key: string;
  label: string;
  /** Its label in a saved image. Without one, the image shows only its rank. */
  publicLabel?: string;
  color: string;
  tokens: number;
  usd: number;
  children?: Tile[];
  /** How many children it has, where `children` holds only the largest. */
  childCount?: number;
  /** How many requests carried it. */
  carried?: number;
  /** Tokens in one request. */
  size?: number;
  /** What it is, in a sentence. */
  about?: string;
  /** The start of its text, already masked. */
  preview?: string;
  link?: { href: string; label: string };
}

export const REST_KEY = "~rest";

const MAX_SIDE_BY_SIDE = 60;
const MIN_SHARE = 0.002;

export const hasChildren = (tile: Tile): boolean => (tile.children?.length ?? 0) > 0;

/** Largest first. Ties go by key, so that a layout is stable. */
export const rankedChildren = (tile: Tile, measure: Measure): Tile[] =>
  (tile.children ?? []).toSorted((a, b) => b[measure] - a[measure] || (a.key < b.key ? -1 : 1));

/** The children of at least `minShare`, then one tile for all the others. */
export function foldSmall(
  tile: Tile,
  measure: Measure,
  restLabel: (count: number) => string,
  minShare = MIN_SHARE,
): Tile[] {
  const ranked = rankedChildren(tile, measure);
  const large = ranked.filter(
    (child, rank) => rank < MAX_SIDE_BY_SIDE && (rank === 0 || child[measure] > tile[measure] * minShare),
  );
  const count = (tile.childCount ?? ranked.length) - large.length;
  const children = ranked.slice(large.length);
  if (count <= 1 && children.length === count) return ranked;
  const left = (of: Measure) =>
    Math.max(
      0,
      large.reduce((rest, child) => rest - child[of], tile[of]),
    );
  const label = restLabel(count);
  const color = children[0]?.color ?? tile.color;
  return [
    ...large,
    {
      key: REST_KEY,
      label,
      publicLabel: label,
      color,
      tokens: left("tokens"),
      usd: left("usd"),
      children,
      childCount: count,
    },
  ];
}

/** The tiles from the root along `path`, as far as they exist. */
export function trailOf(root: Tile, path: string[], measure: Measure, restLabel: (count: number) => string): Tile[] {
  const trail = [root];
  let parent = root;
  for (const key of path) {
    const candidates = key === REST_KEY ? foldSmall(parent, measure, restLabel) : parent.children;
    const next = candidates?.find((child) => child.key === key);
    if (!next || !hasChildren(next)) break;
    trail.push(next);
    parent = next;
  }
  return trail;
}
