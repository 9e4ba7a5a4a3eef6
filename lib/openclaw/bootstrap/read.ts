// Reads an agent's bootstrap files from its workspace.
import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { countSlices } from "../../ledger/tokenizer";
import { maskSecrets } from "../../text/secrets";
import { type JsonObject, objectAt, textAt, textsAt, valueAt } from "../config/json";
import { defaultAgent, rosterEntry } from "../config/roster";
import { matchesGlob } from "../config/tools";
import type { AgentPlace } from "../home/agents";
import { readJson, readText, statOf } from "../home/files";
import { listDir } from "../home/locate";
import { isInside } from "../home/relocate";
import { type BootstrapFile, TOKEN_SLICE_CHARS } from "../setup";
import { has } from "../versions";
import { BOOTSTRAP_NAMES, baseName, versionLoads } from "./loading";

/** OpenClaw does not read a larger file. */
const MAX_BOOTSTRAP_BYTES = 2 * 1024 * 1024;
/** Choices in braces multiply. */
const MAX_BRACE_CHOICES = 16;
const STATE_FILES = ["openclaw-workspace-state.json", ".openclaw/workspace-state.json"];

interface Context {
  config: JsonObject;
  version: string;
  secrets: string[];
  /** The state database says that the workspace's first-run ritual is over. */
  setUp: boolean;
  watch(path: string): void;
}

function expandBraces(pattern: string): string[] {
  const [, before, choices, after] = pattern.match(/^(.*?)\{([^{}]*)\}(.*)$/) ?? [];
  return choices === undefined
    ? [pattern]
    : choices.split(",").flatMap((choice) => expandBraces(before + choice + after));
}

function expandGlob(dir: string, [segment, ...rest]: string[], watch: Context["watch"], depth = 0): string[] {
  if (segment === undefined) return [dir];
  if (!segment.includes("*")) return expandGlob(join(dir, segment), rest, watch, depth);
  const children = listDir(dir).filter((name) => !name.startsWith(".") && name !== "node_modules");
  const matching = children.filter((name) => matchesGlob(segment, name)).map((name) => join(dir, name));
  if (depth === 0) watch(dir);
  if (segment !== "**") return matching.flatMap((child) => expandGlob(child, rest, watch, depth + 1));
  const folders = depth < 8 ? matching.filter((child) => statOf(child)?.isDirectory()) : [];
  const deeper = folders.flatMap((child) => expandGlob(child, [segment, ...rest], watch, depth + 1));
  return [...expandGlob(dir, rest, watch, depth + 1), ...deeper];
}

/** What the extra-files hook adds. It takes only files that bear a bootstrap file's name. */
function extraNames(workspace: string, { config, version, watch }: Context): string[] {
  const hooks = objectAt(config, "hooks.internal");
  const hook = objectAt(hooks, ["entries", "bootstrap-extra-files"]);
  const hooksOn = has(version, "conditionalBootstrap") ? hooks.enabled !== false : hooks.enabled === true;
  if (!hooksOn || hook.enabled === false) return [];
  const patterns =
    ["paths", "patterns", "files"].map((key) => textsAt(hook, key)).find((list) => list.length > 0) ?? [];
  return patterns
    .filter((pattern) => pattern.split(",").length <= MAX_BRACE_CHOICES)
    .flatMap(expandBraces)
    .map((pattern) => resolve(workspace, pattern))
    .filter((pattern) => isInside(workspace, pattern))
    .flatMap((pattern) => expandGlob(workspace, relative(workspace, pattern).split(sep), watch))
    .map((path) => relative(workspace, path).replaceAll(sep, "/"))
    .filter((name) => versionLoads(baseName({ name }), version));
}

function overrideOf(name: string, place: AgentPlace, context: Context): BootstrapFile["override"] {
  const { config, version } = context;
  if (!has(version, "conditionalBootstrap")) return undefined;
  const own = (key: string) =>
    valueAt(rosterEntry(config, place.id)?.entry, key) ?? valueAt(config, `agents.defaults.${key}`);
  if (own("contextInjection") === "never") return "never";
  if (name === "HEARTBEAT.md") {
    if (place.id !== defaultAgent(config)) return "even-without-heartbeats";
    return own("heartbeat.includeSystemPromptSection") === false ? "heartbeats-only" : undefined;
  }
  if (name !== "BOOTSTRAP.md") return undefined;
  const states = STATE_FILES.map((file) => join(place.workspace, file));
  states.forEach(context.watch);
  return context.setUp || states.some((file) => textAt(readJson(file), "setupCompletedAt")) ? "never" : undefined;
}

/** OpenClaw does not follow a link out of the workspace. */
function readInside(workspace: string, path: string): string | null {
  if (!existsSync(path) || !isInside(realpathSync(workspace), realpathSync(path))) return null;
  return readText(path, MAX_BOOTSTRAP_BYTES);
}

export function readBootstrapFiles(place: AgentPlace, context: Context): BootstrapFile[] {
  const { workspace, writtenWorkspace } = place;
  const names = [...new Set([...BOOTSTRAP_NAMES, ...extraNames(workspace, context)])];
  for (const name of names) context.watch(join(workspace, name));
  // By the listing, because macOS and Windows would find MEMORY.md a second time as memory.md.
  const present = listDir(workspace);
  const separator = writtenWorkspace.includes("\\") ? "\\" : "/";

  const files = names.flatMap((name): BootstrapFile[] => {
    const extra = !BOOTSTRAP_NAMES.includes(name);
    const localPath = join(workspace, name);
    const isMemory = name.toLowerCase() === "memory.md";
    const raw = isMemory && !present.includes(name) ? null : readInside(workspace, localPath);
    if (raw === null && (extra || isMemory || !versionLoads(name, context.version))) return [];
    const override = overrideOf(name, place, context);
    return [
      {
        name,
        path: [writtenWorkspace, ...name.split("/")].join(separator),
        localPath,
        text: raw && maskSecrets(raw, context.secrets),
        tokensPerSlice: countSlices(raw ?? "", TOKEN_SLICE_CHARS),
        extra,
        ...(override && { override }),
      },
    ];
  });
  return files.some((file) => file.text !== null) ? files : [];
}
