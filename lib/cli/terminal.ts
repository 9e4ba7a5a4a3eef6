// Writing to a terminal: its language, text that cannot steer it, and tables.
import type { Locale } from "../text/text";
import { displayWidth } from "../text/width";

export function terminalLocale(env: NodeJS.ProcessEnv = process.env): Locale {
  // Windows has none of these variables.
  const tag =
    env.CLAWBACK_LANG || env.LC_ALL || env.LC_MESSAGES || env.LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  return /^zh/i.test(tag) ? "zh" : "en";
}

const CONTROLS_BUT_LINE_FEED = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Shows control and direction characters as `\u001b`, which inside a JSON string still means the same. */
export const escapeControls = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replaceAll("\t", "    ")
    .replace(CONTROLS_BUT_LINE_FEED, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Aligned columns under a header row. `align` has an `l` or `r` for each column. */
export function table(rows: string[][], align: string): string {
  const cells = rows.map((row) => row.map((cell) => escapeControls(cell).replaceAll("\n", " ")));
  const widths = [...align].map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, displayWidth(row[column] ?? "")), 0),
  );
  const line = (row: string[]) =>
    widths
      .map((width, column) => {
        const cell = row[column] ?? "";
        const padding = " ".repeat(width - displayWidth(cell));
        return align[column] === "r" ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd();
  const [header = [], ...body] = cells;
  return [header, widths.map((width) => "─".repeat(width)), ...body].map(line).join("\n");
}
