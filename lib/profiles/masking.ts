// Hides secrets in the files that a diff shows, and puts them back in text that was edited while masked.
import { diffLines } from "diff";
import JSON5 from "json5";
import { MASK, maskSecrets, redactConfig } from "../text/secrets";
import { UserError } from "../text/text";
import { applySplices, locateValues, type Node, type Splice } from "./json5/syntax";

function maskValues(text: string, node: Node, path: string[], splices: Splice[]): void {
  let previous: unknown;
  for (const { key, value } of node.members) {
    const at = node.kind === "array" ? path : [...path, key];
    if (value.kind !== "scalar") {
      maskValues(text, value, at, splices);
      continue;
    }
    const literal: unknown = JSON5.parse(text.slice(value.start, value.end));
    // An argument can be a secret because of the flag before it.
    const [, masked] = redactConfig([node.kind === "array" ? previous : null, literal], at);
    if (masked !== literal)
      splices.push({ start: value.start + 1, end: value.end - 1, text: JSON.stringify(masked).slice(1, -1) });
    previous = literal;
  }
}

/** Values are masked by their keys, however they are quoted or escaped, and comments by what they look like. */
export function maskConfigText(text: string, secrets: string[]): string {
  const splices: Splice[] = [];
  maskValues(text, locateValues(text), [], splices);
  return maskSecrets(applySplices(text, splices), secrets);
}

/** A lone mask character is a bullet. */
const MASKED_WORD = new RegExp(`[!-~]{0,40}${MASK}{4,}`, "g");

/** `masked` is `original` with its secrets hidden at the same length, and `edited` was made from it. */
export function unmask(edited: string, masked: string, original: string, name: string): string {
  if (masked === original) return edited;
  const candidates = new Map<string, Set<string>>();
  for (const { 0: word, index } of masked.matchAll(MASKED_WORD)) {
    candidates.set(word, (candidates.get(word) ?? new Set<string>()).add(original.slice(index, index + word.length)));
  }
  const restore = (word: string): string => {
    const [only, other] = candidates.get(word) ?? [];
    if (only !== undefined && other === undefined) return only;
    throw new UserError({
      en: `A hidden secret in ${name} was changed or can't be told from another. Leave its line as it was, or delete it.`,
      zh: `${name} 中被隐藏的密钥已被改动，或无法与其他密钥区分。请保持该行不变，或将其删除。`,
    });
  };

  let at = 0;
  let text = "";
  for (const { value, added, removed } of diffLines(masked, edited)) {
    if (added) text += value.replace(MASKED_WORD, restore);
    else if (!removed) text += original.slice(at, at + value.length);
    if (!added) at += value.length;
  }
  return text;
}
