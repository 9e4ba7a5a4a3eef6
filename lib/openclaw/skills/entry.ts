// The text of one skill in the catalogue.
import { has } from "../versions";

const ENTITIES = [
  ["&", "&amp;"],
  ["<", "&lt;"],
  [">", "&gt;"],
  ['"', "&quot;"],
  ["'", "&apos;"],
] as const;

export const escapeXml = (text: string): string =>
  /[&<>"']/.test(text) ? ENTITIES.reduce((all, [char, entity]) => all.replaceAll(char, entity), text) : text;

export const unescapeXml = (text: string): string =>
  ENTITIES.reduceRight((all, [char, entity]) => all.replaceAll(entity, char), text);

export const entryField = (tag: string, value: string): string => `    <${tag}>${escapeXml(value)}</${tag}>\n`;

/** Releases between these two features add a hash of each SKILL.md. */
export const listsSkillHashes = (version: string): boolean =>
  has(version, "compactSkillCatalogue") && !has(version, "shortenedSkillDescriptions");

/** An entry without its description. `hash` is 16 hex digits. */
export function bareEntry(name: string, location: string, version: string, hash = "3f9a0c71be52d846"): string {
  const hashField = listsSkillHashes(version) ? entryField("version", `sha256:${hash}`) : "";
  return `  <skill>\n${entryField("name", name)}${entryField("location", location)}${hashField}  </skill>\n`;
}
