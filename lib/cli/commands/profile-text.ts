// What the `profile` commands print.
import type { FileDiff, Review } from "../../profiles/review";
import type { Profile } from "../../profiles/saved";
import type { ProfileStatus } from "../../profiles/status";
import { ACCEPTED, EFFECTS, NOTHING_TO_CHANGE, RUN_YOURSELF } from "../../profiles/wording";
import type { Written } from "../../profiles/write";
import type { Locale } from "../../text/text";
import { table } from "../terminal";

const paragraphs = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

const diffText = ({ path, hunks }: FileDiff): string =>
  [
    `--- ${path}`,
    `+++ ${path}`,
    ...hunks.flatMap((hunk) => [`@@ -${hunk.oldStart} +${hunk.newStart} @@`, ...hunk.lines]),
  ].join("\n");

export function reviewText({ files, commands, notes, effect, blocked }: Review, locale: Locale): string {
  return paragraphs([
    ...files.map(diffText),
    commands.map((line) => `$ ${line}`).join("\n"),
    ...notes.map((note) => note[locale]),
    blocked?.text[locale],
    (files.length + commands.length > 0 ? EFFECTS[effect] : NOTHING_TO_CHANGE)[locale],
  ]);
}

export function writtenText({ review, validated, toRun }: Written, locale: Locale): string {
  const lines = toRun.flatMap(({ line, error }) => (error ? [error, line] : [line]));
  return paragraphs([
    reviewText(review, locale),
    validated && ACCEPTED[locale],
    review.files.length > 0 && { en: "Written.", zh: "已写入。" }[locale],
    lines.length > 0 && [RUN_YOURSELF[locale], ...lines].join("\n"),
  ]);
}

export function listText(profiles: Profile[], { active, drift }: ProfileStatus, locale: Locale): string {
  const header = { en: ["Profile", "Changes", ""], zh: ["方案", "更改数", ""] }[locale];
  const stateOf = ({ name, saved, changes }: Profile) => {
    if (name === active) return { en: "active", zh: "使用中" }[locale];
    return !saved && changes.length > 0 ? { en: "proposed from your history", zh: "根据历史记录建议" }[locale] : "";
  };
  const rows = profiles.map((profile) => [profile.name, String(profile.changes.length), stateOf(profile)]);
  const drifted = { en: `Changed elsewhere since: ${drift.join(", ")}`, zh: `之后被其他程序改动：${drift.join("、")}` };
  return paragraphs([table([header, ...rows], "lrl"), drift.length > 0 && drifted[locale]]);
}
