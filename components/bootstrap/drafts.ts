// Edits that are not saved yet. They outlast a switch of file, view or page, but never reach the browser's storage.
import { useSyncExternalStore } from "react";

export interface Draft {
  /** The file's text when editing began. */
  base: string;
  text: string;
}

let drafts: ReadonlyMap<string, Draft> = new Map();
const listeners = new Set<() => void>();
const warn = (event: Event) => event.preventDefault();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `key` is the file's local path. Null discards the draft. */
export function setDraft(key: string, draft: Draft | null): void {
  const next = new Map(drafts);
  if (draft && draft.text !== draft.base) next.set(key, draft);
  else next.delete(key);
  drafts = next;
  if (drafts.size > 0) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  for (const listener of listeners) listener();
}

const current = () => drafts;

export const useDrafts = () => useSyncExternalStore(subscribe, current, current);
