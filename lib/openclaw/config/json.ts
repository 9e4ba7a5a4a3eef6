// Reading and changing JSON whose shape nobody has checked.
export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
/** A number indexes an array. */
export type JsonPath = readonly (string | number)[];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const pathOf = (path: JsonPath | string): JsonPath => (typeof path === "string" ? path.split(".") : path);

/** A path given as a string is split at its dots. */
export function valueAt(json: Json | undefined, path: JsonPath | string): Json | undefined {
  let value = json;
  for (const key of pathOf(path)) {
    if (Array.isArray(value)) value = typeof key === "number" ? value[key] : undefined;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

export function objectAt(json: Json | undefined, path: JsonPath | string): JsonObject {
  const value = valueAt(json, path);
  return isObject(value) ? value : {};
}

export const asText = (value: Json | undefined): string | undefined =>
  typeof value === "string" ? value.trim() || undefined : undefined;

export const asCount = (value: Json | undefined): number | undefined =>
  typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;

export const asFlag = (value: Json | undefined): boolean | undefined =>
  typeof value === "boolean" ? value : undefined;

export const asTexts = (value: Json | undefined): string[] | undefined =>
  Array.isArray(value) ? value.flatMap((item) => asText(item) ?? []) : undefined;

export const textAt = (json: Json | undefined, path: JsonPath | string) => asText(valueAt(json, path));

export const textsAt = (json: Json | undefined, path: JsonPath | string) => asTexts(valueAt(json, path)) ?? [];

export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isObject(a) || !isObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => sameJson(a[key], b[key]));
}

function replaced(json: Json | undefined, path: JsonPath, value: Json | undefined): Json | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = replaced(valueAt(json, [key]), rest, value);
  if (typeof key === "number") {
    return (Array.isArray(json) ? json : []).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  }
  const { [key]: _, ...others } = isObject(json) ? json : {};
  return child === undefined ? others : { ...(isObject(json) ? json : {}), [key]: child };
}

/** A copy with `value` at `path`, whose missing parents are created. `undefined` deletes. */
export function withValue(json: JsonObject, path: JsonPath | string, value: Json | undefined): JsonObject {
  if (sameJson(valueAt(json, path), value)) return json;
  const result = replaced(json, pathOf(path), value);
  return isObject(result) ? result : {};
}

/** RFC 7386: objects merge, arrays replace, null deletes. */
export function mergePatch(target: Json | undefined, patch: JsonObject): JsonObject {
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isObject(value) ? mergePatch(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

/** The merge patch that turns one object into the other. */
export function patchBetween(before: JsonObject, after: JsonObject): JsonObject {
  const changed = Object.keys({ ...before, ...after }).filter((key) => !sameJson(before[key], after[key]));
  return Object.fromEntries(
    changed.map((key) => {
      const [from, to] = [before[key], after[key]];
      return [key, isObject(from) && isObject(to) ? patchBetween(from, to) : (to ?? null)];
    }),
  );
}
