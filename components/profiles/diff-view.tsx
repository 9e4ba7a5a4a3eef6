"use client";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import type { FileDiff } from "@/lib/profiles/review";
import { messages } from "./messages";

const FIRST_LINES = 600;
const LOOKS: Record<string, string> = { "+": "bg-good-soft", "-": "bg-bad-soft", "⋯": "bg-subtle text-muted" };

function numberedLines({ hunks }: FileDiff) {
  return hunks
    .flatMap(({ newStart, lines }, index) => {
      let next = newStart;
      const numbered = lines.map((line) => ({ line, number: line.startsWith("-") ? null : next++ }));
      return index === 0 ? numbered : [{ line: "⋯", number: null }, ...numbered];
    })
    .map(({ line, number }, key) => ({ key, number, sign: line.charAt(0), text: line.slice(1) }));
}

export function DiffView({ file }: { file: FileDiff }) {
  const { t, f } = useI18n();
  const [showAll, setShowAll] = useState(false);
  const lines = numberedLines(file);
  const count = (sign: string) => lines.filter((line) => line.sign === sign).length;
  return (
    <div className="overflow-clip rounded-lg border">
      <div className="flex flex-wrap items-center gap-2 border-b bg-subtle/70 px-3 py-2 text-xs">
        <span className="font-medium font-mono wrap-anywhere">{file.path}</span>
        {file.status !== "changed" && <Badge>{t(messages[file.status])}</Badge>}
        {lines.length > 0 && (
          <span className="ml-auto font-mono">
            <span className="text-good">+{count("+")}</span> <span className="text-bad">−{count("-")}</span>
          </span>
        )}
      </div>
      {lines.length === 0 ? (
        <p className="px-3 py-2 text-muted text-xs">{t(messages.programSize(f.count(file.bytes)))}</p>
      ) : (
        <section
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the focus.
          tabIndex={0}
          aria-label={t(messages.changesIn(file.path))}
          className="max-h-80 overflow-y-auto font-mono text-xs leading-5 -outline-offset-2"
        >
          {lines.slice(0, showAll ? undefined : FIRST_LINES).map(({ key, number, sign, text }) => (
            <div key={key} className={cx("flex", LOOKS[sign])}>
              <span aria-hidden className="w-11 shrink-0 select-none pr-2 text-right text-muted">
                {number}
              </span>
              <span className="w-4 shrink-0 select-none">{sign}</span>
              <span className="min-w-0 whitespace-pre-wrap pr-3 wrap-anywhere">{text}</span>
            </div>
          ))}
          {!showAll && lines.length > FIRST_LINES && (
            <Button small className="m-2 font-sans" onClick={() => setShowAll(true)}>
              {t(messages.showAllLines(f.count(lines.length)))}
            </Button>
          )}
        </section>
      )}
    </div>
  );
}
