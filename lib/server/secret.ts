import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";

export const newSecret = (): string => randomBytes(24).toString("hex");

/** The sign-in secret. It is kept, so that a browser stays signed in when the server restarts. */
export function loadSecret(dataDir: string): string {
  const file = join(dataDir, "secret");
  const kept = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (/^[0-9a-f]{48}$/.test(kept)) return kept;
  const secret = newSecret();
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, secret, { mode: 0o600 });
  return secret;
}
