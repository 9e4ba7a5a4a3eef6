import { createHash } from "node:crypto";

/** A hexadecimal fingerprint of the parts. */
export function digest(...parts: string[]): string {
  return parts.reduce((hash, part) => hash.update(part).update("\0"), createHash("sha256")).digest("hex");
}
