// The only code that changes a user's OpenClaw: validate, lock, journal, replace the files, run the commands.
import { mkdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { listDir } from "../openclaw/home/locate";
import { maskSecrets } from "../text/secrets";
import { UserError } from "../text/text";
import { configIn } from "./config-files";
import type { FileChange } from "./draft";
import { isProgram, readExactly, replaceFile } from "./files";
import { withConfigLock } from "./lock";
import { type OpenClawCommand, PRINTED_ID, runOpenClaw } from "./openclaw-command";
import type { Operation } from "./proposal";
import { commandLine, configFilesOf, type Review, reviewOf, secretsOf } from "./review";
import type { Target } from "./target";
import { validate } from "./validate";

export interface Written {
  review: Review;
  /** OpenClaw itself accepted the config. */
  validated: boolean;
  /** Command lines that the user still has to run, with the error of any that Clawback tried. */
  toRun: { line: string; error: string | null }[];
}

const stale = () =>
  new UserError({
    en: "The files changed after the diff was shown, so nothing was written. Look at the new diff and apply again.",
    zh: "显示差异之后文件又发生了变化，因此未写入任何内容。请查看新的差异后重新应用。",
  });

function setFile(path: string, text: string | null): void {
  if (text !== null) replaceFile(path, text);
  else rmSync(path, { force: true });
}

/** A config may name a plugin only while its files exist, so they are there for the check. */
async function validateWithNewFiles(target: Target, operation: Operation, created: FileChange[]): Promise<boolean> {
  const folders = created.flatMap(({ path }) => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }) ?? []);
  try {
    for (const { path, after } of created) setFile(path, after);
    const [today, next] = [configIn(target, operation.today).value, configIn(target, operation.next).value];
    return await validate(target, today, next, secretsOf(target, operation));
  } finally {
    for (const { path, after } of created) if (readExactly(path) === after) rmSync(path);
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  }
}

/** Files come before the config that names them and go after it, so a kill at any point leaves a config that starts. */
function replaceAll(changes: FileChange[], config: Set<string>): void {
  const rank = ({ path, after }: FileChange) => (after === null ? 2 : config.has(path) ? 1 : 0);
  const done: FileChange[] = [];
  try {
    for (const change of changes.toSorted((a, b) => rank(a) - rank(b))) {
      setFile(change.path, change.after);
      done.unshift(change);
    }
  } catch (error) {
    for (const { path, before } of done) setFile(path, before);
    throw error;
  }
  // OpenClaw warns about a plugin folder with nothing in it.
  for (const folder of new Set(
    changes.filter(({ path, after }) => after === null && isProgram(path)).map(({ path }) => dirname(path)),
  )) {
    if (listDir(folder).length === 0) rmdirSync(folder);
  }
}

/** `record` runs under the lock, and calls `replace` once it has kept what an undo needs. */
export async function writeFiles(
  target: Target,
  operation: Operation,
  reviewId: string,
  record: (replace: () => void) => void,
): Promise<Omit<Written, "toRun">> {
  const review = reviewOf(target, operation);
  if (review.blocked) throw new UserError(review.blocked.text);
  if (review.id !== reviewId) throw stale();

  const changes = operation.next.changes();
  const created = changes.filter(({ before }) => before === null);
  const validated = review.validates && (await validateWithNewFiles(target, operation, created));
  await withConfigLock(target.configPath, () => {
    if (!operation.today.isFresh()) throw stale();
    record(() => replaceAll(changes, configFilesOf(target, operation)));
  });
  return { review, validated };
}

/** Stops at the first that fails. `commands` comes back with the ids that their undoing needs. */
export async function runCommands(target: Target, operation: Operation, run: boolean) {
  const secrets = secretsOf(target, operation);
  const toRun: Written["toRun"] = [];
  const commands: OpenClawCommand[] = [];
  for (const command of operation.commands) {
    const output = run && toRun.length === 0 ? await runOpenClaw(target, command.args) : null;
    if (!output?.ok) {
      const error = output && maskSecrets((output.stderr || output.stdout).trim(), secrets);
      toRun.push({ line: commandLine(command, secrets), error });
    }
    const id = (output?.ok && /"id":\s*"([\w-]+)"/.exec(output.stdout)?.[1]) || PRINTED_ID;
    commands.push({ ...command, undo: command.undo?.map((word) => (word === PRINTED_ID ? id : word)) ?? null });
  }
  return { toRun, commands };
}
