import { type KeyboardEvent, useEffect, useRef } from "react";

/** Up and down go from a row's switch or checkbox to that of the next row. */
export function moveWithArrows(event: KeyboardEvent): void {
  const control = event.target as HTMLElement;
  const kind = ["[role=switch]", "[type=checkbox]:enabled"].find((selector) => control.matches(selector));
  if (!kind || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
  event.preventDefault();
  const column = [...event.currentTarget.querySelectorAll<HTMLElement>(kind)];
  column[column.indexOf(control) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

/** Makes `/` focus the search box inside the element that takes the ref. */
export function useSearchKey() {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    function focusSearch(event: globalThis.KeyboardEvent) {
      const typing = (event.target as HTMLElement).closest("input:not([type=checkbox], [type=radio]), dialog");
      if (event.key !== "/" || typing) return;
      event.preventDefault();
      holder.current?.querySelector<HTMLElement>("[type=search]")?.focus();
    }
    document.addEventListener("keydown", focusSearch);
    return () => document.removeEventListener("keydown", focusSearch);
  }, []);
  return holder;
}
