// Places two levels of tiles: groups with a header band, and their children inside.
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { foldSmall, hasChildren, type Measure, REST_KEY, type Tile } from "./tile";

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Box extends Rectangle {
  tile: Tile;
  /** Keys from the tile that is open down to this one. */
  path: string[];
  /** `band` heads a group, `inner` lies under a band, and `plain` has nothing drawn inside. */
  shape: "band" | "inner" | "plain";
  /** The tile whose band it lies under. */
  group?: Tile;
  /** Its place among its siblings, from 1. */
  rank: number;
}

const BAND_HEIGHT = 24;
const GAP = { groups: 4, inner: 2 };
const MIN_GROUP = { width: 56, height: 52 };
const MIN_INNER_AREA = 700;
const MIN_SLICE_SHARE = 0.15;

/** Squarifying needs tiles in falling order, so a large rest, which comes last, gets a slice of its own. */
function place(tiles: Tile[], measure: Measure, area: Rectangle, gap: number): Omit<Box, "path" | "shape">[] {
  const rest = tiles.at(-1);
  const share = rest?.key === REST_KEY ? rest[measure] / tiles.reduce((sum, tile) => sum + tile[measure], 0) : 0;
  if (!rest || !(share >= MIN_SLICE_SHARE)) return squarify(tiles, measure, area, gap);
  const [start, length] = area.width > area.height ? (["x", "width"] as const) : (["y", "height"] as const);
  const slice = Math.round((area[length] - gap) * share);
  return [
    ...squarify(tiles.slice(0, -1), measure, { ...area, [length]: area[length] - gap - slice }, gap),
    { ...area, [start]: area[start] + area[length] - slice, [length]: slice, tile: rest, rank: tiles.length },
  ];
}

function squarify(tiles: Tile[], measure: Measure, area: Rectangle, gap: number) {
  const root = hierarchy<Partial<Tile>>({ children: tiles }, (node) => (node.key === undefined ? node.children : null));
  const layOut = treemap<Partial<Tile>>()
    .tile(treemapSquarify.ratio(1.2))
    .size([area.width, area.height])
    .paddingInner(gap)
    .round(true);
  const nodes = layOut(root.sum((node) => node[measure] ?? 0)).children ?? [];
  return nodes
    .map(({ data, x0, x1, y0, y1 }, index) => ({
      tile: data as Tile,
      rank: index + 1,
      x: area.x + x0,
      y: area.y + y0,
      width: x1 - x0,
      height: y1 - y0,
    }))
    .filter(({ width, height }) => width > 0 && height > 0);
}

export function layOutTiles(
  open: Tile,
  measure: Measure,
  area: Rectangle,
  restLabel: (count: number) => string,
): Box[] {
  return place(foldSmall(open, measure, restLabel), measure, area, GAP.groups).flatMap((group): Box[] => {
    const { tile, x, y, width, height } = group;
    const path = [tile.key];
    if (!hasChildren(tile) || tile.key === REST_KEY || width < MIN_GROUP.width || height < MIN_GROUP.height) {
      return [{ ...group, path, shape: "plain" }];
    }
    const top = BAND_HEIGHT + GAP.inner;
    const inside = { x, y: y + top, width, height: height - top };
    const children = foldSmall(tile, measure, restLabel, MIN_INNER_AREA / (inside.width * inside.height));
    return [
      { ...group, height: BAND_HEIGHT, path, shape: "band" },
      ...place(children, measure, inside, GAP.inner).map(
        (child): Box => ({ ...child, path: [...path, child.tile.key], shape: "inner", group: tile }),
      ),
    ];
  });
}

const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest box in the direction of an arrow key. */
export function neighbour(boxes: Box[], from: Box, key: string): Box | undefined {
  const [dx = 0, dy = 0] = DIRECTIONS[key] ?? [];
  const gapX = (box: Box) => Math.max(box.x - from.x - from.width, from.x - box.x - box.width);
  const gapY = (box: Box) => Math.max(box.y - from.y - from.height, from.y - box.y - box.height);
  const [along, across] = dx ? [gapX, gapY] : [gapY, gapX];
  const distance = (box: Box) => along(box) + (across(box) >= 0 ? 100 + 3 * across(box) : 0);
  return boxes
    .filter((box) => along(box) >= 0 && (box.x - from.x) * dx + (box.y - from.y) * dy > 0)
    .sort((a, b) => distance(a) - distance(b))[0];
}
