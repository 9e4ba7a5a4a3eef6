"use client";
// A file's text, with what the model never sees marked.
import { Scissors } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { cx } from "@/components/ui/cx";
import { useI18n } from "@/components/ui/i18n";
import { useUrlParam } from "@/components/ui/url-state";
import type { Section } from "@/lib/openclaw/bootstrap/sections";
import type { Range } from "@/lib/openclaw/bootstrap/slices";
import { LostSections } from "./lost-sections";
import { messages } from "./messages";
import { stretchesOf } from "./stretches";

export const TEXT_BOX = "h-[32rem] max-h-[75dvh] overflow-y-auto rounded-lg border bg-canvas";
export const TEXT_STYLE = "whitespace-pre-wrap p-4 font-mono text-[12.5px] leading-5 wrap-anywhere";
export const UNSEEN_STYLE = "bg-bad/15 box-decoration-clone py-0.5";

/** Shorter gaps, such as those between the lines of a digest, are marked but not announced. */
const ANNOUNCED_CHARS = 200;

/** Scrolls `box` to a character of the text, which is held by elements that carry their `data-start`. */
function scrollToOffset(box: HTMLElement, offset: number): void {
  const holders = [...box.querySelectorAll<HTMLElement>("[data-start]")];
  const holder = holders.findLast((element) => Number(element.dataset.start) <= offset);
  if (!(holder?.firstChild instanceof Text)) return;
  const range = document.createRange();
  const within = Math.min(offset - Number(holder.dataset.start), holder.firstChild.length - 1);
  range.setStart(holder.firstChild, within);
  range.setEnd(holder.firstChild, within + 1);
  box.scrollTop += range.getBoundingClientRect().top - box.getBoundingClientRect().top - 120;
}

interface TextViewProps {
  name: string;
  text: string;
  kept: readonly Range[];
  sections: Section[];
}

export function TextView({ name, text, kept, sections }: TextViewProps) {
  const { t, f } = useI18n();
  const box = useRef<HTMLElement>(null);
  const [at, setAt] = useUrlParam("at");
  const stretches = useMemo(() => stretchesOf(text.length, kept), [text, kept]);
  const lost = sections.filter((section) => section.seen !== "all");
  const offset = at ? Number(at) : (stretches.find((stretch) => !stretch.seen)?.start ?? 0);
  useEffect(() => {
    if (box.current) scrollToOffset(box.current, offset);
  }, [offset]);

  return (
    <div className={cx("grid gap-5", lost.length > 0 && "lg:grid-cols-[minmax(0,1fr)_18rem]")}>
      <section
        ref={box}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
        tabIndex={0}
        aria-label={t(messages.textOf(name))}
        className={cx(TEXT_BOX, TEXT_STYLE, "min-w-0")}
      >
        {text === "" && <span className="font-sans text-muted">{t(messages.emptyFile)}</span>}
        {stretches.map(({ start, end, seen }) => (
          <span key={start}>
            {!seen && end - start >= ANNOUNCED_CHARS && (
              <span className="my-2 flex select-none items-center gap-2 border-bad/50 border-t border-dashed pt-2 font-medium font-sans text-bad">
                <Scissors aria-hidden className="size-3.5 shrink-0" />
                {t(messages.unseenStarts(f.count(end - start)))}
              </span>
            )}
            {seen ? (
              <span data-start={start}>{text.slice(start, end)}</span>
            ) : (
              <mark data-start={start} className={cx(UNSEEN_STYLE, "text-ink")}>
                {text.slice(start, end)}
              </mark>
            )}
          </span>
        ))}
      </section>
      {lost.length > 0 && <LostSections lost={lost} onPick={(start) => setAt(String(start))} />}
    </div>
  );
}
