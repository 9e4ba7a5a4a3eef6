// The reference data that sits beside the checkout. Tests that need it skip where it is absent.
import { existsSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { extract } from "tar";

export const sharedDir = resolve(import.meta.dirname, "../../../shared");
export const hasShared = existsSync(join(sharedDir, "recordings"));

/** Names such as `2026.9.6/basic`. */
export function recordingNames() {
  if (!hasShared) return [];
  const root = join(sharedDir, "recordings");
  const versions = readdirSync(root).filter((name) => /^\d/.test(name));
  return versions.flatMap((version) => readdirSync(join(root, version)).map((name) => `${version}/${name}`));
}

export const recordingDir = (name) => join(sharedDir, "recordings", name);

export const scratchDir = () => mkdtempSync(join(tmpdir(), "clawback-test-"));

/** Unpacks an archive into a new scratch folder and returns that folder. */
export function unpack(file) {
  const cwd = scratchDir();
  extract({ file, cwd, sync: true });
  return cwd;
}

/** A writable copy of a recording's OpenClaw home. */
export const unpackRecording = (name) => join(unpack(join(recordingDir(name), "home.tar.gz")), "home");
