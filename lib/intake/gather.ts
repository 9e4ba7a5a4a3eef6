// Looks through what was brought, opening folders and archives, and finds the homes and the loose files in it.
import { createReadStream, existsSync } from "node:fs";
import { mkdtemp, readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { listDir } from "../openclaw/home/locate";
import { AGENT_DATABASE } from "../openclaw/transcripts/file-names";
import { lookalikeMessage } from "../openclaw/transcripts/lookalikes";
import type { Warning } from "../store/results";
import { isUserError } from "../text/errors";
import type { Text } from "../text/text";
import { type ArchiveEntry, gunzipped, readTar, readZip } from "./archives";
import { damagedArchive, failureOf, isDiskFull } from "./failure";
import { LimitError, type Limits, nestedTooDeep, tooManyEntries, unpacksTooLarge } from "./limits";
import { type ArchiveKind, isTar, type Recognised, recognise } from "./recognise";
import { metered, pathWithin, removeTree, writeStream } from "./staging";
import { isCredentialFile, isWanted, isWantedFolder } from "./wanted";

export interface Input {
  path: string;
  /** As the user knows it, such as `backup.zip/home/openclaw.json`. */
  name: string;
  /** It lies in our scratch folder, so it can be moved. Anything else is only read. */
  staged: boolean;
}

export interface LooseFile extends Input {
  is: Exclude<Recognised, { kind: ArchiveKind | "other" }>;
}

/** Within a folder, only a file that claims to be a log or an archive is worth a word when it is neither. */
const CLAIMS_TO_BE_LOG = /\.(jsonl|ndjson|log|zip|tar|tgz|gz|zst)$/i;

/** A database's write-ahead log goes wherever the database does. */
const isJournal = (path: string): boolean => /-(wal|shm)$/.test(path) && existsSync(path.slice(0, -4));

async function holdsTar(gzipFile: string): Promise<boolean> {
  for await (const chunk of gunzipped(gzipFile)) return isTar(Buffer.from(chunk.subarray(0, 512)).toString("latin1"));
  return false;
}

function isHome(dir: string): boolean {
  const agents = join(dir, "agents");
  return listDir(agents).some((id) =>
    ["sessions", `agent/${AGENT_DATABASE}`].some((part) => existsSync(join(agents, id, part))),
  );
}

export class Gatherer {
  readonly homes: Input[] = [];
  readonly files: LooseFile[] = [];
  readonly warnings: Warning[] = [];
  private entries = 0;
  private unpackedBytes = 0;

  constructor(
    private readonly staging: string,
    private readonly limits: Limits,
  ) {}

  /** Takes something that the user named or dropped. If it yields nothing, a warning says why. */
  async take(input: Input): Promise<void> {
    const found = () => this.homes.length + this.files.length + this.warnings.length;
    const before = found();
    await this.guarded(input, async () => {
      const stats = await stat(input.path);
      if (stats.isDirectory()) await this.folder(input, 0);
      else if (isCredentialFile(basename(input.path))) this.warn(input, lookalikeMessage("credentials"));
      else if (stats.isFile()) await this.file(input, 0, true);
    });
    if (found() === before && !isJournal(input.path)) this.warn(input, lookalikeMessage("nothing"));
  }

  private async contents(folder: Input, depth: number): Promise<void> {
    const entries = await readdir(folder.path, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      this.countEntry();
      const input = { ...folder, path: join(folder.path, entry.name), name: `${folder.name}/${entry.name}` };
      const tail = `${basename(folder.path)}/${entry.name}`;
      // A link is neither, so none is followed.
      if (entry.isDirectory() && isWantedFolder(tail)) await this.guarded(input, () => this.folder(input, depth));
      else if (entry.isFile() && isWanted(tail)) await this.guarded(input, () => this.file(input, depth, false));
    }
  }

  warn({ name }: Pick<Input, "name">, message: Text): void {
    this.warnings.push({ file: name, message });
  }

  /** A failure of `step` becomes a warning about the file, unless it is one that ends the whole import. */
  async guarded(input: Pick<Input, "name">, step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (error instanceof LimitError || isDiskFull(error)) throw error;
      this.warn(input, failureOf(error));
    }
  }

  private countEntry(): void {
    if (++this.entries > this.limits.entries) throw tooManyEntries(this.limits);
  }

  private async folder(input: Input, depth: number): Promise<void> {
    if (isHome(input.path)) this.homes.push(input);
    else await this.contents(input, depth);
  }

  private async file(input: Input, depth: number, named: boolean): Promise<void> {
    if (isJournal(input.path)) return;
    const is = await recognise(input.path, basename(input.path));
    switch (is.kind) {
      case "zip":
      case "tar":
      case "gzip":
        return this.archive(input, is.kind, depth + 1);
      case "other":
        if (named || CLAIMS_TO_BE_LOG.test(input.name)) this.warn(input, is.message);
        return;
      default:
        this.files.push({ ...input, is });
    }
  }

  private async archive(input: Input, kind: ArchiveKind, depth: number): Promise<void> {
    if (depth > this.limits.archiveDepth) return this.warn(input, nestedTooDeep(this.limits).text);
    const folder = await mkdtemp(join(this.staging, "unpacked-"));
    const { entries, unpackedBytes } = this;
    const onEntry = (entry: ArchiveEntry) => this.unpack(entry, input, folder);
    try {
      if (kind === "zip") await readZip(input.path, onEntry);
      else if (kind === "tar") await readTar(createReadStream(input.path), onEntry);
      else if (await holdsTar(input.path)) await readTar(gunzipped(input.path), onEntry);
      else {
        const path = join(folder, basename(input.path).replace(/(.)\.gz$/i, "$1"));
        await writeStream(
          path,
          metered(gunzipped(input.path), (bytes) => this.charge(bytes)),
        );
        return await this.file({ path, name: input.name, staged: true }, depth, true);
      }
    } catch (error) {
      if (isDiskFull(error)) throw error;
      this.warn(input, isUserError(error) ? error.text : damagedArchive(error));
      // A damaged archive gives what it can. One that is refused gives nothing, and uses none of the allowance.
      if (isUserError(error)) {
        this.unpackedBytes = unpackedBytes;
        return await removeTree(folder);
      }
    } finally {
      this.entries = entries;
    }
    await this.folder({ path: folder, name: input.name, staged: true }, depth);
  }

  private async unpack(entry: ArchiveEntry, archive: Input, folder: string): Promise<void> {
    this.countEntry();
    this.charge(entry.bytes);
    const name = `${archive.name}/${entry.path}`;
    if (!entry.isFile || !isWanted(`${basename(archive.path)}/${entry.path}`)) return;
    const content = await entry.open();
    await this.guarded({ name }, () => writeStream(pathWithin(folder, entry.path), content, entry.modified));
  }

  private charge(bytes: number): void {
    this.unpackedBytes += bytes;
    if (this.unpackedBytes > this.limits.unpackedBytes) throw unpacksTooLarge(this.limits);
  }
}
