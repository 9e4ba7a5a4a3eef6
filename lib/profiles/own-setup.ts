// The user's own setup: today's files with whatever profiles did to them taken back. Profiles start from it.
import { patchBetween } from "../openclaw/config/json";
import { scenarioFromPatch } from "../openclaw/config/patch";
import type { Change } from "../openclaw/scenario";
import { configIn } from "./config-files";
import { Draft } from "./draft";
import { holdingOf } from "./journal";
import { withoutSecrets } from "./saved";
import { takeBackFiles } from "./take-back";
import type { Target } from "./target";

/** Dropped files are only known from the store. */
export function todaysFiles(target: Target): Draft {
  if (target.home.kind !== "dropped") return new Draft();
  const known = new Map(target.setups.flatMap((setup) => setup.bootstrap.map((file) => [file.localPath, file.text])));
  known.set(target.configPath, JSON.stringify(target.storedConfig ?? {}, null, 2));
  return new Draft((path) => known.get(path) ?? null);
}

export function ownFiles(target: Target, today: Draft): { own: Draft; drifted: string[] } {
  const own = today.copy();
  return { own, drifted: takeBackFiles(target.dir, holdingOf(target.dir).files, own) };
}

function changesBetween(target: Target, from: Draft, to: Draft): Change[] {
  const config = configIn(target, from).value;
  return scenarioFromPatch(patchBetween(config, configIn(target, to).value), config, target.setups).scenario.changes;
}

/** The changes that lead from the user's own setup to today's. */
export function wayHere(target: Target): Change[] {
  const today = todaysFiles(target);
  const outsideConfig = holdingOf(target.dir).scenario.changes.filter(
    ({ type }) => type === "bootstrap-file" || type === "cron-model",
  );
  return [...changesBetween(target, ownFiles(target, today).own, today), ...outsideConfig];
}

/** The changes that lead from today's setup back to the user's own. */
export function wayBack(target: Target): Change[] {
  const today = todaysFiles(target);
  const { own } = ownFiles(target, today);
  const edited = new Map(own.changes().map(({ path, after }) => [path, after]));
  const { cronModels } = holdingOf(target.dir);
  const others = target.setups.flatMap(({ agent, bootstrap, cronJobs, settings }): Change[] => [
    ...bootstrap
      .filter((file) => edited.has(file.localPath))
      .map(({ name, localPath }) => ({
        type: "bootstrap-file" as const,
        agent,
        name,
        text: edited.get(localPath) ?? "",
      })),
    ...cronJobs.flatMap(({ id }) => {
      const model = id in cronModels && (cronModels[id] ?? settings.chatModel);
      return model ? [{ type: "cron-model" as const, agent, job: id, model }] : [];
    }),
  ]);
  return [...changesBetween(target, today, own), ...withoutSecrets(target, others)];
}
