// Sizes the skill catalogue as each version fits it under its cap. Pure, and with no tokenizer.
import type { Settings } from "../settings";
import type { Skill } from "../setup";
import { has } from "../versions";
import { bareEntry, entryField, escapeXml, listsSkillHashes } from "./entry";

export type CatalogueForm = "full" | "shortened" | "names";

export interface Catalogue {
  entries: { name: string; chars: number; tokens: number }[];
  /** The instructions, the outer tags and the notice that the cap was reached. */
  overheadChars: number;
  overheadTokens: number;
  chars: number;
  tokens: number;
  form: CatalogueForm;
  /** Skills that are on, but did not fit. */
  dropped: string[];
}

interface Layout {
  form: CatalogueForm;
  count: number;
  /** The longest that a description may be; unset for no limit. */
  clip?: number;
  silent?: boolean;
}

const DESCRIPTION_TAG_CHARS = entryField("description", "").length;
const DESCRIPTION_TAG_TOKENS = 6;
const PROSE_CHARS_PER_TOKEN = 4.7;
const LONGEST_CLIP = 220;

/** Lengths of the fixed text around the entries. */
function frameChars(form: CatalogueForm, version: string): number {
  if (has(version, "shortenedSkillDescriptions")) return { full: 370, shortened: 378, names: 363 }[form];
  return (form === "full" ? 368 : 361) + (listsSkillHashes(version) ? 91 : 0);
}

function noticeChars({ form, count, silent }: Layout, total: number): number {
  if (silent || (form === "full" && count === total)) return 0;
  const how = form === "names" ? "descriptions omitted" : "descriptions shortened";
  const what =
    count < total
      ? `truncated: included ${count} of ${total}${form === "full" ? "" : ` (compact format, ${how})`}`
      : `catalog using compact format (${how})`;
  return `⚠️ Skills ${what}. Run \`openclaw skills check\` to audit.`.length;
}

/** Characters of the description as sent, escapes included. */
function descriptionChars(skill: Skill, clip: number | undefined): number {
  if (skill.estimated) return Math.min(skill.descriptionChars, clip ?? skill.descriptionChars);
  if (clip === undefined) return escapeXml(skill.description).length;
  const flat = skill.description.replace(/\s+/g, " ").trim();
  const head = flat.slice(0, clip - 3).replace(/[\ud800-\udbff]$/, "");
  return escapeXml(flat.length <= clip ? flat : `${head.trimEnd()}...`).length;
}

/** The largest number from `low` to `high` that fits; `low` if none does. */
function largest(low: number, high: number, fits: (candidate: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.ceil((low + high) / 2);
  return fits(middle) ? largest(middle, high, fits) : largest(low, middle - 1, fits);
}

function measurer(skills: Skill[], version: string) {
  const bare = new Map(skills.map((skill) => [skill, bareEntry(skill.name, skill.location, version).length]));
  const entry = (skill: Skill, { form, clip }: Layout): number =>
    (bare.get(skill) ?? 0) + (form === "names" ? 0 : DESCRIPTION_TAG_CHARS + descriptionChars(skill, clip));
  const overhead = (layout: Layout): number => {
    const notice = noticeChars(layout, skills.length);
    return layout.count === 0 ? notice : frameChars(layout.form, version) + (notice && notice + 1);
  };
  const total = (layout: Layout): number =>
    skills.slice(0, layout.count).reduce((sum, skill) => sum + entry(skill, layout), overhead(layout));
  return { entry, overhead, total };
}

function chooseLayout(skills: Skill[], settings: Settings, version: string, size: (layout: Layout) => number): Layout {
  const most = Math.min(skills.length, settings.maxSkillsInPrompt);
  const fits = (layout: Layout) => size(layout) <= settings.maxSkillsPromptChars;

  if (!has(version, "compactSkillCatalogue")) {
    // The cap is measured without the notice, and before paths are shortened.
    const saved = (count: number) =>
      skills.slice(0, count).reduce((sum, skill) => sum + skill.fullLocationChars - skill.location.length, 0);
    const fitsEarly = (count: number) =>
      size({ form: "full", count, silent: true }) + saved(count) <= settings.maxSkillsPromptChars;
    return { form: "full", count: largest(0, most, fitsEarly) };
  }

  const full: Layout = { form: "full", count: most };
  if (fits(full)) return full;
  const namesThatFit = (silent: boolean): Layout => {
    const names = (count: number): Layout => ({ form: "names", count, silent });
    return names(fits(names(most)) ? most : largest(0, most, (count) => fits(names(count))));
  };
  const noticed = namesThatFit(false);
  if (!has(version, "shortenedSkillDescriptions")) return noticed;

  // Under a very small cap the notice gives way to the skills.
  if (noticed.count === 0 && most > 0 && fits({ ...full, silent: true })) return { ...full, silent: true };
  const count = noticed.count || namesThatFit(true).count;
  const names: Layout = { form: "names", count, silent: !fits({ form: "names", count }) };
  const shortened = (clip: number): Layout => ({ ...names, form: "shortened", clip });
  if (count === 0 || !fits(shortened(4))) return names;
  return shortened(largest(4, LONGEST_CLIP, (clip) => fits(shortened(clip))));
}

/** Newer releases shorten descriptions again where the catalogue is large for the model's window. */
function fitToWindow(layout: Layout, contextWindow: number, size: (layout: Layout) => number): Layout {
  const target = Math.floor(contextWindow / 5);
  if (layout.form === "names" || size(layout) <= target) return layout;
  const longest = layout.clip ?? LONGEST_CLIP;
  return { ...layout, clip: largest(Math.min(64, longest), longest, (clip) => size({ ...layout, clip }) <= target) };
}

/** Takes all of an agent's skills, in catalogue order, and lists those without a gate. */
export function buildCatalogue(
  allSkills: readonly Skill[],
  settings: Settings,
  version: string,
  contextWindow = Number.POSITIVE_INFINITY,
): Catalogue {
  const skills = allSkills.filter((skill) => skill.gate === null);
  const measure = measurer(skills, version);
  const capped = chooseLayout(skills, settings, version, measure.total);
  const layout = has(version, "shortenedSkillDescriptions")
    ? fitToWindow(capped, contextWindow, measure.total)
    : capped;

  const entries = skills.slice(0, layout.count).map((skill) => {
    const share = layout.clip ? descriptionChars(skill, layout.clip) / (descriptionChars(skill, undefined) || 1) : 1;
    const described = layout.form === "names" ? 0 : DESCRIPTION_TAG_TOKENS + skill.descriptionTokens * share;
    return { name: skill.name, chars: measure.entry(skill, layout), tokens: skill.entryTokens + described };
  });
  // Without a notice the text starts with two line breaks, which count against the cap but are not sent.
  const trimmed = layout.count > 0 && noticeChars(layout, skills.length) === 0 ? 2 : 0;
  const overheadChars = measure.overhead(layout) - trimmed;
  const overheadTokens = overheadChars / PROSE_CHARS_PER_TOKEN;
  return {
    entries,
    overheadChars,
    overheadTokens,
    chars: entries.reduce((sum, entry) => sum + entry.chars, overheadChars),
    tokens: entries.reduce((sum, entry) => sum + entry.tokens, overheadTokens),
    form: layout.form === "full" && layout.clip !== undefined ? "shortened" : layout.form,
    dropped: skills.slice(layout.count).map((skill) => skill.name),
  };
}
