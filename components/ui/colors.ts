import type { SourceKind } from "@/lib/ledger/explanation";

/** One colour for each kind, in both themes. Pairs differ in lightness too, so colour-blind readers can tell them apart. */
export const KIND_COLORS: Record<SourceKind, string> = {
  system: "#706077",
  bootstrap: "#8651f9",
  skill: "#c09cff",
  "tool-schema": "#04a6c1",
  "mcp-schema": "#3354bd",
  user: "#269357",
  assistant: "#72d28f",
  "tool-result": "#efa900",
  image: "#e06c94",
  summary: "#864817",
  output: "#e54c01",
  unattributed: "#d2d2d2",
};

/** For series that are not kinds, such as models: the same colours, the most distinct first. */
export const SERIES_COLORS = (
  ["mcp-schema", "tool-result", "tool-schema", "image", "user", "skill", "summary"] as const
).map((kind) => KIND_COLORS[kind]);

export const OTHER_COLOR = KIND_COLORS.unattributed;

/** Black or white, whichever has more contrast on a `#rrggbb` colour. */
export function inkOn(color: string): string {
  const channel = (at: number) => ((Number.parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > 0.18 ? "#000000" : "#ffffff";
}
