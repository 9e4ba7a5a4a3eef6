// Turns a scenario into changes to a draft's files, and into `openclaw` commands for what lives in its databases.
import { applyEdits, editsFor } from "../openclaw/config/edits";
import { type JsonObject, sameJson, textAt, valueAt, withValue } from "../openclaw/config/json";
import { knownSecrets } from "../openclaw/home/secrets";
import type { Change } from "../openclaw/scenario";
import type { AgentSetup } from "../openclaw/setup";
import { has, KNOWN_VERSIONS, releasesFrom, versionRank } from "../openclaw/versions";
import { installationFor } from "../plugin/install";
import { maskSecrets } from "../text/secrets";
import { type Text, UserError } from "../text/text";
import { configIn, setConfig } from "./config-files";
import type { Draft } from "./draft";
import { unmask } from "./masking";
import type { OpenClawCommand } from "./openclaw-command";
import type { Target } from "./target";

export interface Compiled {
  skipped: Text[];
  /** The edits would be others on another release that the home could be running. */
  versionMatters: boolean;
}

/** The config and the logs show what a release had, never that it has not been updated since. */
function possibleVersions({ version }: Target, config: JsonObject): string[] {
  if (version.basis !== "inferred") return [];
  const lastWriter = textAt(config, "meta.lastTouchedVersion") ?? "";
  if (versionRank(lastWriter) > 0) {
    return releasesFrom("lightContext").filter((release) => versionRank(release) > versionRank(lastWriter));
  }
  return config.mcp ? releasesFrom("mcpServers") : [KNOWN_VERSIONS.oldest, ...releasesFrom("lightContext")];
}

/** `own` is the user's own config, from which a server that had to be removed gets its definition back. */
export function configAfter(target: Target, config: JsonObject, changes: Change[], own = config) {
  let start = config;
  for (const change of changes) {
    if (change.type !== "mcp-server" || !change.enabled) continue;
    const path = ["mcp", "servers", change.name];
    start = withValue(start, path, valueAt(start, path) ?? valueAt(own, path));
  }
  const compileFor = (version: string) => editsFor({ changes }, start, target.setups, version);
  const { edits, skipped } = compileFor(target.version.version);
  const value = applyEdits(start, edits);
  const differsOn = (version: string) => !sameJson(applyEdits(start, compileFor(version).edits), value);
  return {
    value,
    skipped: skipped.map(({ reason }) => reason),
    versionMatters: possibleVersions(target, config).some(differsOn),
  };
}

const setupsFor = (target: Target, change: Change): AgentSetup[] =>
  target.setups.filter((setup) => change.agent === undefined || setup.agent === change.agent);

function writeBootstrapFile(target: Target, draft: Draft, change: Change & { type: "bootstrap-file" }): void {
  const files = setupsFor(target, change).flatMap((setup) =>
    setup.bootstrap.filter((file) => file.name === change.name),
  );
  if (files.length === 0) {
    throw new UserError({
      en: `${change.name} is not one of the agent's bootstrap files.`,
      zh: `${change.name} 不是该智能体的引导文件。`,
    });
  }
  const secrets = knownSecrets(target.home);
  for (const path of new Set(files.map((file) => file.localPath))) {
    const original = draft.read(path) ?? "";
    // A browser's text box drops the byte order mark and turns every line ending into LF.
    const mark = original.startsWith("\ufeff") && !change.text.startsWith("\ufeff") ? "\ufeff" : "";
    const edited =
      original.includes("\r\n") && !change.text.includes("\r") ? change.text.replaceAll("\n", "\r\n") : change.text;
    draft.write(path, unmask(mark + edited, maskSecrets(original, secrets), original, change.name));
  }
}

export function compileInto(target: Target, draft: Draft, changes: Change[], own = draft): Compiled {
  const { value, ...compiled } = configAfter(
    target,
    configIn(target, draft).value,
    changes,
    configIn(target, own).value,
  );
  const plugin = installationFor(changes, value, target.home.stateDir, target.version.version);
  setConfig(target, draft, applyEdits(value, plugin.edits), own);
  for (const { path, text } of plugin.files) draft.write(path, text);
  for (const change of changes) if (change.type === "bootstrap-file") writeBootstrapFile(target, draft, change);
  return { ...compiled, skipped: [...compiled.skipped, ...plugin.skipped] };
}

/** Today's model of each cron job, by id; null where it uses the agent's. */
export const cronModelsOf = (target: Target): Record<string, string | null> =>
  Object.fromEntries(target.setups.flatMap((setup) => setup.cronJobs.map((job) => [job.id, job.model])));

export function cronModelsIn(target: Target, changes: Change[]): Record<string, string> {
  return Object.fromEntries(
    changes.flatMap((change) => {
      if (change.type !== "cron-model") return [];
      const jobs = setupsFor(target, change).flatMap((setup) => setup.cronJobs);
      return jobs
        .filter((job) => job.id === change.job || job.name === change.job)
        .map((job) => [job.id, change.model]);
    }),
  );
}

export function cronCommands(target: Target, wanted: Record<string, string | null>): OpenClawCommand[] {
  const today = cronModelsOf(target);
  const chatModelOf = (job: string) =>
    target.setups.find((setup) => setup.cronJobs.some(({ id }) => id === job))?.settings.chatModel;
  function edit(job: string, model: string | null): string[] | null {
    if (model === null && has(target.version.version, "clearableCronModel"))
      return ["cron", "edit", job, "--clear-model"];
    const named = model ?? chatModelOf(job);
    return named ? ["cron", "edit", job, "--model", named] : null;
  }
  return Object.entries(wanted).flatMap(([job, model]) => {
    const before = today[job];
    const args = before !== undefined && before !== model && edit(job, model);
    return args ? [{ args, undo: edit(job, before) }] : [];
  });
}
