import { KIND_COLORS } from "@/components/ui/colors";
import type { InjectedFile } from "@/lib/openclaw/bootstrap/inject";
import { stretchesOf } from "./stretches";

export const SEEN_COLOR = KIND_COLORS.bootstrap;
/** Hatched, so that it does not rest on colour alone. */
export const UNSEEN_FILL = "repeating-linear-gradient(135deg, var(--color-bad) 0 2px, var(--color-bad-soft) 2px 5px)";

/** A file from start to end, with a tick at its cap. The width stands for `scale` characters, or a longer file's own. */
export function SizeBar({ sent, scale }: { sent: InjectedFile; scale: number }) {
  const share = (chars: number) => `${(100 * chars) / Math.max(scale, sent.rawChars, 1)}%`;
  return (
    <span aria-hidden className="relative block h-3">
      <span className="absolute inset-y-0 left-0 rounded-sm bg-subtle" style={{ width: share(sent.cap) }} />
      <span className="absolute inset-0 flex *:first:min-w-0.5 *:first:rounded-l-sm *:last:rounded-r-sm">
        {stretchesOf(sent.rawChars, sent.kept).map(({ start, end, seen }) => (
          <span key={start} style={{ width: share(end - start), background: seen ? SEEN_COLOR : UNSEEN_FILL }} />
        ))}
      </span>
      <span
        className="absolute -inset-y-1 w-0.5 -translate-x-full rounded-full bg-ink"
        style={{ left: share(sent.cap) }}
      />
    </span>
  );
}
