// What installing the plugin changes in a home. lib/profiles shows it as a diff and writes it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundlePath } from "../install/paths";
import type { ConfigEdit } from "../openclaw/config/edits";
import { type JsonObject, textsAt, valueAt } from "../openclaw/config/json";
import type { Change } from "../openclaw/scenario";
import { has } from "../openclaw/versions";
import type { Text } from "../text/text";
import { MANIFEST, PACKAGE } from "./manifest";
import { PLUGIN_ID, type PluginOptions, readOptions } from "./options";
import { learnedFile, pluginDir, seedFile } from "./places";

export const ENTRY = ["plugins", "entries", PLUGIN_ID];
const ALLOW = ["plugins", "allow"];

export const optionsIn = (config: JsonObject): PluginOptions => readOptions(valueAt(config, [...ENTRY, "config"]));

const isInUse = ({ router, guard }: PluginOptions): boolean =>
  router.enabled || guard.maxFailedRepeats !== null || Object.keys(guard.resultCaps).length > 0;

/** Why the plugin could not run in this home; null if it can. */
export function obstacleTo(config: JsonObject, version: string): Text | null {
  if (!has(version, "toolResultMiddleware")) {
    return {
      en: `OpenClaw ${version} lacks the hooks that the plugin needs. It works from 2026.5.28 on.`,
      zh: `OpenClaw ${version} 缺少插件所需的钩子。插件需要 2026.5.28 或更高版本。`,
    };
  }
  if (valueAt(config, "plugins.enabled") === false || textsAt(config, "plugins.deny").includes(PLUGIN_ID)) {
    return {
      en: "Your config forbids this plugin, with plugins.enabled or plugins.deny. Lift that first.",
      zh: "你的配置通过 plugins.enabled 或 plugins.deny 禁止了此插件，请先解除。",
    };
  }
  return null;
}

export function pluginFiles(stateDir: string): { path: string; text: string }[] {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  return Object.entries({
    "index.js": readFileSync(bundlePath("plugin"), "utf8"),
    "openclaw.plugin.json": json(MANIFEST),
    "package.json": json(PACKAGE),
  }).map(([name, text]) => ({ path: join(pluginDir(stateDir), name), text }));
}

/** Loads the plugin. Only the router is given access to conversations. */
export function loadingEdits(config: JsonObject): ConfigEdit[] {
  const allowed = textsAt(config, ALLOW);
  const edits: ConfigEdit[] = [{ path: [...ENTRY, "enabled"], value: true }];
  if (optionsIn(config).router.enabled)
    edits.push({ path: [...ENTRY, "hooks", "allowConversationAccess"], value: true });
  if (allowed.length > 0 && !allowed.includes(PLUGIN_ID)) edits.push({ path: ALLOW, value: [...allowed, PLUGIN_ID] });
  return edits;
}

export function removal(stateDir: string, config: JsonObject) {
  const others = textsAt(config, ALLOW).filter((id) => id !== PLUGIN_ID);
  const edits: ConfigEdit[] = [{ path: ENTRY, value: undefined }];
  // An empty list would allow every plugin.
  if (others.length > 0) edits.push({ path: ALLOW, value: others });
  const paths = [...pluginFiles(stateDir).map(({ path }) => path), seedFile(stateDir), learnedFile(stateDir)];
  return { edits, files: paths.map((path) => ({ path, text: null })) };
}

const needsPlugin = (change: Change): boolean =>
  change.type === "settings" &&
  ["skillRouter", "toolResultCaps", "maxFailedRepeats"].some((setting) => setting in change.values);

/** What else must be written for changes to take effect. `config` is the one with those changes made. */
export function installationFor(changes: Change[], config: JsonObject, stateDir: string, version: string) {
  const wanted = changes.some(needsPlugin) && isInUse(optionsIn(config));
  const obstacle = wanted ? obstacleTo(config, version) : null;
  if (!wanted || obstacle) return { edits: [], files: [], skipped: obstacle ? [obstacle] : [] };
  return { edits: loadingEdits(config), files: pluginFiles(stateDir), skipped: [] };
}
