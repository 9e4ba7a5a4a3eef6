// What the files in an agent's sessions folder are, by name.

export const AGENT_DATABASE = "openclaw-agent.sqlite";
export const IMPORT_ARCHIVE = "session-sqlite-import-archive";

/** `imported` is a transcript that OpenClaw has moved into its database; `copy` a backup or checkpoint of one. */
export type SessionFileKind = "transcript" | "imported" | "index" | "trajectory" | "database" | "copy" | "other";

const KINDS: [SessionFileKind, RegExp][] = [
  ["index", /^sessions\.json$/],
  ["database", /^openclaw-agent\.sqlite$/],
  ["copy", /\.checkpoint\.[^.]+\.jsonl|\.jsonl.*\.(bak([.-].*)?|migrated(\.\d+)?)$/],
  ["trajectory", /\.trajectory\.jsonl$/],
  ["other", /\.trajectory[.-]|\.acp-stream\.jsonl/],
  ["imported", /\.jsonl.*\.imported-\d+(\.\d+)?$/],
  ["transcript", /\.jsonl(\.(reset|deleted)\.[\dTZ.:-]+(\.[\da-f]{32})?)?(\.zst)?$/i],
];

export const classifySessionFile = (name: string): SessionFileKind =>
  KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? "other";

/** For a transcript that has no header. */
export const sessionIdOfName = (name: string): string => name.replace(/\.jsonl.*$/i, "");
