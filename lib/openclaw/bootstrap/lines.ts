// The lines of a Markdown text, told apart only as far as sections and repeats need.

export interface Line {
  start: number;
  /** Without the line break. */
  text: string;
  kind: "heading" | "code" | "prose";
}

export function markdownLines(text: string): Line[] {
  let start = 0;
  let fence = "";
  return text.split("\n").map((raw) => {
    const marks = raw.match(/^\s*(`{3,}|~{3,})(?!.*`)/)?.[1];
    const isHeading = /^\ufeff? {0,3}#{1,6}[ \t]+\S/.test(raw);
    const kind = fence || marks ? "code" : isHeading ? "heading" : "prose";
    if (marks && !fence) fence = marks;
    else if (marks?.startsWith(fence)) fence = "";
    const line: Line = { start, text: raw.trimEnd(), kind };
    start += raw.length + 1;
    return line;
  });
}
