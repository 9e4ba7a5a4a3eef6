"use client";
import type { ReactNode } from "react";
import { cx } from "./cx";
import { useI18n } from "./i18n";
import { messages } from "./messages";

const TONES = {
  neutral: "bg-subtle text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      className={cx(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 whitespace-nowrap rounded-md px-1.5 font-medium text-[11.5px] tracking-normal",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export type Basis = "recorded" | "estimated" | "simulated";

const BASIS_TONES: Record<Basis, Tone> = { recorded: "neutral", estimated: "warn", simulated: "accent" };

/** Says where a figure comes from. */
export function BasisBadge({ basis }: { basis: Basis }) {
  const { t } = useI18n();
  return (
    <Badge tone={BASIS_TONES[basis]} title={t(messages[`${basis}Means`])}>
      {t(messages[basis])}
    </Badge>
  );
}
