// Which OpenClaw wrote a session, from fields that only some releases write.
import type { VersionGuess } from "../setup";
import { has, KNOWN_VERSIONS, versionRank } from "../versions";
import { type Fields, fieldsOf } from "./fields";

export type Era = keyof typeof KNOWN_VERSIONS;

/** APIs whose replies always carry an id, so that a missing one dates the writer. */
const APIS_WITH_IDS: unknown[] = ["anthropic-messages", "openai-completions", "openai-responses"];

export function eraOfReply(message: Fields): Era | null {
  const { __openclaw: marks, usage, responseId, api } = message;
  if (fieldsOf(marks).runId !== undefined || fieldsOf(usage).contextUsage !== undefined) return "newest";
  if (responseId !== undefined) return "middle";
  return APIS_WITH_IDS.includes(api) ? "oldest" : null;
}

/** Each era's signs also fit the releases on either side whose fields we have not seen. */
const COULD_HAVE_WRITTEN: Record<Era, (version: string) => boolean> = {
  oldest: (version) => !has(version, "keptHeartbeats"),
  middle: (version) => has(version, "lightContext") && !has(version, "toolSearchByDefault"),
  newest: (version) => versionRank(version) > versionRank(KNOWN_VERSIONS.middle),
};

/** `recorded` comes from the session's own trajectory, and `era` from its newest reply. */
export function sessionVersion(recorded: string, era: Era | null, home: VersionGuess): VersionGuess {
  const upgradedSince = era === "newest" && !COULD_HAVE_WRITTEN.newest(recorded);
  if (recorded && !upgradedSince) return { version: recorded, basis: "recorded" };
  if (home.basis === "user" || era === null) return home;
  return COULD_HAVE_WRITTEN[era](home.version) ? home : { version: KNOWN_VERSIONS[era], basis: "inferred" };
}
