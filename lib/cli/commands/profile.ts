import { applyProposal, reviewProposal } from "../../profiles/apply";
import { loadForProfile, readInput } from "../../profiles/load-scenario";
import type { Review } from "../../profiles/review";
import {
  copyProfile,
  deleteProfile,
  exportProfile,
  getProfile,
  importProfile,
  type Profile,
  profileNames,
  renameProfile,
  saveProfile,
} from "../../profiles/saved";
import { profileStatus } from "../../profiles/status";
import { type Target, targetOf } from "../../profiles/target";
import { applyUndo, reviewUndo } from "../../profiles/undo";
import type { Written } from "../../profiles/write";
import { withStore } from "../../store/command-store";
import { UserError } from "../../text/text";
import type { Command, CommandContext, CommandResult } from "../command";
import { listText, reviewText, writtenText } from "./profile-text";

interface Action {
  /** The words that follow the action's name. */
  takes: string[];
  run(target: Target, words: string[], context: CommandContext): Promise<CommandResult>;
}

const stringOf = (option: string | boolean | undefined) => (typeof option === "string" ? option : undefined);

function saved({ name, changes }: Profile, { locale }: CommandContext): CommandResult {
  const text = {
    en: `Saved "${name}". Changes in it: ${changes.length}.`,
    zh: `已保存“${name}”，共 ${changes.length} 项更改。`,
  };
  return { json: { name, changes }, text: text[locale] };
}

const reviewJson = (review: Review) => ({
  ...review,
  changed: review.files.length + review.commands.length > 0,
  notes: review.notes.map((note) => note.en),
  blocked: review.blocked?.text.en ?? null,
});

/** Shows the diff, and writes only with `--yes`. */
async function confirmed(
  review: Review,
  context: CommandContext,
  write: () => Promise<Written>,
): Promise<CommandResult> {
  const { locale, options } = context;
  if (review.blocked?.reason === "version") {
    const { en, zh } = review.blocked.text;
    throw new UserError({ en: `${en} Pass it as --openclaw-version.`, zh: `${zh}请用 --openclaw-version 传入。` });
  }
  if (!options.yes) {
    context.progress(reviewText(review, locale));
    throw new UserError({
      en: "Nothing was written. Add --yes to go ahead.",
      zh: "未写入任何内容。加上 --yes 即可执行。",
    });
  }
  const written = await write();
  const { validated, toRun } = written;
  return {
    json: { ...reviewJson(review), validated, toRun },
    text: writtenText(written, locale),
    exitCode: toRun.some(({ error }) => error !== null) ? 1 : 0,
  };
}

const ACTIONS: Record<string, Action> = {
  list: {
    takes: [],
    async run(target, _, { locale }) {
      const status = profileStatus(target);
      const profiles = await Promise.all(profileNames(target).map((name) => getProfile(target, name)));
      const rows = profiles.map(({ name, saved, changes }) => ({
        name,
        active: name === status.active,
        saved,
        changes,
      }));
      return { json: { ...status, profiles: rows }, text: listText(profiles, status, locale) };
    },
  },
  save: {
    takes: ["NAME"],
    async run(target, [name = ""], context) {
      const { options, locale } = context;
      const { scenario, leftOut } = loadForProfile(target, {
        scenario: stringOf(options.scenario),
        patch: stringOf(options.patch),
      });
      const agent = stringOf(options.agent);
      const changes = scenario.changes.map((change) => (agent ? { agent, ...change } : change));
      const profile = saveProfile(target, name, changes);
      for (const note of leftOut) context.progress(note[locale]);
      const json = { name: profile.name, changes: profile.changes, leftOut: leftOut.map((note) => note.en) };
      return { ...saved(profile, context), json };
    },
  },
  diff: {
    takes: ["NAME"],
    async run(target, [profile], { locale }) {
      const review = await reviewProposal(target, { profile });
      return { json: reviewJson(review), text: reviewText(review, locale) };
    },
  },
  apply: {
    takes: ["NAME"],
    async run(target, [profile], context) {
      const review = await reviewProposal(target, { profile });
      return confirmed(review, context, () => applyProposal(target, { profile }, review.id));
    },
  },
  undo: {
    takes: [],
    async run(target, _, context) {
      const review = await reviewUndo(target);
      return confirmed(review, context, () => applyUndo(target, review.id));
    },
  },
  copy: {
    takes: ["NAME", "NEW"],
    run: async (target, [name = "", copy = ""], context) => saved(await copyProfile(target, name, copy), context),
  },
  rename: {
    takes: ["NAME", "NEW"],
    run: async (target, [name = "", next = ""], context) => saved(await renameProfile(target, name, next), context),
  },
  delete: {
    takes: ["NAME"],
    async run(target, [name = ""], { locale }) {
      await deleteProfile(target, name);
      return { json: { deleted: name }, text: { en: `Deleted "${name}".`, zh: `已删除“${name}”。` }[locale] };
    },
  },
  export: {
    takes: ["NAME"],
    async run(target, [name = ""]) {
      const text = exportProfile(await getProfile(target, name));
      return { json: JSON.parse(text), text };
    },
  },
  import: {
    takes: ["FILE"],
    run: async (target, [path = ""], context) => saved(importProfile(target, readInput(path), path), context),
  },
};

export const command: Command = {
  takesWords: true,
  options: { scenario: { type: "string" }, patch: { type: "string" }, yes: { type: "boolean", short: "y" } },
  async run(context) {
    const [name = "list", ...words] = context.args;
    const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
    if (action?.takes.length !== words.length) {
      const forms = Object.entries(ACTIONS).map(([word, { takes }]) => [word, ...takes].join(" "));
      throw new UserError({
        en: `“profile” takes one of: ${forms.join(", ")}.`,
        zh: `“profile”的用法：${forms.join("、")}。`,
      });
    }
    return withStore(context, async ({ store, home }) => action.run(await targetOf(store, home?.id), words, context));
  },
};
