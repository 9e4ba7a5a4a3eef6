// Profiles on disk: one private JSON file each, in the form in which they are also exported.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { listDir } from "../openclaw/home/locate";
import { knownSecrets } from "../openclaw/home/secrets";
import { type Change, type Scenario, scenarioSchema } from "../openclaw/scenario";
import { maskSecrets } from "../text/secrets";
import { UserError } from "../text/text";
import { FULL, LEAN } from "./changes";
import { hashOf, writeJson } from "./files";
import { lastEntry, saveEntry } from "./journal";
import { proposeLean } from "./lean";
import { parseDocument } from "./parse";
import type { Target } from "./target";

const FORMAT = 1;
const MAX_NAME_CHARS = 60;

const fileSchema = scenarioSchema.extend({
  format: z.literal(FORMAT),
  name: z.string(),
  knownSkills: z.array(z.string()).default([]),
});

/** Its changes are from the user's own setup, as it is with no profile applied. */
export interface Profile extends Scenario {
  name: string;
  /** The skills that were installed when it was saved. */
  knownSkills: string[];
  /** False for `full` and the proposed `lean` until they are edited. */
  saved: boolean;
}

/** Names differ by more than case and Unicode form, so that they mean the same on every file system. */
const keyOf = (name: string): string => name.trim().normalize("NFC").toLowerCase();

const pathOf = (target: Target, name: string): string => join(target.dir, "profiles", `${hashOf(keyOf(name))}.json`);

export const installedSkills = (target: Target): string[] => [
  ...new Set(target.setups.flatMap((setup) => setup.skills.map((skill) => skill.name))),
];

function parseProfile(text: string, source: string): Profile {
  const { name, changes, knownSkills } = parseDocument(text, source, fileSchema);
  return { name, changes, knownSkills, saved: true };
}

function savedProfiles(target: Target): Profile[] {
  const dir = join(target.dir, "profiles");
  const paths = listDir(dir).flatMap((file) => (file.endsWith(".json") ? join(dir, file) : []));
  return paths.map((path) => parseProfile(readFileSync(path, "utf8"), path));
}

export const findSaved = (target: Target, name: string) =>
  savedProfiles(target).find((profile) => keyOf(profile.name) === keyOf(name));

export function profileNames(target: Target): string[] {
  const others = savedProfiles(target).map((profile) => profile.name);
  return [...new Set([FULL, LEAN, ...others.sort((a, b) => a.localeCompare(b))])];
}

const builtInName = (name: string): string | undefined => [FULL, LEAN].find((builtIn) => builtIn === keyOf(name));

export async function getProfile(target: Target, name: string): Promise<Profile> {
  const saved = findSaved(target, name);
  if (saved) return saved;
  const builtIn = builtInName(name);
  if (!builtIn) {
    const names = profileNames(target).join(", ");
    throw new UserError({
      en: `There is no profile "${name}". There are: ${names}.`,
      zh: `没有名为“${name}”的方案。现有：${names}。`,
    });
  }
  const changes = builtIn === LEAN ? proposeLean(target.setups, await target.history()) : [];
  return { name: builtIn, changes, knownSkills: installedSkills(target), saved: false };
}

function checkedName(name: string): string {
  const trimmed = name.trim().normalize("NFC");
  if (trimmed && trimmed.length <= MAX_NAME_CHARS && !/\p{Cc}/u.test(trimmed)) return builtInName(trimmed) ?? trimmed;
  throw new UserError({
    en: `A profile needs a name of 1 to ${MAX_NAME_CHARS} characters on one line.`,
    zh: `方案的名称须为 1 到 ${MAX_NAME_CHARS} 个字符，且不能换行。`,
  });
}

export function assertNameIsFree(target: Target, name: string): void {
  if (!builtInName(name) && !findSaved(target, name)) return;
  throw new UserError({ en: `A profile named "${name}" already exists.`, zh: `已存在名为“${name}”的方案。` });
}

export function withoutSecrets(target: Target, changes: Change[]): Change[] {
  const secrets = knownSecrets(target.home);
  return changes.map((change) =>
    change.type === "bootstrap-file" ? { ...change, text: maskSecrets(change.text, secrets) } : change,
  );
}

const asFile = ({ name, changes, knownSkills }: Profile) => ({ format: FORMAT, name, changes, knownSkills });

/** Replaces a profile of the same name. */
export function saveProfile(
  target: Target,
  name: string,
  changes: Change[],
  knownSkills = installedSkills(target),
): Profile {
  const profile = { name: checkedName(name), changes: withoutSecrets(target, changes), knownSkills, saved: true };
  writeJson(pathOf(target, name), asFile(profile));
  return profile;
}

/** `full` and `lean` go back to what Clawback proposes. The config is not touched. */
export async function deleteProfile(target: Target, name: string): Promise<void> {
  rmSync(pathOf(target, (await getProfile(target, name)).name), { force: true });
}

export async function copyProfile(target: Target, name: string, newName: string): Promise<Profile> {
  const { changes, knownSkills } = await getProfile(target, name);
  assertNameIsFree(target, newName);
  return saveProfile(target, newName, changes, knownSkills);
}

export async function renameProfile(target: Target, name: string, newName: string): Promise<Profile> {
  const old = await getProfile(target, name);
  const sameFile = keyOf(name) === keyOf(newName);
  if (!sameFile) assertNameIsFree(target, newName);
  const renamed = saveProfile(target, newName, old.changes, old.knownSkills);
  if (!sameFile) await deleteProfile(target, name);

  const entry = lastEntry(target.dir);
  if (entry?.holding.profile === old.name) {
    const profile = entry.profile && renamed.name;
    saveEntry(target.dir, { ...entry, profile, holding: { ...entry.holding, profile: renamed.name } });
  }
  return renamed;
}

export const exportProfile = (profile: Profile): string => `${JSON.stringify(asFile(profile), null, 2)}\n`;

/** Never replaces a profile: a name that is taken gets a number. */
export function importProfile(target: Target, text: string, source: string): Profile {
  const { name, changes, knownSkills } = parseProfile(text, source);
  let free = name;
  for (let copy = 2; builtInName(free) || findSaved(target, free); copy++)
    free = `${name.slice(0, MAX_NAME_CHARS - 5)} ${copy}`;
  return saveProfile(target, free, changes, knownSkills);
}
