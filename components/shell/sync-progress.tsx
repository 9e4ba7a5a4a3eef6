"use client";
import { useI18n } from "@/components/ui/i18n";
import { ProgressBar } from "@/components/ui/meter";
import type { SyncProgress } from "@/lib/store/results";
import { messages } from "./messages";

const NOTICEABLE = { waiting: 0, reading: 2_000_000, attributing: 20 };

/** A single new turn is over before a bar could be read. */
export const isWorthShowing = ({ phase, total }: SyncProgress): boolean => total >= NOTICEABLE[phase];

export function LabelledProgress({ label, share }: { label: string; share: number | null }) {
  const { f } = useI18n();
  return (
    <div className="flex flex-col gap-2 text-left">
      <div className="flex justify-between gap-4">
        <span className="font-medium">{label}</span>
        <span className="text-muted tabular-nums">{share !== null && f.percent(Math.floor(share * 100) / 100)}</span>
      </div>
      <ProgressBar label={label} share={share} />
    </div>
  );
}

export function SyncProgressBar({ progress }: { progress: SyncProgress | null }) {
  const { t } = useI18n();
  const share = progress?.total ? Math.min(progress.done / progress.total, 1) : null;
  return <LabelledProgress label={t(messages[progress?.phase ?? "reading"])} share={share} />;
}
