"use client";
// A nested treemap with breadcrumbs, a panel of facts, the same figures as a table, and exports.
import { ChevronRight, ImageDown } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useCallback, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { ExportButtons } from "@/components/ui/export-buttons";
import { useI18n } from "@/components/ui/i18n";
import { messages as common } from "@/components/ui/messages";
import { Segmented } from "@/components/ui/segmented";
import { setUrlParams, useUrlChoice } from "@/components/ui/url-state";
import { drawImage } from "./image";
import type { Box } from "./layout";
import { messages } from "./messages";
import { hasChildren, type Measure, REST_KEY, rankedChildren, type Tile, trailOf } from "./tile";
import { TileFacts } from "./tile-facts";
import { idOf, TileMap } from "./tile-map";
import { TileTable } from "./tile-table";

/** The keys of the tiles that the user has opened. */
export function useTreemapPath(): string[] {
  const param = useSearchParams().get("tile") ?? "";
  return useMemo(
    () => (param ? param.split("/").map((key) => key.replaceAll("%2F", "/").replaceAll("%25", "%")) : []),
    [param],
  );
}

function openPath(path: string[]): void {
  const tile = path.map((key) => key.replaceAll("%", "%25").replaceAll("/", "%2F")).join("/");
  setUrlParams({ tile }, { push: true });
}

/** Dollars, unless there are none to show. */
export function useMeasure(usd: number) {
  return useUrlChoice<Measure>("by", usd > 0 ? ["usd", "tokens"] : ["tokens"]);
}

export function MeasureSwitch({ usd }: { usd: number }) {
  const { t } = useI18n();
  const [measure, setMeasure] = useMeasure(usd);
  const options = [
    { value: "usd", label: t(messages.cost), disabled: usd <= 0 },
    { value: "tokens", label: t(messages.tokens) },
  ] as const;
  return <Segmented label={t(messages.sizeBy)} value={measure} options={options} onChange={setMeasure} />;
}

/** Put it in a `flush` card. Memoise `root`. */
export function Treemap({ root, measure }: { root: Tile; measure: Measure }) {
  const { t, f } = useI18n();
  const path = useTreemapPath();
  const restLabel = useCallback((count: number) => t(common.more(f.count(count))), [t, f]);
  const trail = useMemo(() => trailOf(root, path, measure, restLabel), [root, path, measure, restLabel]);
  const keys = useMemo(() => trail.slice(1).map(({ key }) => key), [trail]);
  const open = trail.at(-1) ?? root;
  const shareOf = (tile: Tile) => tile[measure] / root[measure] || 0;
  const rows = () =>
    rankedChildren(open, measure).map(({ label, tokens, usd, size = null, carried = null }) => ({
      source: label,
      tokens: Math.round(tokens),
      usd,
      size: size && Math.round(size),
      requests: carried,
    }));

  async function saveImage() {
    const amountOf = (tile: Tile) => (measure === "usd" ? f.money(tile.usd) : f.tokens(tile.tokens));
    const title = `${trail.map((tile) => tile.publicLabel ?? "…").join(" › ")}  ·  ${f.money(open.usd)}  ·  ${t(messages.tokenCount(f.tokens(open.tokens)))}`;
    download("clawback-treemap.png", await drawImage(open, { measure, title, amountOf, restLabel }));
  }

  return (
    <>
      <div className="flex flex-col gap-2 px-4 pb-3 sm:px-5">
        <div className="flex flex-wrap items-center justify-between gap-x-4">
          <Breadcrumbs trail={trail} onOpen={(depth) => openPath(keys.slice(0, depth))} />
          <span className="-mr-2 flex">
            <Button
              variant="ghost"
              small
              icon={ImageDown}
              title={t(messages.saveImage)}
              aria-label={t(messages.saveImage)}
              onClick={saveImage}
            >
              PNG
            </Button>
            <ExportButtons name="sources" rows={rows} />
          </span>
        </div>
        <MapWithFacts {...{ open, keys, measure, restLabel, shareOf }} />
      </div>
      <TileTable tiles={open.children ?? []} shareOf={shareOf} onOpen={(tile) => openPath([...keys, tile.key])} />
    </>
  );
}

function Breadcrumbs({ trail, onOpen }: { trail: Tile[]; onOpen(depth: number): void }) {
  const { t } = useI18n();
  return (
    <nav aria-label={t(messages.breadcrumbs)} className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-1">
      {trail.map((tile, depth) => (
        <span key={tile.key + tile.label} className="flex min-w-0 items-center gap-1">
          {depth > 0 && <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />}
          {depth === trail.length - 1 ? (
            <span aria-current="location" className="max-w-64 truncate font-medium">
              {tile.label}
            </span>
          ) : (
            <button
              type="button"
              onClick={() => onOpen(depth)}
              className="max-w-64 truncate text-muted hover:text-ink hover:underline"
            >
              {tile.label}
            </button>
          )}
        </span>
      ))}
    </nav>
  );
}

interface MapWithFactsProps {
  open: Tile;
  keys: string[];
  measure: Measure;
  restLabel(count: number): string;
  shareOf(tile: Tile): number;
}

/** The panel shows the tile under the pointer, else the chosen one, else the open one. */
function MapWithFacts({ open, keys, measure, restLabel, shareOf }: MapWithFactsProps) {
  const [pointed, setPointed] = useState<Tile | null>(null);
  // A choice is kept by its place, so that it outlasts new figures for the same tiles.
  const place = JSON.stringify(keys);
  const [choice, setChoice] = useState<{ box: Box; place: string } | null>(null);
  const chosen = choice?.place === place ? choice.box : null;
  const chosenTile = chosen?.path.reduce<Tile | undefined>(
    (tile, key) => tile?.children?.find((child) => child.key === key),
    open,
  );
  const shown = pointed ?? chosenTile ?? (chosen?.tile.key === REST_KEY ? chosen.tile : open);

  const onChoose = useCallback(
    (box: Box) => {
      setPointed(null);
      setChoice({ box, place });
    },
    [place],
  );
  const onActivate = useCallback(
    (box: Box) => {
      onChoose(box);
      // The rest of a group depends on its size on screen, so it leads to the group.
      if (box.shape === "inner" && box.tile.key === REST_KEY) openPath([...keys, ...box.path.slice(0, 1)]);
      else if (hasChildren(box.tile)) openPath([...keys, ...box.path]);
    },
    [keys, onChoose],
  );
  const onUp = useCallback(() => keys.length > 0 && openPath(keys.slice(0, -1)), [keys]);

  return (
    <div className="grid grid-cols-1 gap-3 lg:grid-cols-[minmax(0,1fr)_16rem]">
      <TileMap
        {...{ open, measure, restLabel, onChoose, onActivate, onUp }}
        chosen={chosen && idOf(chosen)}
        onPoint={setPointed}
      />
      <TileFacts tile={shown} share={shareOf(shown)} />
    </div>
  );
}
