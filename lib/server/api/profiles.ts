import { type Scenario, scenarioSchema } from "../../openclaw/scenario";
import { withoutOverruled } from "../../profiles/changes";
import { wayHere } from "../../profiles/own-setup";
import { checkShape } from "../../profiles/parse";
import {
  assertNameIsFree,
  copyProfile,
  deleteProfile,
  exportProfile,
  getProfile,
  importProfile,
  profileNames,
  renameProfile,
  saveProfile,
} from "../../profiles/saved";
import { profileStatus } from "../../profiles/status";
import { applyUndo, reviewUndo } from "../../profiles/undo";
import { setUserVersion } from "../../store/edits";
import type { Api } from "../serve";
import { changeCalls, homeFor, targetFor, writingTo } from "./changes";

interface InHome {
  home?: number;
}
type Named = InHome & { name: string };

/** A profile to switch to, or a change on top of today's setup. */
export interface ChangeInput {
  profile?: string;
  scenario?: Scenario;
}

/** A page's scenario may have come out of a URL. */
const changesOf = (scenario: Scenario) => checkShape(scenario, "scenario", scenarioSchema).changes;

export const profilesApi = {
  ...changeCalls(({ profile, scenario }: ChangeInput) => ({
    profile,
    scenario: scenario && { changes: changesOf(scenario) },
  })),

  reviewUndo: async ({ home, entry }: InHome & { entry: number }, context) =>
    reviewUndo(await targetFor(home, context), entry),
  undo: ({ home, entry, id }: InHome & { entry: number; id: string }, context) =>
    writingTo(home, context, (target) => applyUndo(target, id, entry)),

  async confirmVersion({ home, version }: InHome & { version: string }, context) {
    await setUserVersion(context.store, (await targetFor(home, context)).id, version);
  },

  /** Null where there is no home whose config could be switched. */
  async status({ home }: InHome, context) {
    if ((await homeFor(home, context)) === undefined) return null;
    const target = await targetFor(home, context);
    return target.home.kind === "dropped" || !target.storedConfig ? null : profileStatus(target);
  },
  names: async ({ home }: InHome, context) => profileNames(await targetFor(home, context)),

  /** `scenario` is from today's setup, so what the active profile does is saved with it. */
  async saveAs({ home, name, scenario, replace }: Named & { scenario: Scenario; replace: boolean }, context) {
    const target = await targetFor(home, context);
    if (!replace) assertNameIsFree(target, name);
    return saveProfile(target, name, withoutOverruled([...wayHere(target), ...changesOf(scenario)])).name;
  },
  /** `scenario` is the whole profile. */
  async update({ home, name, scenario }: Named & { scenario: Scenario }, context) {
    saveProfile(await targetFor(home, context), name, withoutOverruled(changesOf(scenario)));
  },
  copy: async ({ home, name, newName }: Named & { newName: string }, context) =>
    (await copyProfile(await targetFor(home, context), name, newName)).name,
  rename: async ({ home, name, newName }: Named & { newName: string }, context) =>
    (await renameProfile(await targetFor(home, context), name, newName)).name,
  remove: async ({ home, name }: Named, context) => deleteProfile(await targetFor(home, context), name),
  exportFile: async ({ home, name }: Named, context) =>
    exportProfile(await getProfile(await targetFor(home, context), name)),
  importFile: async ({ home, name, text }: Named & { text: string }, context) =>
    importProfile(await targetFor(home, context), text, name).name,
} satisfies Api;
