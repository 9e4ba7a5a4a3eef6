// Lists the files of a home that hold, or sit among, its session history.
import { readdirSync, statSync } from "node:fs";
import { AGENT_DATABASE, classifySessionFile, IMPORT_ARCHIVE, type SessionFileKind } from "./file-names";

export interface FoundFile {
  /** Relative to the home, with forward slashes. */
  path: string;
  agent: string;
  kind: SessionFileKind;
  bytes: number;
  modified: number;
  /** Changes whenever the content may have. */
  signature: string;
}

export interface Listing {
  files: FoundFile[];
  /** Folders and files that exist but can't be looked at. */
  failures: { path: string; error: unknown }[];
}

const DEFAULT_AGENT = "main";

const isAbsent = (error: unknown): boolean =>
  error instanceof Error && "code" in error && (error.code === "ENOENT" || error.code === "ENOTDIR");

export function findSessionFiles(stateDir: string): Listing {
  const listing: Listing = { files: [], failures: [] };

  function attempt<T>(path: string, look: (fullPath: string) => T): T | undefined {
    try {
      return look(`${stateDir}/${path}`);
    } catch (error) {
      if (!isAbsent(error)) listing.failures.push({ path, error });
      return undefined;
    }
  }
  const list = (folder: string): string[] => attempt(folder, (dir) => readdirSync(dir).sort()) ?? [];

  function addFile(agent: string, path: string, kind: SessionFileKind): void {
    const stat = attempt(path, (file) => statSync(file));
    if (!stat?.isFile()) return;
    const file = {
      path,
      agent,
      kind,
      bytes: stat.size,
      modified: stat.mtimeMs,
      signature: `${stat.size}:${stat.mtimeMs}`,
    };
    const wal = kind === "database" && attempt(`${path}-wal`, (file) => statSync(file));
    if (wal) {
      file.bytes += wal.size;
      file.modified = Math.max(file.modified, wal.mtimeMs);
      file.signature += `:${wal.size}:${wal.mtimeMs}`;
    }
    listing.files.push(file);
  }

  function addFolder(agent: string, folder: string): void {
    for (const name of list(folder)) {
      const kind = classifySessionFile(name);
      if (kind !== "other") addFile(agent, folder + name, kind);
      else if (name === "cold") addFolder(agent, `${folder}cold/`);
    }
  }

  for (const agent of list("agents")) {
    addFolder(agent, `agents/${agent}/sessions/`);
    addFolder(agent, `agents/${agent}/${IMPORT_ARCHIVE}/`);
    addFile(agent, `agents/${agent}/agent/${AGENT_DATABASE}`, "database");
  }
  // Before there were several agents, and in folders that users put together.
  addFolder(DEFAULT_AGENT, "sessions/");
  addFolder(DEFAULT_AGENT, "");
  return listing;
}
