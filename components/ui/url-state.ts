"use client";
// Page state lives in the query string, so that reloading, Back and a copied link all keep it.
import { useSearchParams } from "next/navigation";
import { useCallback } from "react";

type Changes = Record<string, string | null | undefined>;

/** A copy of `params` with `changes`; an empty value removes its key. */
export function withChanges(params: string, changes: Changes): string {
  const next = new URLSearchParams(params);
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return next.size > 0 ? `?${next}` : "";
}

/** Changes the URL without asking the server. With `push`, Back undoes the change. */
export function setUrlParams(changes: Changes, { push = false } = {}): void {
  const url = location.pathname + withChanges(location.search, changes);
  history[push ? "pushState" : "replaceState"](null, "", url);
}

/** A free-text parameter; "" when absent. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  const value = useSearchParams().get(name) ?? "";
  return [value, useCallback((next: string) => setUrlParams({ [name]: next }), [name])];
}

/** One of `choices`. The first is the default and stays out of the URL. */
export function useUrlChoice<T extends string>(name: string, choices: readonly [T, ...T[]]): [T, (value: T) => void] {
  const [raw, setRaw] = useUrlParam(name);
  const [fallback] = choices;
  return [choices.find((choice) => choice === raw) ?? fallback, (next) => setRaw(next === fallback ? "" : next)];
}
