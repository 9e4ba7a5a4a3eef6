// Which files are worth taking, by name alone. Browser-safe, so that the page never uploads the others.
import { BOOTSTRAP_NAMES } from "../openclaw/bootstrap/loading";

const SKIPPED_FOLDERS = new Set(["node_modules", ".git", "__MACOSX", "credentials", ".ssh", ".venv", "__pycache__"]);
const PRIVATE_FOLDERS = new Set(["identity", "devices", "secrets", "media", "browser", "sandboxes"]);
const CREDENTIALS =
  /^(auth(-profiles|-state)?|oauth|device(-auth)?|creds|credentials|secrets|exec-approvals)\.json|^\.env|\.(pem|key)$/i;
const SYSTEM_FILES = /^(\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
const DATA_FILES = /\.(jsonl|ndjson)($|\.)|\.(json5?|sqlite(-wal)?|log|zst|zip|tar|t?gz)$/i;

/** The source that single files go into. The store keeps the English name. */
export const LOOSE_FILES = { en: "Dropped files", zh: "拖入的文件" };

export const segmentsOf = (path: string): string[] => path.split(/[\\/]+/).filter((part) => part && part !== ".");

/** `SOUL.md` for that name and for what a download makes of it, such as `soul (1).md`; null for other files. */
export function bootstrapName(fileName: string): string | null {
  const stem = /^([a-z]+)( ?\(\d+\)| copy( \d+)?| - Copy| - 副本|的副本)?\.md(\.txt)?$/i
    .exec(fileName)?.[1]
    ?.toUpperCase();
  return BOOTSTRAP_NAMES.find((name) => name === `${stem}.md`) ?? null;
}

export const isCredentialFile = (fileName: string): boolean => CREDENTIALS.test(fileName);

/** `path` starts with the name of what was dropped. */
export function isWantedFolder(path: string): boolean {
  const folders = segmentsOf(path);
  return folders.every((folder, index) => {
    if (SKIPPED_FOLDERS.has(folder)) return false;
    // OpenClaw's private folders lie directly in its home; elsewhere, as in /media/backup, the name means nothing.
    return !PRIVATE_FOLDERS.has(folder) || !/claw|mol[dt]bot/i.test(folders[index - 1] ?? "");
  });
}

/** `path` starts with the name of what was dropped. A file dropped by itself is taken whatever it is called. */
export function isWanted(path: string): boolean {
  const folders = segmentsOf(path);
  const name = folders.pop() ?? "";
  if (isCredentialFile(name) || SYSTEM_FILES.test(name) || !isWantedFolder(folders.join("/"))) return false;
  if (folders.length === 0 || name === "SKILL.md" || folders.includes("skills-prompts")) return true;
  return DATA_FILES.test(name) || bootstrapName(name) !== null;
}
