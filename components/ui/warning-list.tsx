"use client";
import type { Warning } from "@/lib/store/results";
import { useI18n } from "./i18n";
import { messages } from "./messages";
import { Notice } from "./notice";

const MAX_SHOWN = 20;

/** Files and what is wrong with each. Renders nothing for none. */
export function WarningList({ warnings }: { warnings: Warning[] }) {
  const { t, f } = useI18n();
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      <ul className="flex flex-col gap-2">
        {warnings.slice(0, MAX_SHOWN).map(({ file, message }) => (
          <li key={file + message.en}>
            <span className="block font-medium">{file}</span>
            {t(message)}
          </li>
        ))}
        {warnings.length > MAX_SHOWN && <li>{t(messages.more(f.count(warnings.length - MAX_SHOWN)))}</li>}
      </ul>
    </Notice>
  );
}
