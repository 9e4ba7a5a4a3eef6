// Works out, without writing anything, what a proposed change would do to a home's files.
import { applyEdits, type ConfigEdit } from "../openclaw/config/edits";
import { sameJson } from "../openclaw/config/json";
import type { Scenario } from "../openclaw/scenario";
import type { Text } from "../text/text";
import { isSwitch } from "./changes";
import { type Compiled, compileInto, cronCommands, cronModelsIn, cronModelsOf } from "./compile";
import { configIn, setConfig } from "./config-files";
import { digestProposal } from "./digest";
import type { Draft, FileChange } from "./draft";
import { type Holding, holdingOf } from "./journal";
import type { OpenClawCommand } from "./openclaw-command";
import { ownFiles, todaysFiles } from "./own-setup";
import { getProfile, type Profile } from "./saved";
import { lastGoodBytes, padAgainstRevert } from "./shrink-rule";
import type { Target } from "./target";

export interface Proposal {
  /** Switches to this profile. */
  profile?: string;
  /** A change on top of today's setup. Its switches are taken back by the next profile; the rest is the user's own. */
  scenario?: Scenario;
  edits?: ConfigEdit[];
  /** By absolute path; a null text deletes the file. */
  files?: { path: string; text: string | null }[];
  commands?: OpenClawCommand[];
}

/** Everything that a write or an undo would do. */
export interface Operation {
  today: Draft;
  next: Draft;
  commands: OpenClawCommand[];
  skipped: Text[];
  /** Keys and files that were edited since Clawback wrote them, and stay as they are. */
  kept: string[];
  versionMatters: boolean;
  padded: boolean;
}

export interface ProposedOperation extends Operation {
  profile: Profile | null;
  /** What profiles own afterwards; `files` is null where that does not change. */
  holding: Omit<Holding, "files"> & { files: FileChange[] | null };
}

/** Pads the config if OpenClaw would take it for damaged. `floor` is a size that OpenClaw may have seen as good. */
export async function guardSize(target: Target, next: Draft, floor = 0): Promise<boolean> {
  const change = next.changes().find(({ path }) => path === target.configPath);
  if (!change?.after) return false;
  const padded = padAgainstRevert(change.after, Math.max(floor, await lastGoodBytes(target)));
  next.write(target.configPath, padded);
  return padded !== change.after;
}

/** Takes the user's own text where a profile leaves a file as it is, and otherwise changes today's the least. */
function switchFiles(target: Target, today: Draft, own: Draft, profile: Profile): { next: Draft; compiled: Compiled } {
  const next = own.copy();
  const compiled = compileInto(target, next, profile.changes);
  const config = configIn(target, next);
  const least = today.copy();
  setConfig(target, least, config.value, own);

  const candidate = next.copy();
  for (const { path } of next.changes(own)) if (config.files.includes(path)) candidate.write(path, least.read(path));
  return { next: sameJson(configIn(target, candidate).value, config.value) ? candidate : next, compiled };
}

export async function prepareProposal(
  target: Target,
  proposal: Proposal,
  today = todaysFiles(target),
): Promise<ProposedOperation> {
  const changes = proposal.scenario?.changes ?? [];
  const switches = changes.filter(isSwitch);
  const held = holdingOf(target.dir);

  const profile = proposal.profile === undefined ? null : await getProfile(target, proposal.profile);
  const digest = await digestProposal(target, [...(profile?.changes ?? []), ...changes], today);
  const edits = [...digest.edits, ...(proposal.edits ?? [])];

  const start = today.copy();
  for (const { path, text } of [...digest.files, ...(proposal.files ?? [])]) start.write(path, text);
  setConfig(target, start, applyEdits(configIn(target, start).value, edits));
  const steps = [
    compileInto(
      target,
      start,
      changes.filter((change) => !isSwitch(change)),
    ),
  ];
  const { own, drifted } = ownFiles(target, start);

  const switched = profile && switchFiles(target, start, own, profile);
  const next = switched?.next ?? start.copy();
  const beforeSwitches = next.copy();
  steps.push(...(switched ? [switched.compiled] : []), compileInto(target, next, switches, own));
  const amended = next.changes(beforeSwitches).length > 0;
  const padded = await guardSize(target, next, Buffer.byteLength(own.read(target.configPath) ?? ""));

  const profileModels = cronModelsIn(target, profile?.changes ?? []);
  const ownModels = { ...cronModelsOf(target), ...held.cronModels };
  const models = { ...(profile && held.cronModels), ...profileModels, ...cronModelsIn(target, changes) };
  const files = profile || amended ? next.changes(own) : null;
  const cronModels = Object.fromEntries(Object.keys(profileModels).map((job) => [job, ownModels[job] ?? null]));
  return {
    today,
    next,
    commands: [...cronCommands(target, models), ...digest.commands, ...(proposal.commands ?? [])],
    skipped: [...steps.flatMap((step) => step.skipped), ...digest.notes],
    kept: profile?.name === held.profile || !profile ? [] : drifted,
    versionMatters:
      steps.some((step) => step.versionMatters) || (target.version.basis === "inferred" && edits.length > 0),
    padded,
    profile,
    holding: profile
      ? { profile: profile.name, scenario: { changes: profile.changes }, amended, files, cronModels }
      : { ...held, amended: held.amended || amended, files },
  };
}
