// Takes back a change to a config value that has been edited since, keeping the later edits.
import { isObject, type Json, type JsonObject, sameJson, valueAt } from "../openclaw/config/json";

type Maybe = Json | undefined;

/** The same value at three times: before our change, as we wrote it, and now. */
export interface Versions<T> {
  before: T;
  written: T;
  now: T;
}

export interface Merged {
  value: Maybe;
  /** Dotted keys that we changed and that have been changed again since. */
  drifted: string[];
}

const own = (value: Maybe, key: string): Maybe => valueAt(value, [key]);

const isNamedList = (value: Maybe): value is JsonObject[] =>
  Array.isArray(value) && value.every((item) => isObject(item) && typeof item.id === "string");

const byId = (list: JsonObject[]): JsonObject => Object.fromEntries(list.map((item) => [item.id, item]));

/** An agent's `skills`: unset allows all, where for the other lists unset is the same as empty. */
const isAllowlist = (path: string[]): boolean => path[0] !== "skills" && path.at(-1) === "skills";

export function takeBack({ before, written, now }: Versions<Maybe>, path: string[] = []): Merged {
  if (sameJson(before, written)) return { value: now, drifted: [] };
  if (sameJson(now, written)) return { value: before, drifted: [] };
  const drifted = [path.join(".")];

  if (isObject(written) && isObject(now) && (before === undefined || isObject(before))) {
    return takeBackObject({ before, written, now }, path);
  }
  const earlier = before ?? [];
  if (!Array.isArray(earlier) || !Array.isArray(written) || !Array.isArray(now)) return { value: now, drifted };

  if (written.length > 0 && isNamedList(earlier) && isNamedList(written) && isNamedList(now)) {
    const merged = takeBackObject({ before: byId(earlier), written: byId(written), now: byId(now) }, path);
    const ids = new Set([...now, ...earlier].map((item) => String(item.id)));
    return { value: [...ids].flatMap((id) => own(merged.value, id) ?? []), drifted: merged.drifted };
  }

  const lacks = (list: Json[]) => (item: Json) => !list.some((other) => sameJson(other, item));
  if (before === undefined && isAllowlist(path)) return { value: written.some(lacks(now)) ? now : undefined, drifted };
  const added = written.filter(lacks(earlier));
  const removed = earlier.filter(lacks(written));
  const value = [...now.filter(lacks(added)), ...removed.filter(lacks(now))];
  const intact = !added.some(lacks(now)) && removed.every(lacks(now));
  return { value: before === undefined && value.length === 0 ? undefined : value, drifted: intact ? [] : drifted };
}

function takeBackObject({ before, written, now }: Versions<JsonObject | undefined>, path: string[]): Merged {
  const entries: [string, Json][] = [];
  const drifted: string[] = [];
  for (const key of new Set([now, before, written].flatMap((object) => Object.keys(object ?? {})))) {
    const merged = takeBack({ before: own(before, key), written: own(written, key), now: own(now, key) }, [
      ...path,
      key,
    ]);
    if (merged.value !== undefined) entries.push([key, merged.value]);
    drifted.push(...merged.drifted);
  }
  return { value: before === undefined && entries.length === 0 ? undefined : Object.fromEntries(entries), drifted };
}
