// Reading and replacing files, and where Clawback keeps what it knows of one home.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "../text/text";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const isProgram = (path: string): boolean => /\.[cm]?js$/.test(path);

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 20);

/** Text that gives the same bytes when it is written back; null where there is no such file. */
export function readExactly(path: string): string | null {
  if (!existsSync(path)) return null;
  const bytes = readFileSync(path);
  if (isUtf8(bytes)) return bytes.toString();
  throw new UserError({
    en: `${path} is not UTF-8, so editing it would damage it. Save it as UTF-8 and try again.`,
    zh: `${path} 不是 UTF-8 编码，编辑会损坏其内容。请另存为 UTF-8 后重试。`,
  });
}

/** An existing file keeps its mode and owner, and a symbolic link its target. A new file is private. */
export function replaceFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, text, existsSync(path) ? {} : { mode: 0o600 });
}

export const writeJson = (path: string, value: unknown): void =>
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`);

/** Profiles, the journal and backups are kept apart for each OpenClaw home. */
export function homeDataDir(dataDir: string, stateDir: string): string {
  return join(dataDir, "homes", hashOf(existsSync(stateDir) ? realpathSync(stateDir) : resolve(stateDir)));
}
