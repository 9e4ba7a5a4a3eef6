import type { Drop } from "../intake/upload";
import { UserError } from "../text/text";

// On `globalThis`, because two routes use it and each may have its own copy of this module.
const shared = globalThis as { clawbackDrops?: Map<string, Drop> };
shared.clawbackDrops ??= new Map();

/** The drops that are still being uploaded, by id. */
export const openDrops = shared.clawbackDrops;

export function findDrop(id: string): Drop {
  const drop = openDrops.get(id);
  if (drop) return drop;
  throw new UserError({
    en: "The upload was interrupted. Drop the files again.",
    zh: "上传已中断，请重新拖入文件。",
  });
}

export function takeDrop(id: string): Drop {
  const drop = findDrop(id);
  openDrops.delete(id);
  return drop;
}
