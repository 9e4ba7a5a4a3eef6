// Which OpenClaw version a home runs, and how sure that is.
import { type JsonObject, textAt, valueAt } from "../config/json";
import type { VersionGuess } from "../setup";
import { KNOWN_VERSIONS, versionRank } from "../versions";
import type { Install } from "./install";
import type { Home } from "./relocate";

const NEWEST_ONLY_KEYS = ["agents.entries", "agents.defaults.utilityModel", "agents.defaults.modelPolicy", "telemetry"];
/** Keys that the newest release rejects. */
const RETIRED_KEYS = [
  "agents.defaults.contextTokens",
  "agents.defaults.memorySearch",
  "meta.lastTouchedAt",
  "models.pricing",
];

function versionByKeys(config: JsonObject): string | undefined {
  const hasAny = (keys: string[]) => keys.some((key) => valueAt(config, key) !== undefined);
  if (hasAny(NEWEST_ONLY_KEYS)) return KNOWN_VERSIONS.newest;
  return hasAny(RETIRED_KEYS) ? KNOWN_VERSIONS.middle : undefined;
}

export function homeVersion(
  home: Home,
  config: JsonObject,
  install: Install | null,
  { userVersion, loggedVersion }: { userVersion?: string; loggedVersion?: VersionGuess },
): VersionGuess {
  if (userVersion) return { version: userVersion, basis: "user" };
  if (install && home.kind === "live") return { version: install.version, basis: "install" };
  // The release that last wrote the config may have been upgraded since, so it is only a lower bound.
  const touched = textAt(config, "meta.lastTouchedVersion")?.match(/^\d{4}\.\d+\.\d+/)?.[0];
  if (loggedVersion && versionRank(loggedVersion.version) >= versionRank(touched ?? "")) return loggedVersion;
  return { version: touched ?? versionByKeys(config) ?? KNOWN_VERSIONS.newest, basis: "inferred" };
}
