"use client";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Text } from "@/lib/text/text";
import { cx } from "./cx";
import { useI18n } from "./i18n";

const TONES = {
  info: { Icon: Info, box: "bg-subtle/70", icon: "text-muted" },
  good: { Icon: CircleCheck, box: "border-good/25 bg-good-soft", icon: "text-good" },
  warn: { Icon: TriangleAlert, box: "border-warn/25 bg-warn-soft", icon: "text-warn" },
  bad: { Icon: CircleAlert, box: "border-bad/25 bg-bad-soft", icon: "text-bad" },
};

/** A remark in a tinted box, with an optional button. */
export function Notice({
  tone = "info",
  action,
  children,
}: {
  tone?: keyof typeof TONES;
  action?: ReactNode;
  children: ReactNode;
}) {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={cx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3.5 py-2.5", box)}
    >
      <div className="flex min-w-0 flex-1 basis-60 gap-2.5">
        <Icon aria-hidden className={cx("mt-0.5 size-4 shrink-0", icon)} />
        <div className="min-w-0 flex-1 whitespace-pre-line wrap-anywhere">{children}</div>
      </div>
      {action}
    </div>
  );
}

/** Renders nothing while there is no error. */
export function ErrorNotice({ error }: { error: Text | null }) {
  const { t } = useI18n();
  return error && <Notice tone="bad">{t(error)}</Notice>;
}
