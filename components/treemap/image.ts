// Draws a treemap for sharing in public. Only a tile's `publicLabel` can reach the image.
import { inkOn } from "@/components/ui/colors";
import { layOutTiles } from "./layout";
import type { Measure, Tile } from "./tile";

const [WIDTH, HEIGHT, MARGIN, HEADER, SCALE] = [1200, 720, 24, 64, 2];
const [PAPER, INK, MUTED] = ["#ffffff", "#17171c", "#4b4b57"];

interface ImageOptions {
  measure: Measure;
  title: string;
  amountOf(tile: Tile): string;
  restLabel(count: number): string;
}

export async function drawImage(open: Tile, { measure, title, amountOf, restLabel }: ImageOptions): Promise<Blob> {
  const canvas = new OffscreenCanvas(WIDTH * SCALE, HEIGHT * SCALE);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const { fontFamily } = getComputedStyle(document.body);
  pen.scale(SCALE, SCALE);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, WIDTH, HEIGHT);

  function write(text: string, x: number, y: number, room: number, color: string, font = "500 12px") {
    pen.font = `${font} ${fontFamily}`;
    pen.fillStyle = color;
    const chars = [...text];
    let shown = text;
    while (pen.measureText(shown).width > room && chars.pop()) shown = `${chars.join("")}…`;
    if (chars.length > 0) pen.fillText(shown, x, y);
  }

  write(title, MARGIN, 42, WIDTH - 160, INK, "600 22px");
  write("Clawback", WIDTH - MARGIN - 66, 42, 80, MUTED, "600 14px");
  const area = { x: MARGIN, y: HEADER, width: WIDTH - 2 * MARGIN, height: HEIGHT - HEADER - MARGIN };
  for (const { tile, shape, rank, x, y, width, height } of layOutTiles(open, measure, area, restLabel)) {
    const label = tile.publicLabel ?? `#${rank}`;
    pen.fillStyle = shape === "band" ? tile.color : `${tile.color}45`;
    pen.beginPath();
    pen.roundRect(x, y, width, height, 3);
    pen.fill();
    if (shape === "band")
      write(`${label}  ${amountOf(tile)}`, x + 7, y + 16, width - 14, inkOn(tile.color), "600 12px");
    else if (height >= 22) write(label, x + 6, y + 16, width - 12, INK);
    if (shape !== "band" && height >= 40) write(amountOf(tile), x + 6, y + 32, width - 12, MUTED);
  }
  return canvas.convertToBlob({ type: "image/png" });
}
