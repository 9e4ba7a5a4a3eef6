// A private scratch folder for one import. Every byte that comes from an upload or an archive is written through here.
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "../text/text";
import { segmentsOf } from "./wanted";

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const PRIVATE_FILE = { mode: 0o600 } as const;

export const removeTree = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Also clears what a killed import left behind, since that can hold secrets. */
export async function createStaging(dataDir: string): Promise<string> {
  const parent = join(dataDir, "incoming");
  await mkdir(parent, PRIVATE_FOLDER);
  for (const name of await readdir(parent)) {
    if (!isRunning(Number.parseInt(name, 10))) await removeTree(join(parent, name));
  }
  return mkdtemp(join(parent, `${process.pid}-`));
}

/** Where a path from outside goes in `folder`. Names that Windows would read as a drive, stream or device are changed. */
export function pathWithin(folder: string, path: string): string {
  const segments = segmentsOf(path);
  if (segments.length === 0 || segments.includes("..")) {
    throw new UserError({
      en: "Its path leads out of the folder, so it was left out.",
      zh: "它的路径指向文件夹之外，已跳过。",
    });
  }
  const portable = (name: string) =>
    name.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, "_").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i, "$1_");
  return join(folder, ...segments.map(portable));
}

/** `charge` is told of each chunk before it is passed on, and ends the stream by throwing. */
export async function* metered(source: AsyncIterable<Uint8Array>, charge: (bytes: number) => void) {
  for await (const chunk of source) {
    charge(chunk.length);
    yield chunk;
  }
}

/** No half file is left. */
export async function writeStream(target: string, source: AsyncIterable<Uint8Array>, modified?: Date): Promise<void> {
  await mkdir(dirname(target), PRIVATE_FOLDER);
  try {
    await pipeline(source, createWriteStream(target, PRIVATE_FILE));
  } catch (error) {
    await rm(target, { force: true });
    throw error;
  }
  if (modified && modified.getTime() > 0) await utimes(target, modified, modified);
}
