// Finds OpenClaw's state directory and config file as OpenClaw does.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export type Env = Record<string, string | undefined>;

const STATE_DIR_NAMES = [".openclaw", ".clawdbot", ".moldbot", ".moltbot"];
export const CONFIG_NAMES = ["openclaw.json", "clawdbot.json", "moldbot.json", "moltbot.json"] as const;

const expandTilde = (path: string, home: string): string => path.replace(/^~(?=$|[\\/])/, () => home);

export function userHome(env: Env): string {
  const osHome = env.HOME?.trim() || env.USERPROFILE?.trim() || homedir();
  return resolve(expandTilde(env.OPENCLAW_HOME?.trim() || osHome, osHome));
}

export const resolveUserPath = (path: string, env: Env): string => resolve(expandTilde(path.trim(), userHome(env)));

/** The state directory that OpenClaw would use in this environment; null if it does not exist. */
export function findStateDir(env: Env = process.env): string | null {
  const override = env.OPENCLAW_STATE_DIR?.trim() || env.CLAWDBOT_STATE_DIR?.trim();
  const candidates = override
    ? [resolveUserPath(override, env)]
    : STATE_DIR_NAMES.map((name) => join(userHome(env), name));
  return candidates.find((dir) => existsSync(dir)) ?? null;
}

const looksLikeStateDir = (dir: string): boolean =>
  [...CONFIG_NAMES, "agents"].some((name) => existsSync(join(dir, name)));

/** The homes made by `openclaw --profile NAME`. */
export function findProfileHomes(env: Env = process.env): { profile: string; stateDir: string }[] {
  const home = userHome(env);
  return listDir(home)
    .filter((name) => name.startsWith(".openclaw-") && looksLikeStateDir(join(home, name)))
    .map((name) => ({ profile: name.slice(".openclaw-".length), stateDir: join(home, name) }));
}

/** Whether OpenClaw on this machine uses the directory, as opposed to its being a copy. */
export function isLiveHome(stateDir: string, env: Env = process.env): boolean {
  const dir = resolve(stateDir);
  return dir === findStateDir(env) || findProfileHomes(env).some((home) => home.stateDir === dir);
}

/** Where the home's config is, or would be. `OPENCLAW_CONFIG_PATH` speaks only for the home that is found. */
export function configPathOf(stateDir: string, env: Env = process.env): string {
  const override = env.OPENCLAW_CONFIG_PATH?.trim();
  if (override && resolve(stateDir) === findStateDir(env)) return resolveUserPath(override, env);
  const paths = CONFIG_NAMES.map((name) => resolve(stateDir, name));
  return paths.find((path) => existsSync(path)) ?? resolve(stateDir, CONFIG_NAMES[0]);
}

/** Sorted names; none where the folder is missing or unreadable. */
export function listDir(dir: string): string[] {
  try {
    return readdirSync(dir).sort();
  } catch {
    return [];
  }
}
