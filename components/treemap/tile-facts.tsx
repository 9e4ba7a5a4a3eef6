"use client";
import { ArrowRight } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Meter } from "@/components/ui/meter";
import { messages } from "./messages";
import type { Tile } from "./tile";

/** The panel in which a tile explains itself. */
export function TileFacts({ tile, share }: { tile: Tile; share: number }) {
  const { t, f } = useI18n();
  const facts = [
    { name: messages.cost, value: f.money(tile.usd) },
    { name: messages.tokens, value: f.count(tile.tokens) },
    { name: messages.share, value: f.percent(share) },
    { name: messages.size, value: tile.size && t(messages.tokenCount(f.count(tile.size))) },
    { name: messages.carried, value: tile.carried && t(messages.requestCount(tile.carried, f)) },
  ];
  return (
    <div
      data-testid="tile-facts"
      className="flex min-w-0 flex-col gap-3 overflow-clip rounded-lg border bg-canvas p-4 *:shrink-0 lg:h-120"
    >
      <p className="line-clamp-2 font-semibold wrap-anywhere">{tile.label}</p>
      <Meter share={share} color={tile.color} />
      <dl className="flex flex-col gap-1.5">
        {facts
          .filter(({ value }) => value)
          .map(({ name, value }) => (
            <div key={name.en} className="flex justify-between gap-3">
              <dt className="text-muted">{t(name)}</dt>
              <dd className="font-medium tabular-nums">{value}</dd>
            </div>
          ))}
      </dl>
      {tile.about && <p className="text-muted text-xs leading-relaxed">{tile.about}</p>}
      {tile.preview && (
        <blockquote className="rounded-md border bg-surface p-2.5 font-mono text-[11.5px]">
          <span className="line-clamp-8 whitespace-pre-wrap wrap-anywhere">{tile.preview}</span>
        </blockquote>
      )}
      {tile.link && (
        <ButtonLink href={tile.link.href} className="mt-auto">
          {tile.link.label}
          <ArrowRight aria-hidden className="size-3.5" />
        </ButtonLink>
      )}
    </div>
  );
}
