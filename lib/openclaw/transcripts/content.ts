// Sizes a message's content: text, thinking and images.
import { imageMeta } from "image-meta";
import { estimateText } from "../../ledger/estimate";
import type { Item } from "../../ledger/facts";
import { fieldsOf, textOf } from "./fields";

const PIXELS_PER_TOKEN = 750;
/** Enough base64 to get past a JPEG's metadata. */
const IMAGE_HEADER_CHARS = 96_000;
const MAX_IMAGE_SIDE = 8000;
/** What OpenClaw scales a 4:3 photo down to, for images whose size can't be read. */
const USUAL_IMAGE_PIXELS = 1200 * 900;

function imagePixels(base64: string): number {
  try {
    const { width, height } = imageMeta(Buffer.from(base64.slice(0, IMAGE_HEADER_CHARS), "base64"));
    const pixels = Math.min(width ?? 0, MAX_IMAGE_SIDE) * Math.min(height ?? 0, MAX_IMAGE_SIDE);
    return pixels > 0 ? pixels : USUAL_IMAGE_PIXELS;
  } catch {
    return USUAL_IMAGE_PIXELS;
  }
}

export function addText(item: Item, text: string): void {
  const { tokens, wideChars } = estimateText(text);
  item.chars += text.length;
  item.tokens += tokens;
  item.wideChars += wideChars;
}

/** Adds a string or a list of blocks to the item's sizes, and returns its first text. Tool calls are left out. */
export function addContent(item: Item, content: unknown): string {
  if (!Array.isArray(content)) {
    addText(item, textOf(content));
    return textOf(content);
  }
  let first = "";
  for (const value of content) {
    const block = fieldsOf(value);
    if (block.type === "image") {
      item.images++;
      item.imageTokens += Math.ceil(imagePixels(textOf(block.data ?? fieldsOf(block.source).data)) / PIXELS_PER_TOKEN);
    } else if (typeof block.thinking === "string") {
      item.thinkingChars += block.thinking.length;
      item.thinkingTokens += estimateText(block.thinking).tokens;
    } else if (typeof block.text === "string") {
      addText(item, block.text);
      first ||= block.text;
    }
  }
  return first;
}
