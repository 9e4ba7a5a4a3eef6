// Finds the installed OpenClaw package without running it.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Env, userHome } from "./locate";

export interface Install {
  /** The package's folder. */
  dir: string;
  version: string;
}

function readInstall(dir: string): Install | null {
  try {
    const { name, version } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    return name === "openclaw" && typeof version === "string" ? { dir, version } : null;
  } catch {
    return null;
  }
}

/** The command is a link into the package (npm on Unix), or a script beside `node_modules` (Windows, pnpm). */
function packageDirsBehind(binDir: string): string[] {
  const command = ["openclaw", "openclaw.cmd"].map((name) => join(binDir, name)).find((path) => existsSync(path));
  if (!command) return [];
  const target = dirname(realpathSync(command));
  const roots = [".", "..", "../lib", "global/5"].map((root) => join(binDir, root, "node_modules", "openclaw"));
  return [target, dirname(target), ...roots];
}

/** The install that the `openclaw` command on the PATH runs, or one in a usual place off the PATH. */
export function findInstall(env: Env = process.env): Install | null {
  const usual = [".openclaw/bin", ".npm-global/bin", ".local/bin"].map((dir) => join(userHome(env), dir));
  for (const binDir of [...(env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean), ...usual]) {
    const install = packageDirsBehind(binDir).map(readInstall).find(Boolean);
    if (install) return install;
  }
  return null;
}
