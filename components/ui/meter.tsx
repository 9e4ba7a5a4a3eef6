import { cx } from "./cx";

/** A thin bar for a share from 0 to 1. It only decorates: give the figure in text beside it. */
export function Meter({ share, color, className }: { share: number; color?: string; className?: string }) {
  return (
    <span aria-hidden className={cx("block h-1.5 overflow-clip rounded-full bg-line", className)}>
      <span
        className="block h-full rounded-full bg-accent"
        style={{ width: `${Math.min(share || 0, 1) * 100}%`, background: color }}
      />
    </span>
  );
}

/** Progress from 0 to 1; null while the total is unknown. */
export function ProgressBar({ label, share }: { label: string; share: number | null }) {
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={share === null ? undefined : Math.round(share * 100)}>
      <Meter share={share ?? 1} className={cx(share === null && "animate-pulse")} />
    </div>
  );
}
