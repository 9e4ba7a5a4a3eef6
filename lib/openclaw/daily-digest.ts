// The daily digest: a scheduled job writes a short file, and the extra-files hook puts it into every run.
import type { ConfigEdit } from "./config/edits";
import { type JsonObject, objectAt, textsAt } from "./config/json";
import type { AgentSetup } from "./setup";
import { has } from "./versions";

/** The hook skips a file named TODAY.md: it loads only the names of bootstrap files. */
export const DIGEST_FILE = "today/AGENTS.md";
export const DIGEST_JOB = "Clawback daily digest";
/** The size that the job is asked to keep within. */
export const DIGEST_TOKENS = 500;

const HOOK = "bootstrap-extra-files";
const HOOKS = ["hooks", "internal"];

export const hasDigestJob = ({ cronJobs }: AgentSetup): boolean => cronJobs.some(({ name }) => name === DIGEST_JOB);

function bundledHooks(version: string): string[] {
  const later = has(version, "conditionalBootstrap") ? ["compaction-notifier"] : [];
  return ["boot-md", "command-logger", "session-memory", ...later];
}

/**
 * Has the hook load the digest, and leaves every other hook running or not as it was. `installed` names those in the
 * home's own hook folders.
 */
export function digestHookEdits(config: JsonObject, version: string, installed: string[]): ConfigEdit[] {
  const hooks = objectAt(config, HOOKS);
  const named = Object.keys(objectAt(hooks, "entries"));
  const own = objectAt(hooks, ["entries", HOOK]);
  const switchOthers = (enabled: boolean): ConfigEdit[] =>
    [...new Set([...bundledHooks(version), ...installed, ...named])]
      .filter((name) => name !== HOOK)
      .map((name) => ({ path: [...HOOKS, "entries", name, "enabled"], value: enabled }));

  const allOff = has(version, "conditionalBootstrap") ? hooks.enabled === false : hooks.enabled !== true;
  // On the newest releases, the first entry turns "all hooks" into "only those named".
  const narrows = has(version, "slimBootstrap") && hooks.enabled === true && named.length === 0;
  const others = allOff ? [{ path: [...HOOKS, "enabled"], value: true }, ...switchOthers(false)] : [];

  // The hook reads only the first of these lists that has entries.
  const key = ["paths", "patterns", "files"].find((each) => textsAt(own, each).length > 0) ?? "paths";
  const loaded = allOff || own.enabled === false ? [] : textsAt(own, key);
  return [
    ...(narrows ? switchOthers(true) : others),
    { path: [...HOOKS, "entries", HOOK, "enabled"], value: true },
    { path: [...HOOKS, "entries", HOOK, key], value: [...new Set([...loaded, DIGEST_FILE])] },
  ];
}
