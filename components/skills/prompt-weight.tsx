"use client";
import { BasisBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { KIND_COLORS } from "@/components/ui/colors";
import { useI18n } from "@/components/ui/i18n";
import { sentTokens } from "@/lib/profiles/board/row";
import type { Board } from "./api";
import { messages, TABS } from "./messages";

const GROUPS = [
  { tab: "skill", color: KIND_COLORS.skill },
  { tab: "mcp-server", color: KIND_COLORS["mcp-schema"] },
  { tab: "tool", color: KIND_COLORS["tool-schema"] },
] as const;

export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

const hatched = (color: string) =>
  `repeating-linear-gradient(135deg, ${color} 0 2px, color-mix(in srgb, ${color} 20%, transparent) 2px 6px)`;

/** What skills, servers and tools add to each request, and how much of it is never used. */
export function PromptWeight({ board }: { board: Board }) {
  const { t, f } = useI18n();
  const bars = GROUPS.map((group) => {
    const rows = board.rows.filter((row) => row.tab === group.tab);
    const unused = board.requests > 0 ? rows.filter((row) => row.use.count === 0) : [];
    return { ...group, tokens: total(rows.map(sentTokens)), unused: total(unused.map(sentTokens)) };
  });
  const longest = Math.max(1, ...bars.map(({ tokens }) => tokens));
  const legend = [
    { label: messages.usedLegend, background: "var(--color-muted)" },
    { label: messages.unusedLegend, background: hatched("var(--color-muted)") },
  ];
  return (
    <Card
      title={
        <>
          {t(messages.perRequest)} <BasisBadge basis="estimated" />
        </>
      }
      actions={legend.map(({ label, background }) => (
        <span key={label.en} className="flex items-center gap-1.5 text-muted text-xs">
          <span className="size-3 rounded-sm" style={{ background }} />
          {t(label)}
        </span>
      ))}
    >
      <div className="grid grid-cols-[auto_1fr_auto] items-center gap-x-4 gap-y-2.5">
        {bars.map(({ tab, color, tokens, unused }) => (
          <div key={tab} className="contents">
            <span>{t(TABS[tab])}</span>
            <span aria-hidden className="flex h-5 gap-px">
              <span
                className="rounded-l"
                style={{ width: `${((tokens - unused) / longest) * 100}%`, background: color }}
              />
              <span
                className="rounded-r"
                style={{ width: `${(unused / longest) * 100}%`, background: hatched(color) }}
              />
            </span>
            <span className="text-right font-medium tabular-nums">
              {f.count(tokens)}
              {unused > 0 && (
                <span className="ml-2 font-normal text-muted text-xs max-sm:hidden">
                  {t(messages.ofWhichUnused(f.percent(unused / tokens)))}
                </span>
              )}
            </span>
          </div>
        ))}
      </div>
    </Card>
  );
}
