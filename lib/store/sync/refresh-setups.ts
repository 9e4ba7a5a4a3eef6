// Reads a home's config and workspace again if they have changed, and keeps each setup that differs from the last.
import { and, desc, eq, gte } from "drizzle-orm";
import { setupFingerprint } from "../../openclaw/home/fingerprint";
import type { HomeSetups, SetupHints } from "../../openclaw/read-setups";
import type { AgentSetup, PromptReport, VersionGuess } from "../../openclaw/setup";
import { hashText } from "../../text/hash";
import { selectAll } from "../bulk";
import { setupsOf } from "../homes";
import { loadParts, NewParts } from "../parts";
import { agents, configs, type HomeRow, homes, sessions, setups } from "../schema";
import { type Queries, raiseRevision, type Store, write } from "../store";
import { newerVersion } from "./save-entries";

async function hintsFor(store: Store, home: HomeRow): Promise<SetupHints> {
  const rows = await selectAll(store.db, agents, eq(agents.home, home.id));
  const hashes = rows.flatMap((row) => row.reportPart ?? []);
  const part = await loadParts(store.db, home.id, hashes);
  const logsOf = ({ skills, reportPart }: (typeof rows)[number]) => ({
    catalogue: skills?.catalogue,
    skillNames: skills?.skillNames,
    report: reportPart === null ? null : part<PromptReport>(reportPart),
  });
  return {
    agents: Object.fromEntries(rows.map((row) => [row.agent, logsOf(row)])),
    loggedVersion:
      rows.reduce<VersionGuess | null>((newest, row) => newerVersion(newest, row.version), null) ?? undefined,
    userVersion: home.optionVersion ?? home.userVersion ?? undefined,
    measured: home.measuredTools ?? undefined,
    dropped: home.dropped,
  };
}

const piecesOf = ({ hasConfig, bootstrap, skills }: AgentSetup): number =>
  Number(hasConfig) +
  Number(skills.some((skill) => skill.origin === "workspace")) +
  bootstrap.filter((file) => file.text !== null).length;

/** Returns whether the setup differs from the agent's last. `learned` says what is known now and was not then. */
async function saveSetup(
  tx: Queries,
  home: HomeRow,
  setup: AgentSetup,
  parts: NewParts,
  learned: { hints: boolean; files: boolean },
) {
  const { agent } = setup;
  const ofAgent = and(eq(setups.home, home.id), eq(setups.agent, agent));
  const [last] = await tx.select().from(setups).where(ofAgent).orderBy(desc(setups.id)).limit(1);
  const hashes = parts.addSetup(setup);
  if (JSON.stringify(last?.parts) === JSON.stringify(hashes)) return false;

  // The same files, read with more knowledge, replace the last setup. Other files follow it.
  const replaces = last !== undefined && (learned.files || (setup.since <= last.since && learned.hints));
  const since = replaces
    ? last.since
    : !last || setup.since > last.since
      ? setup.since
      : Math.max(Date.now(), last.since);
  if (replaces) await tx.delete(setups).where(eq(setups.id, last.id));
  await tx.insert(setups).values({ home: home.id, agent, since, parts: hashes });

  const [oldest] = await tx.select({ since: setups.since }).from(setups).where(ofAgent).orderBy(setups.id).limit(1);
  const sameRules =
    last?.parts.models === hashes.models && JSON.stringify(home.version) === JSON.stringify(setup.version);
  const from = sameRules && oldest?.since !== since ? since : 0;
  await tx
    .update(sessions)
    .set({ stale: true })
    .where(
      and(
        eq(sessions.home, home.id),
        eq(sessions.agent, agent),
        gte(sessions.lastAt, from),
        gte(sessions.distinctCalls, 1),
      ),
    );
  return true;
}

async function saveConfig(tx: Queries, home: number, part: number): Promise<boolean> {
  const [last] = await tx.select().from(configs).where(eq(configs.home, home)).orderBy(desc(configs.id)).limit(1);
  if (last?.part !== part) await tx.insert(configs).values({ home, part, seenAt: Date.now() });
  return last?.part !== part;
}

async function save(store: Store, home: HomeRow, read: HomeSetups, hints: number): Promise<boolean> {
  const { watched, fingerprint, warnings, config } = read;
  // A config that is being edited, and can't be read for the moment, was never in force.
  const keepsLast = config === null && warnings.length > 0 && home.setupBasis !== null;
  // A file that is dropped later was there all along.
  const before = home.dropped ? await setupsOf(store, home.id) : [];
  const parts = new NewParts(home.id);
  return write(
    store,
    async (tx) => {
      const changes = [JSON.stringify(warnings) !== JSON.stringify(home.warnings)];
      for (const setup of keepsLast ? [] : read.setups) {
        const files = before.some((last) => last.agent === setup.agent && piecesOf(last) < piecesOf(setup));
        changes.push(await saveSetup(tx, home, setup, parts, { hints: hints !== home.setupBasis?.hints, files }));
      }
      if (config) changes.push(await saveConfig(tx, home.id, parts.add(config)));
      if (changes.includes(true)) await parts.save(tx);
      const version = keepsLast ? home.version : read.setups[0]?.version;
      const setupBasis = { watched, fingerprint, hints };
      await tx.update(homes).set({ version, warnings, setupBasis }).where(eq(homes.id, home.id));
      if (changes.includes(true)) await raiseRevision(tx);
      return changes.includes(true);
    },
    { quiet: true },
  );
}

/** Returns whether anything changed, in which case sessions may have become stale. */
export async function refreshSetups(store: Store, home: HomeRow): Promise<boolean> {
  const hints = await hintsFor(store, home);
  const hintsHash = hashText(JSON.stringify(hints));
  const basis = home.setupBasis;
  if (basis?.hints === hintsHash && setupFingerprint(basis.watched) === basis.fingerprint) return false;
  const { readSetups } = await import("../../openclaw/read-setups");
  return save(store, home, await readSetups(home.path, hints), hintsHash);
}
