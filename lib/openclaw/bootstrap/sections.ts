// A bootstrap file section by section: what each weighs, and how much of it the model sees.
import type { BootstrapFile } from "../setup";
import { markdownLines } from "./lines";
import { charsIn, overlap, type Range, tokensIn, tokensInAll } from "./slices";

export interface Section {
  /** Empty for the text before the first heading. */
  title: string;
  /** The heading's level; 0 without one. */
  level: number;
  /** From its heading to the next one of any level. */
  range: Range;
  tokens: number;
  sentTokens: number;
  lostChars: number;
  /** `none` also where the heading alone was kept. */
  seen: "all" | "part" | "none";
}

/** `kept` is the file's from `injectBootstrap`. */
export function sectionsOf(file: BootstrapFile, kept: readonly Range[]): Section[] {
  const text = file.text?.trimEnd() ?? "";
  const headings = markdownLines(text).filter((line) => line.kind === "heading");
  const hasPreamble = text.slice(0, headings[0]?.start).trim() !== "";
  const starts = hasPreamble ? [{ start: 0, text: "" }, ...headings] : headings;

  return starts.map((heading, index) => {
    const range: Range = [heading.start, starts[index + 1]?.start ?? text.length];
    const visible: Range = [range[0], range[0] + text.slice(...range).trimEnd().length];
    const lostChars = charsIn([visible]) - charsIn(overlap(visible, kept));
    const body: Range = [range[0] + heading.text.length + 1, visible[1]];
    const bodySeen = overlap(body, kept).some((part) => text.slice(...part).trim() !== "");
    const [, marks = "", title = ""] = heading.text.trim().match(/^(#+)\s+(.*)$/s) ?? [];
    return {
      title: title.replace(/ #+$/, ""),
      level: marks.length,
      range,
      tokens: tokensIn(file, range),
      sentTokens: tokensInAll(file, overlap(range, kept)),
      lostChars,
      seen: lostChars === 0 ? "all" : bodySeen ? "part" : "none",
    };
  });
}
