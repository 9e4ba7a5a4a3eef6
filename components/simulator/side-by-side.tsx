"use client";
// The two treemaps. They open the same tile together, and the cheaper one is drawn smaller, so that areas compare.
import { memo, useCallback, useMemo, useState } from "react";
import { sourceTiles } from "@/components/treemap/source-tiles";
import { hasChildren, type Measure, type Tile } from "@/components/treemap/tile";
import { idOf, TileMap } from "@/components/treemap/tile-map";
import { MeasureSwitch, useMeasure } from "@/components/treemap/treemap";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useI18n } from "@/components/ui/i18n";
import { messages as common } from "@/components/ui/messages";
import type { ComparisonDetail } from "@/lib/replay/outcome";
import { messages } from "./messages";

/** However large the saving, the smaller map stays wide enough to read. */
const LEAST_WIDTH_SHARE = 0.3;

export const SideBySide = memo(function SideBySide({ sources }: Pick<ComparisonDetail, "sources">) {
  const { t, f } = useI18n();
  const roots = useMemo(
    () => [sources.before, sources.after].map((rows) => sourceTiles(rows, t, { ofSource: () => ({}) })),
    [sources, t],
  );
  const usd = roots[0]?.usd ?? 0;
  const [measure] = useMeasure(usd);
  const [kind, setKind] = useState<string | null>(null);
  const opened = roots.map((root) => (kind ? root.children?.find(({ key }) => key === kind) : root));
  const largest = Math.max(...opened.map((tile) => tile?.[measure] ?? 0));
  const actions = (
    <>
      {kind && (
        <Button small onClick={() => setKind(null)}>
          {t(messages.allSources)}
        </Button>
      )}
      <MeasureSwitch usd={usd} />
    </>
  );
  return (
    <Card title={t(messages.whereItGoes)} actions={actions}>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        {[messages.before, messages.after].map((side, at) => {
          const open = opened[at];
          const amount = open?.[measure] ?? 0;
          return (
            <figure key={side.en} className="min-w-0">
              <figcaption className="mb-2 flex gap-2">
                <span className="text-muted">{t(side)}</span>
                <span className="font-medium tabular-nums">
                  {measure === "usd" ? f.money(amount) : f.tokens(amount)}
                </span>
              </figcaption>
              <div className="rounded-md bg-subtle">
                <div style={{ width: `${Math.max(LEAST_WIDTH_SHARE, amount / largest || 0) * 100}%` }}>
                  {open && <Side open={open} measure={measure} onOpen={setKind} />}
                </div>
              </div>
            </figure>
          );
        })}
      </div>
    </Card>
  );
});

function Side({ open, measure, onOpen }: { open: Tile; measure: Measure; onOpen(kind: string | null): void }) {
  const { t, f } = useI18n();
  const [chosen, setChosen] = useState<string | null>(null);
  const restLabel = useCallback((count: number) => t(common.more(f.count(count))), [t, f]);
  const opensKinds = open.children?.some(hasChildren);
  return (
    <TileMap
      {...{ open, measure, restLabel, chosen }}
      onPoint={() => {}}
      onChoose={(box) => setChosen(idOf(box))}
      onActivate={({ path }) => opensKinds && onOpen(path[0] ?? null)}
      onUp={() => onOpen(null)}
    />
  );
}
