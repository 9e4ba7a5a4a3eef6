// Groups sources into the treemap's first two levels: kind, then name.
import { KIND_COLORS } from "@/components/ui/colors";
import type { I18n } from "@/components/ui/i18n";
import { bootstrapName } from "@/lib/intake/wanted";
import { SOURCE_KINDS, type SourceKind, type SourceTotal } from "@/lib/ledger/explanation";
import { expandToolEntry } from "@/lib/openclaw/config/tools";
import { builtInSourceLabel, KIND_LABELS, sourceLabel } from "@/lib/text/labels";
import { KIND_MEANINGS, messages } from "./messages";
import type { Tile } from "./tile";

const BUILT_IN_TOOLS = new Set(["group:openclaw", "group:fs", "group:runtime"].flatMap(expandToolEntry));

/** Names that every install has say nothing about this user. */
function isPublic({ kind, name }: SourceTotal): boolean {
  if (builtInSourceLabel(kind, name)) return true;
  if (kind === "bootstrap") return bootstrapName(name) === name;
  return (kind === "tool-schema" || kind === "tool-result" || kind === "image") && BUILT_IN_TOOLS.has(name);
}

const totalOf = (tiles: Tile[]) => ({
  tokens: tiles.reduce((sum, { tokens }) => sum + tokens, 0),
  usd: tiles.reduce((sum, { usd }) => sum + usd, 0),
});

interface Additions<Source> {
  ofKind?(kind: SourceKind): Partial<Tile>;
  ofSource(source: Source, tile: Tile): Partial<Tile>;
}

export function sourceTiles<Source extends SourceTotal>(
  sources: Source[],
  t: I18n["t"],
  { ofKind, ofSource }: Additions<Source>,
): Tile {
  const kinds = SOURCE_KINDS.flatMap((kind): Tile[] => {
    const shared = { color: KIND_COLORS[kind], about: t(KIND_MEANINGS[kind]) };
    const children = sources
      .filter((source) => source.kind === kind && (source.tokens >= 0.5 || source.usd > 0))
      .map((source) => {
        const { name, tokens, usd } = source;
        const label = t(sourceLabel(kind, name));
        const tile = {
          ...shared,
          key: name || kind,
          label,
          publicLabel: isPublic(source) ? label : undefined,
          tokens,
          usd,
        };
        return { ...tile, ...ofSource(source, tile) };
      });
    const label = t(KIND_LABELS[kind]);
    return children.length > 0
      ? [{ ...shared, key: kind, label, publicLabel: label, ...totalOf(children), children, ...ofKind?.(kind) }]
      : [];
  });
  const label = t(messages.everything);
  return {
    key: "",
    label,
    publicLabel: label,
    color: KIND_COLORS.system,
    about: t(messages.howToRead),
    ...totalOf(kinds),
    children: kinds,
  };
}
