// Receives the files of one drop on the page. They are imported together once all have come.
import { join } from "node:path";
import { LIMITS, type Limits, tooManyEntries, uploadTooLarge } from "./limits";
import { createStaging, metered, pathWithin, removeTree, writeStream } from "./staging";
import { isWanted } from "./wanted";

export interface Drop {
  staging: string;
  limits: Limits;
  files: number;
  bytes: number;
}

export const uploadsOf = (staging: string): string => join(staging, "uploads");

export async function beginDrop(dataDir: string, limits = LIMITS): Promise<Drop> {
  return { staging: await createStaging(dataDir), limits, files: 0, bytes: 0 };
}

/** `path` is relative, and starts with the name of what was dropped. `bytes` lets too large a file be refused unread. */
export async function receiveFile(
  drop: Drop,
  path: string,
  content: AsyncIterable<Uint8Array>,
  { modified, bytes = 0 }: { modified?: number; bytes?: number } = {},
): Promise<void> {
  if (!isWanted(path)) return;
  if (++drop.files > drop.limits.entries) throw tooManyEntries(drop.limits);
  if (drop.bytes + bytes > drop.limits.uploadBytes) throw uploadTooLarge(drop.limits);
  const charge = (received: number) => {
    drop.bytes += received;
    if (drop.bytes > drop.limits.uploadBytes) throw uploadTooLarge(drop.limits);
  };
  await writeStream(pathWithin(uploadsOf(drop.staging), path), metered(content, charge), new Date(modified ?? 0));
}

export const discardDrop = (drop: Drop): Promise<void> => removeTree(drop.staging);
