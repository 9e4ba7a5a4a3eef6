// What the user is shown before anything is written.
import { existsSync, lstatSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { structuredPatch } from "diff";
import { patchBetween, textAt, valueAt } from "../openclaw/config/json";
import { isInside } from "../openclaw/home/relocate";
import { knownSecrets } from "../openclaw/home/secrets";
import type { VersionGuess } from "../openclaw/setup";
import { has } from "../openclaw/versions";
import { maskSecrets, secretsIn } from "../text/secrets";
import type { Text } from "../text/text";
import { configIn } from "./config-files";
import type { FileChange } from "./draft";
import { hashOf, isProgram } from "./files";
import { maskConfigText } from "./masking";
import { canRunCommands, type OpenClawCommand, shellLine } from "./openclaw-command";
import type { Operation } from "./proposal";
import { readOnlyFile, readOnlyMode } from "./read-only";
import type { Target } from "./target";
import { canValidate } from "./validate";

export interface FileDiff {
  /** Relative to the home where it lies inside it. */
  path: string;
  status: "created" | "changed" | "deleted";
  bytes: number;
  /** Each line starts with `+`, `-` or a space. There are none for a program that is installed or removed. */
  hunks: { oldStart: number; newStart: number; lines: string[] }[];
}

export type Effect = "next-turn" | "new-session" | "restart";

export interface Review {
  /** Stands for exactly these texts and commands. Applying refuses any other. */
  id: string;
  files: FileDiff[];
  changesConfig: boolean;
  commands: string[];
  /** Clawback runs the commands; otherwise the user must. */
  runsCommands: boolean;
  /** OpenClaw will check the config before it is written. */
  validates: boolean;
  effect: Effect;
  notes: Text[];
  version: VersionGuess;
  blocked: { reason: "dropped" | "read-only" | "version"; text: Text } | null;
}

const LONGEST_SHOWN_PROGRAM = 2000;

export const configFilesOf = (target: Target, { today, next }: Operation): Set<string> =>
  new Set([today, next].flatMap((draft) => configIn(target, draft).files));

export const secretsOf = (target: Target, { next }: Operation): string[] =>
  [...knownSecrets(target.home), ...secretsIn(configIn(target, next).value)].sort((a, b) => b.length - a.length);

export const commandLine = (command: OpenClawCommand, secrets: string[]): string =>
  maskSecrets(shellLine(["openclaw", ...command.args]), secrets);

function diffOf(target: Target, { path, before, after }: FileChange, mask: (text: string) => string): FileDiff {
  const program = isProgram(path) && Math.max(before?.length ?? 0, after?.length ?? 0) > LONGEST_SHOWN_PROGRAM;
  const shown = (text: string | null) => (text === null || program ? "" : mask(text));
  const { hunks } = structuredPatch(path, path, shown(before), shown(after), "", "", { context: 3 });
  return {
    path: isAbsolute(path) && isInside(target.home.stateDir, path) ? relative(target.home.stateDir, path) : path,
    status: before === null ? "created" : after === null ? "deleted" : "changed",
    bytes: Buffer.byteLength(after ?? before ?? ""),
    hunks: hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines: lines.filter((line) => !line.startsWith("\\")).map((line) => line.replace(/\r$/, "")),
    })),
  };
}

function effectOf(target: Target, { today, next }: Operation, otherFiles: FileChange[]): Effect {
  const config = configIn(target, today).value;
  const patch = patchBetween(config, configIn(target, next).value);
  const reloads = has(target.version.version, "liveSkillReload");
  const frozen = textAt(config, "gateway.reload.mode") === "off" && Object.keys(patch).length > 0;
  const startUpOnly = ["hooks", reloads ? "plugins.load" : "plugins"].some((key) => valueAt(patch, key) !== undefined);
  const program = otherFiles.some(({ path }) => isProgram(path));
  if (frozen || startUpOnly || program || patch.plugins === null) return "restart";
  const snapshotted = otherFiles.length > 0 || JSON.stringify(patch).includes('"skills"');
  return snapshotted && !reloads ? "new-session" : "next-turn";
}

function blockOf(target: Target, operation: Operation, changes: FileChange[], config: Set<string>): Review["blocked"] {
  if (target.home.kind === "dropped") {
    const text = {
      en: "These files were dropped on the page, so Clawback can't write to them. Download the change instead.",
      zh: "这些文件是拖入页面的，Clawback 无法写回。请改为下载更改。",
    };
    return { reason: "dropped", text };
  }
  const mode = changes.some(({ path }) => config.has(path)) ? readOnlyMode(target) : null;
  const readOnly = mode ?? changes.map(({ path }) => readOnlyFile(path)).find(Boolean);
  if (readOnly) return { reason: "read-only", text: readOnly };
  if (!operation.versionMatters) return null;
  const { version } = target.version;
  const text = {
    en: `This change is written differently on different OpenClaw releases, and ${version} is only a guess. Confirm the version that “openclaw --version” prints.`,
    zh: `此更改在不同 OpenClaw 版本上的写法不同，而 ${version} 只是推测。请确认“openclaw --version”显示的版本。`,
  };
  return { reason: "version", text };
}

function notesOf({ skipped, kept, padded }: Operation, changes: FileChange[]): Text[] {
  const notes = [...new Map(skipped.map((text) => [text.en, text])).values()];
  if (kept.length > 0) {
    notes.push({
      en: `Changed elsewhere since Clawback wrote them, and not taken back: ${kept.join(", ")}.`,
      zh: `以下内容在 Clawback 写入后被其他程序改动，不会还原：${kept.join("、")}。`,
    });
  }
  if (padded) {
    notes.push({
      en: "The config ends in a line of spaces, because OpenClaw reverts a config that shrinks to less than half its size.",
      zh: "配置末尾补了一行空格，因为配置缩小到不足原来一半时，OpenClaw 会将其回滚。",
    });
  }
  for (const { path } of changes) {
    if (!existsSync(path) || !lstatSync(path).isSymbolicLink()) continue;
    notes.push({
      en: `${path} is a link. The file that it points to is changed, and the link stays.`,
      zh: `${path} 是符号链接。将修改其指向的文件，链接本身保持不变。`,
    });
  }
  return notes;
}

export function reviewOf(target: Target, operation: Operation): Review {
  const changes = operation.next.changes();
  const config = configFilesOf(target, operation);
  const secrets = secretsOf(target, operation);
  const maskerOf = (path: string) => (text: string) => (config.has(path) ? maskConfigText : maskSecrets)(text, secrets);
  const otherFiles = changes.filter(({ path }) => !config.has(path));
  const changesConfig = otherFiles.length < changes.length;
  return {
    id: hashOf(JSON.stringify([changes, operation.commands])),
    files: changes.map((change) => diffOf(target, change, maskerOf(change.path))),
    changesConfig,
    commands: operation.commands.map((command) => commandLine(command, secrets)),
    runsCommands: canRunCommands(target),
    validates: changesConfig && canValidate(target),
    effect: effectOf(target, operation, otherFiles),
    notes: notesOf(operation, changes),
    version: target.version,
    blocked: blockOf(target, operation, changes, config),
  };
}
