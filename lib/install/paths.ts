// Where Clawback's own files are, whether it runs from source or from a build.
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type bundles from "./bundles.json";

// The built CLI sets this, because bundlers move or freeze `import.meta.url`.
const builtRoot = process.env.CLAWBACK_BUILT_ROOT;

export const isBuilt = builtRoot !== undefined;

export const packageRoot = builtRoot ?? resolve(dirname(fileURLToPath(import.meta.url)), "../..");

export const migrationsDir = join(packageRoot, "drizzle");

const bundledFromSource = new Set<string>();

/** The JavaScript file of a worker or of the plugin. From source, it is bundled on first use. */
export function bundlePath(name: keyof typeof bundles): string {
  if (isBuilt) return join(packageRoot, "dist", `${name}.js`);
  // Two folders deep like this file, so that a worker bundled there finds the same root.
  const folder = join(packageRoot, "node_modules", ".clawback");
  if (!bundledFromSource.has(name)) {
    execFileSync(process.execPath, [join(packageRoot, "esbuild.config.mjs"), name, folder]);
    bundledFromSource.add(name);
  }
  return join(folder, `${name}.js`);
}

export const defaultDataDir = (): string => resolve(process.env.CLAWBACK_DATA_DIR || join(homedir(), ".clawback"));
