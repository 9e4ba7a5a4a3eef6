// Reads openclaw.json as OpenClaw does: JSON5, with `$include` and `${VAR}`.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import JSON5 from "json5";
import { UserError } from "../../text/text";
import { readText } from "../home/files";
import { configPathOf, type Env } from "../home/locate";
import { type Home, localPath } from "../home/relocate";
import { isObject, type Json, type JsonObject, objectAt } from "./json";

const MAX_INCLUDE_DEPTH = 10;
/** Files that include each other many times over would otherwise take exponential time. */
const MAX_INCLUDES = 1000;

export interface LoadedConfig {
  path: string;
  /** With includes merged, and `${VAR}` as written. */
  raw: JsonObject;
  /** With `${VAR}` resolved where the variable is known. */
  value: JsonObject;
  /** The config file and all that it includes. */
  files: string[];
}

/** The message never quotes the text, which may hold a secret. */
export function parseConfigText(text: string, file: string): Json {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber: line, columnNumber: column } = error as { lineNumber?: number; columnNumber?: number };
    throw new UserError({
      en: `${file} is not valid JSON5: the first mistake is at line ${line}, column ${column}.`,
      zh: `${file} 不是有效的 JSON5：第一处错误在第 ${line} 行第 ${column} 列。`,
    });
  }
}

export const includedPath = (fromFile: string, reference: string): string => resolve(dirname(fromFile), reference);

/** Unlike in a merge patch, arrays are joined. */
function mergeIncluded(base: Json | undefined, over: Json): Json {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isObject(base) || !isObject(over)) return over;
  const merged = Object.entries(over).map(([key, value]) => [key, mergeIncluded(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** Merges a config with its includes. `read` gives a file's text, or null if there is none. */
export function resolveConfig(path: string, read: (path: string) => string | null) {
  const files: string[] = [];

  function load(file: string, chain: string[]): Json {
    if (chain.includes(file) || chain.length > MAX_INCLUDE_DEPTH || files.length > MAX_INCLUDES) {
      throw new UserError({
        en: `The config's includes go round in a circle or too deep at ${file}.`,
        zh: `配置的 $include 在 ${file} 处形成循环或嵌套过深。`,
      });
    }
    const text = read(file);
    if (text === null) {
      throw new UserError({
        en: `The config needs ${file}, which can't be read.`,
        zh: `配置需要 ${file}，但无法读取该文件。`,
      });
    }
    files.push(file);
    return expand(parseConfigText(text, file), file, [...chain, file]);
  }

  function expand(json: Json, file: string, chain: string[]): Json {
    if (Array.isArray(json)) return json.map((item) => expand(item, file, chain));
    if (!isObject(json)) return json;
    const { $include, ...siblings } = json;
    const own = Object.entries(siblings).map(([key, value]) => [key, expand(value, file, chain)]);
    if ($include === undefined) return Object.fromEntries(own);
    const parts = [$include].flat().map((reference) => load(includedPath(file, String(reference)), chain));
    return [...parts, ...(own.length > 0 ? [Object.fromEntries(own)] : [])].reduce(mergeIncluded, {});
  }

  const value = load(path, []);
  if (!isObject(value)) {
    throw new UserError({ en: `${path} does not hold an object of settings.`, zh: `${path} 的内容不是配置对象。` });
  }
  return { value, files: [...new Set(files)] };
}

/** Replaces `${NAME}` in every string. `$${NAME}` escapes it, and an unknown name stays as written. */
export function substituteEnv<T extends Json>(json: T, env: Env): T {
  const substitute = (_: string, value: unknown) =>
    typeof value === "string"
      ? value.replace(/\$(\$?)\{([A-Z_][A-Z\d_]*)\}/g, (all, escaped, name) =>
          escaped ? all.slice(1) : env[name] || all,
        )
      : value;
  return JSON.parse(JSON.stringify(json), substitute);
}

export const dotEnvPath = (home: Home): string => join(home.stateDir, ".env");

export const readDotEnv = (home: Home): Env => parseEnv(readText(dotEnvPath(home))?.trimStart() ?? "") as Env;

/** The variables that the gateway sees: its process's, then the home's `.env`, then the config's own. */
export function gatewayEnv(home: Home, config: JsonObject): Env {
  const inline = Object.entries({ ...objectAt(config, "env"), ...objectAt(config, "env.vars") });
  const own = Object.fromEntries(inline.flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])));
  return { ...own, ...readDotEnv(home), ...(home.kind === "live" ? home.env : {}) };
}

/** Null where the home has no config. Throws a `UserError` where it has one that can't be understood. */
export function readConfig(home: Home, onFile?: (path: string) => void): LoadedConfig | null {
  const path = configPathOf(home.stateDir, home.env);
  if (!existsSync(path)) return null;
  const locate = (file: string) => (file === path ? file : localPath(home, file));
  const { value: raw, files } = resolveConfig(path, (file) => {
    onFile?.(locate(file));
    return readText(locate(file));
  });
  return { path, raw, value: substituteEnv(raw, gatewayEnv(home, raw)), files: files.map(locate) };
}
