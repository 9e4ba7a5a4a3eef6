// Takes back the last change that Clawback made to a home. Doing it again takes back the one before.
import { UserError } from "../text/text";
import { Draft } from "./draft";
import { type JournalEntry, lastEntry, saveEntry } from "./journal";
import { PRINTED_ID, shellLine } from "./openclaw-command";
import { guardSize, type Operation } from "./proposal";
import { type Review, reviewOf } from "./review";
import { takeBackFiles } from "./take-back";
import type { Target } from "./target";
import { runCommands, type Written, writeFiles } from "./write";

/** `expected` is the entry that the user means, where a page may have been open while other changes were made. */
async function prepareUndo(target: Target, expected?: number): Promise<Operation & { entry: JournalEntry }> {
  const entry = lastEntry(target.dir);
  if (!entry) throw new UserError({ en: "There is no change to undo.", zh: "没有可撤销的更改。" });
  if (expected !== undefined && expected !== entry.id) {
    throw new UserError({
      en: "This is no longer the last change. Reload the page to see what can be undone.",
      zh: "这已不是最近一次更改。请刷新页面，查看可撤销的内容。",
    });
  }
  const today = new Draft();
  const next = today.copy();
  const kept = takeBackFiles(target.dir, entry.files, next);
  const reversible = entry.commands.filter(({ undo }) => undo && !undo.includes(PRINTED_ID));
  const skipped = entry.commands
    .filter((command) => !reversible.includes(command))
    .map(({ args }) => shellLine(["openclaw", ...args.slice(0, 2)]))
    .map((line) => ({
      en: `Clawback can't take back what “${line}” did. If it was run, reverse it yourself.`,
      zh: `Clawback 无法撤销“${line}”的操作。如果已运行，请自行还原。`,
    }));
  const commands = reversible.toReversed().map(({ undo }) => ({ args: undo ?? [], undo: null }));
  return { entry, today, next, commands, skipped, kept, versionMatters: false, padded: await guardSize(target, next) };
}

export const reviewUndo = async (target: Target, entry?: number): Promise<Review> =>
  reviewOf(target, await prepareUndo(target, entry));

export async function applyUndo(target: Target, reviewId: string, entry?: number): Promise<Written> {
  const operation = await prepareUndo(target, entry);
  const written = await writeFiles(target, operation, reviewId, (replace) => {
    replace();
    saveEntry(target.dir, { ...operation.entry, undoneAt: Date.now() });
  });
  const { toRun } = await runCommands(target, operation, written.review.runsCommands);
  return { ...written, toRun };
}
