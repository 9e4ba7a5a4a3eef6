"use client";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useMemo } from "react";
import { useQuery } from "@/components/shell/use-query";
import { sourceTiles } from "@/components/treemap/source-tiles";
import type { Tile } from "@/components/treemap/tile";
import { Treemap, useMeasure, useTreemapPath } from "@/components/treemap/treemap";
import { BasisBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { type I18n, useI18n } from "@/components/ui/i18n";
import { Segmented } from "@/components/ui/segmented";
import { Loaded, type Query, Skeleton } from "@/components/ui/states";
import type { SessionLeaf, SessionSource } from "@/lib/server/session/sources";
import { api, type Session } from "./api";
import { messages } from "./messages";
import { requestNotes, useRequest } from "./picked-request";

export function useSessionSources(id: number): Query<SessionSource[]> {
  const [request] = useRequest();
  const [kind, name] = useTreemapPath();
  return useQuery(api.sources, { id, request, open: kind && name ? { kind, name } : undefined });
}

function leafTile(leaf: SessionLeaf, parent: Tile, { t, f }: I18n): Tile {
  const { item, detail, tokens, usd, size, carried, preview, cut, time } = leaf;
  const label =
    detail ||
    leaf.label ||
    preview.replace(/\s+/g, " ").trim().slice(0, 80) ||
    (time ? f.dateTime(time) : parent.label);
  const about = [time && f.dateTime(time), cut && t(messages.cut)].filter(Boolean).join(" · ") || parent.about;
  return { key: `${item} ${detail}`, label, color: parent.color, tokens, usd, size, carried, preview, about };
}

/** A file or skill is its own only leaf, so it gets that leaf's facts rather than a level of its own. */
function withLeaves({ leaves, leafCount }: SessionSource, tile: Tile, i18n: I18n): Partial<Tile> {
  const [only] = leaves;
  if (leafCount === 1 && only && only.item < 0 && !only.detail) {
    return {
      size: only.size,
      carried: only.carried,
      about: only.cut ? `${tile.about} ${i18n.t(messages.cut)}` : tile.about,
    };
  }
  return { children: leaves.map((leaf) => leafTile(leaf, tile, i18n)), childCount: leafCount };
}

export function SessionTreemap({ session, sources }: { session: Session; sources: Query<SessionSource[]> }) {
  const i18n = useI18n();
  const { t, f } = i18n;
  const count = session.timeline.times.length;
  const [request, setRequest] = useRequest(count);
  const [measure] = useMeasure(session.summary.usd);
  const root = useMemo(
    () => sourceTiles(sources.data ?? [], i18n.t, { ofSource: (source, tile) => withLeaves(source, tile, i18n) }),
    [sources.data, i18n],
  );
  const scopes = [
    { value: "session", label: t(messages.wholeSession) },
    { value: "request", label: t(messages.oneRequest) },
  ];
  const title = (
    <>
      {t(request === undefined ? messages.sessionPaidFor : messages.requestOf(f.count(request + 1), f.count(count)))}
      <BasisBadge basis="estimated" />
    </>
  );
  const actions = (
    <>
      {request !== undefined && (
        <>
          <Button
            small
            icon={ChevronLeft}
            aria-label={t(messages.previous)}
            disabled={request === 0}
            onClick={() => setRequest(request - 1)}
          />
          <Button
            small
            icon={ChevronRight}
            aria-label={t(messages.next)}
            disabled={request === count - 1}
            onClick={() => setRequest(request + 1)}
          />
        </>
      )}
      <Segmented
        label={t(messages.scope)}
        value={request === undefined ? "session" : "request"}
        options={scopes}
        onChange={(scope) => setRequest(scope === "request" ? count - 1 : undefined)}
      />
    </>
  );
  const description =
    request === undefined ? t(messages.resendsCounted) : requestNotes(session.timeline, request, i18n).join(" · ");
  return (
    <Card flush title={title} description={description} actions={actions}>
      <Loaded query={sources} fallback={<Skeleton className="mx-5 mb-5 h-120" />}>
        {() => <Treemap root={root} measure={root.usd > 0 ? measure : "tokens"} />}
      </Loaded>
    </Card>
  );
}
