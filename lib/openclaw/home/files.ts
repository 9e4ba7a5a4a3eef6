// Small files of a home, any of which may be missing.
import { readFileSync, type Stats, statSync } from "node:fs";
import type { Json } from "../config/json";

export function statOf(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Null for what is missing, unreadable, no regular file, or over `maxBytes`. */
export function readText(path: string, maxBytes = 16 * 1024 * 1024): string | null {
  const stat = statOf(path);
  if (!stat?.isFile() || stat.size > maxBytes) return null;
  try {
    return readFileSync(path, "utf8");
  } catch {
    return null;
  }
}

export function parseJson(text: string | null): Json | undefined {
  try {
    return JSON.parse(text?.trimStart() ?? "");
  } catch {
    return undefined;
  }
}

export const readJson = (path: string): Json | undefined => parseJson(readText(path));
