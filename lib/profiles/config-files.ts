// The config as one value over all the files that it includes. Each edit goes to the file that owns its key.
import JSON5 from "json5";
import { isObject, type Json, type JsonObject, sameJson, valueAt } from "../openclaw/config/json";
import { includedPath, parseConfigText, resolveConfig } from "../openclaw/config/read";
import { localPath } from "../openclaw/home/relocate";
import { UserError } from "../text/text";
import type { Draft } from "./draft";
import { rewriteJson5 } from "./json5/rewrite";
import type { Target } from "./target";

type Maybe = Json | undefined;
type Place = Pick<Target, "home" | "configPath">;

const locate = ({ home, configPath }: Place, file: string): string =>
  file === configPath ? file : localPath(home, file);

/** `${VAR}` stays as written. A home without a config has an empty one in no files. */
export function configIn(place: Place, draft: Draft): { value: JsonObject; files: string[] } {
  if (draft.read(place.configPath) === null) return { value: {}, files: [] };
  const { value, files } = resolveConfig(place.configPath, (file) => draft.read(locate(place, file)));
  return { value, files: files.map((file) => locate(place, file)) };
}

const sameItem = (a: Json, b: Json): boolean =>
  isObject(a) && isObject(b) && a.id !== undefined ? a.id === b.id : sameJson(a, b);

/**
 * Shares a wanted value out among layers that OpenClaw merges: objects by key, arrays end to end, and otherwise the
 * last one wins. What is new goes to the last layer that has its parent.
 */
function shareOut(layers: Maybe[], merged: Maybe, wanted: Maybe): Maybe[] {
  if (sameJson(merged, wanted)) return layers;
  if (wanted === undefined) return layers.map(() => undefined);
  const last = layers.findLastIndex((layer) => layer !== undefined);

  if (isObject(merged) && isObject(wanted)) {
    const shares = layers.map((layer) => new Map(Object.entries(isObject(layer) ? layer : {})));
    for (const key of Object.keys({ ...merged, ...wanted })) {
      const parts = layers.map((layer) => valueAt(layer, [key]));
      const [from, to] = [valueAt(merged, [key]), valueAt(wanted, [key])];
      const next = from === undefined ? parts.with(last, to) : shareOut(parts, from, to);
      next.forEach(
        (part, index) => void (part === undefined ? shares[index]?.delete(key) : shares[index]?.set(key, part)),
      );
    }
    return layers.map((layer, index) => (isObject(layer) ? Object.fromEntries(shares[index] ?? []) : layer));
  }
  if (Array.isArray(merged) && Array.isArray(wanted) && layers.filter(Array.isArray).length > 1) {
    const added = wanted.filter((item) => !merged.some((other) => sameItem(item, other)));
    const staying = (list: Json[]) =>
      list.flatMap((item) => wanted.filter((other) => sameItem(item, other)).slice(0, 1));
    return layers.map((layer, index) =>
      Array.isArray(layer) ? [...staying(layer), ...(index === last ? added : [])] : layer,
    );
  }
  return layers.with(last, wanted);
}

/** `earlier` supplies the text of values that come back. */
export function setConfig(place: Place, draft: Draft, wanted: JsonObject, earlier = draft): void {
  const read = (file: string) => draft.read(locate(place, file));
  const expand = (json: Json, file: string): Maybe =>
    resolveConfig(file, (other) => (other === file ? JSON5.stringify({ json }) : read(other))).value.json;

  function assignFile(file: string, value: Json): void {
    const text = read(file) ?? "{}";
    const next = assign(parseConfigText(text, file), file, value);
    draft.write(locate(place, file), rewriteJson5(text, next, earlier.read(locate(place, file)) ?? undefined));
  }

  /** What `own`, as it stands in `file`, must become for it to expand to `value`. */
  function assign(own: Maybe, file: string, value: Json): Json {
    if (own === undefined || !JSON.stringify(own).includes('"$include"')) return value;
    const merged = expand(own, file);
    if (sameJson(merged, value)) return own;
    if (Array.isArray(own) && Array.isArray(merged) && Array.isArray(value)) {
      return value.map((item) => assign(own[merged.findIndex((other) => sameItem(item, other))], file, item));
    }
    if (!isObject(own)) return value;
    if (own.$include === undefined) {
      if (!isObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, assign(valueAt(own, [key]), file, item)]),
      );
    }

    const { $include, ...siblings } = own;
    const references = [$include].flat().map(String);
    const layers = references.map((reference) => expand({ $include: reference }, file));
    const shares = shareOut(
      [...layers, Object.keys(siblings).length > 0 ? expand(siblings, file) : undefined],
      merged,
      value,
    );
    references.forEach((reference, index) => {
      if (!sameJson(layers[index], shares[index])) assignFile(includedPath(file, reference), shares[index] ?? {});
    });
    const rest = assign(siblings, file, shares.at(-1) ?? {});
    return { $include, ...(isObject(rest) ? rest : {}) };
  }

  if (sameJson(configIn(place, draft).value, wanted)) return;
  if (read(place.configPath) === null) {
    throw new UserError({
      en: `There is no config at ${place.configPath}. Run “openclaw setup” first.`,
      zh: `${place.configPath} 处没有配置文件。请先运行“openclaw setup”。`,
    });
  }
  assignFile(place.configPath, wanted);
  if (sameJson(configIn(place, draft).value, wanted)) return;
  throw new UserError({
    en: "The change can't be written without also changing something else, because the config includes one file in several places. Apply the merge patch by hand.",
    zh: "配置在多处引入了同一个文件，写入此更改会连带改动其他内容。请手动应用合并补丁。",
  });
}
