// Reviewing and applying a proposal. Every page and command that changes a home comes through here.
import type { Change } from "../openclaw/scenario";
import { FULL, withoutOverruled } from "./changes";
import type { FileChange } from "./draft";
import { backUp, holdingOf, type JournalEntry, nextEntryId, saveEntry } from "./journal";
import { wayBack } from "./own-setup";
import { type Proposal, type ProposedOperation, prepareProposal } from "./proposal";
import { configFilesOf, type Review, reviewOf } from "./review";
import { saveProfile, withoutSecrets } from "./saved";
import type { Target } from "./target";
import { runCommands, type Written, writeFiles } from "./write";

export interface Applied extends Written {
  /** The journal entry that an undo takes back; null where there was nothing to do. */
  entry: number | null;
}

export const reviewProposal = async (target: Target, proposal: Proposal): Promise<Review> =>
  reviewOf(target, await prepareProposal(target, proposal));

/** Null where the files, the active profile and OpenClaw's databases all stay as they are. */
function journalEntry(target: Target, operation: ProposedOperation, changes: Change[]): JournalEntry | null {
  const { next, profile, holding, commands } = operation;
  const held = holdingOf(target.dir);
  const sameProfile =
    JSON.stringify([held.profile, held.scenario, held.amended]) ===
    JSON.stringify([holding.profile, holding.scenario, holding.amended]);
  if (sameProfile && next.changes().length === 0 && commands.length === 0) return null;

  const config = configFilesOf(target, operation);
  const store = (change: FileChange) => backUp(target.dir, change, config.has(change.path));
  const fromToday = [...(profile ? [...wayBack(target), ...profile.changes] : []), ...changes];
  return {
    id: nextEntryId(target.dir),
    time: Date.now(),
    profile: profile?.name ?? null,
    scenario: { changes: withoutSecrets(target, withoutOverruled(fromToday)) },
    setupTime: Math.max(...target.setups.map((setup) => setup.since)),
    files: next.changes().map(store),
    commands,
    holding: { ...holding, files: holding.files?.map(store) ?? held.files },
    undoneAt: null,
  };
}

export async function applyProposal(target: Target, proposal: Proposal, reviewId: string): Promise<Applied> {
  const operation = await prepareProposal(target, proposal);
  let entry = null as JournalEntry | null;
  const written = await writeFiles(target, operation, reviewId, (replace) => {
    // The journal comes first: after a kill, an entry whose files are unchanged is harmless, and the reverse is not.
    entry = journalEntry(target, operation, proposal.scenario?.changes ?? []);
    if (!entry) return;
    saveEntry(target.dir, entry);
    try {
      replace();
    } catch (error) {
      saveEntry(target.dir, { ...entry, undoneAt: Date.now() });
      throw error;
    }
  });

  // A proposal follows the history, and must stop doing so once it is in force.
  const { profile } = operation;
  if (profile && !profile.saved && profile.name !== FULL) saveProfile(target, profile.name, profile.changes);
  const { toRun, commands } = await runCommands(target, operation, written.review.runsCommands);
  if (entry && commands.length > 0) saveEntry(target.dir, { ...entry, commands });
  return { ...written, toRun, entry: entry?.id ?? null };
}
