// Turns a path written in a home's config or logs into one on this machine.
import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Env, isLiveHome, resolveUserPath } from "./locate";

export interface Home {
  stateDir: string;
  env: Env;
  /** `live`: OpenClaw here uses it. `copy`: named by the user. `dropped`: nothing outside it may be read. */
  kind: "live" | "copy" | "dropped";
}

export function homeAt(stateDir: string, options: { env?: Env; dropped?: boolean } = {}): Home {
  const env = options.env ?? process.env;
  const kind = options.dropped ? "dropped" : isLiveHome(stateDir, env) ? "live" : "copy";
  return { stateDir: resolve(stateDir), env, kind };
}

export function isInside(dir: string, path: string): boolean {
  const way = relative(dir, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

const STATE_DIR_NAME = /^\.(openclaw(-.+)?|clawdbot|mol[dt]bot)$/;

/** The result need not exist. Paths into a copied home's old location lead into the copy, even if both exist. */
export function localPath(home: Home, written: string): string {
  const asWritten = resolveUserPath(written, home.env);
  if (isInside(home.stateDir, asWritten) || (home.kind === "live" && existsSync(asWritten))) return asWritten;

  const segments = written.split(/[\\/]+/).filter((segment) => segment !== "" && segment !== "..");
  const from = (index: number): string => join(home.stateDir, ...segments.slice(index));
  const oldStateDir = segments.findLastIndex((segment) => STATE_DIR_NAME.test(segment));
  if (oldStateDir >= 0) return from(oldStateDir + 1);
  if (home.kind !== "dropped" && existsSync(asWritten)) return asWritten;

  // The old state directory had a name of its own, such as /data: take the longest ending that exists here.
  const moved = segments.map((_, index) => from(index)).find((path) => existsSync(path));
  return moved ?? (home.kind === "dropped" ? from(-1) : asWritten);
}
