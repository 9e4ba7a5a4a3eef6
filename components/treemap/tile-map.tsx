"use client";
import { type KeyboardEvent, memo, useLayoutEffect, useMemo, useRef } from "react";
import { inkOn } from "@/components/ui/colors";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { useSize } from "@/components/ui/use-size";
import { type Box, layOutTiles, neighbour } from "./layout";
import { messages } from "./messages";
import type { Measure, Tile } from "./tile";

interface TileMapProps {
  open: Tile;
  measure: Measure;
  restLabel(count: number): string;
  /** The `idOf` of the box that the user chose. */
  chosen: string | null;
  onPoint(tile: Tile | null): void;
  onChoose(box: Box): void;
  onActivate(box: Box): void;
  onUp(): void;
}

export const idOf = (box: Box): string => JSON.stringify(box.path);

/** The picture itself. It is one tab stop: arrow keys move between tiles. */
export const TileMap = memo(function TileMap(props: TileMapProps) {
  const { open, measure, restLabel, chosen, onPoint, onChoose, onActivate, onUp } = props;
  const { t, f } = useI18n();
  const [frame, size] = useSize<HTMLFieldSetElement>();
  const boxes = useMemo(
    () => layOutTiles(open, measure, { x: 0, y: 0, ...size }, restLabel),
    [open, measure, size, restLabel],
  );
  const tabStop = boxes.find((box) => idOf(box) === chosen) ?? boxes[0];

  // Opening a tile removes the button that had the focus.
  const keepFocus = useRef(false);
  useLayoutEffect(() => {
    if (keepFocus.current && boxes.length > 0 && document.activeElement === document.body) {
      frame.current?.querySelector("button")?.focus({ preventScroll: true });
    }
    keepFocus.current = false;
  }, [boxes, frame]);

  function onKeyDown(event: KeyboardEvent, box: Box) {
    const goesUp = event.key === "Escape" || event.key === "Backspace";
    keepFocus.current = goesUp || event.key === "Enter" || event.key === " ";
    if (goesUp) onUp();
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    const next = neighbour(boxes, box, event.key);
    if (next) frame.current?.querySelectorAll("button")[boxes.indexOf(next)]?.focus();
  }

  return (
    <fieldset
      ref={frame}
      aria-label={t(messages.mapLabel)}
      onPointerLeave={() => onPoint(null)}
      className="relative h-104 min-w-0 lg:h-120"
    >
      {boxes.map((box) => {
        const { tile, shape, x, y, width, height } = box;
        const amount = measure === "usd" ? f.money(tile.usd) : f.tokens(tile.tokens);
        const solid = shape === "band";
        return (
          <button
            key={open.key + idOf(box)}
            type="button"
            aria-label={[tile.label, box.group?.label, amount].filter(Boolean).join(", ")}
            tabIndex={box === tabStop ? 0 : -1}
            onPointerEnter={() => onPoint(tile)}
            onFocus={() => onChoose(box)}
            onClick={() => onActivate(box)}
            onKeyDown={(event) => onKeyDown(event, box)}
            className={cx(
              "absolute flex overflow-clip text-left text-xs leading-4 outline-ink -outline-offset-2 hover:outline-1",
              solid ? "items-center justify-between rounded-t-md rounded-b-xs" : "flex-col rounded-[3px]",
              idOf(box) === chosen && "outline-2",
            )}
            style={{
              left: x,
              top: y,
              width,
              height,
              background: solid ? tile.color : `color-mix(in srgb, ${tile.color} 27%, var(--color-surface))`,
              color: solid ? inkOn(tile.color) : undefined,
              boxShadow: shape === "plain" ? `inset 0 3px ${tile.color}` : undefined,
            }}
          >
            <TileLabel box={box} amount={amount} />
          </button>
        );
      })}
    </fieldset>
  );
});

const LINE_HEIGHT = 16;

/** As many lines as fit, cut by the browser, which knows the width of every script. */
function TileLabel({ box: { tile, shape, width, height }, amount }: { box: Box; amount: string }) {
  if (shape === "band") {
    return (
      <>
        <span className="truncate px-2 font-semibold">{tile.label}</span>
        {width > 170 && <span className="shrink-0 pr-2 font-medium tabular-nums">{amount}</span>}
      </>
    );
  }
  const lines = Math.floor((height - 8) / LINE_HEIGHT);
  if (width >= 18 && width < 64 && height > 1.5 * Math.max(width, 40)) {
    return <span className="mx-auto truncate py-2 font-medium [writing-mode:vertical-rl]">{tile.label}</span>;
  }
  if (width < 40 || lines < 1) return null;
  const showsAmount = lines > 1 && width > 16 + amount.length * 7;
  const labelLines = width < 60 ? 1 : Math.min(3, lines - Number(showsAmount));
  return (
    <>
      <span
        className={cx(
          "mt-1.5 w-full shrink-0 px-1.5 font-medium",
          labelLines > 1 ? "line-clamp-1 wrap-anywhere" : "truncate",
        )}
        style={{ WebkitLineClamp: labelLines }}
      >
        {tile.label}
      </span>
      {showsAmount && <span className="px-1.5 text-ink/75 tabular-nums">{amount}</span>}
    </>
  );
}
