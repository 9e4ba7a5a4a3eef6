// Takes the wanted files out of a zip, tar or gzip archive. Links and devices are never created.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { createGunzip } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { type Entry, getFileNameLowLevel, type Options, open, type ZipFile } from "yauzl";
import { bufferOf } from "../openclaw/transcripts/lines";
import { UserError } from "../text/text";

export interface ArchiveEntry {
  path: string;
  /** As the archive states it. */
  bytes: number;
  modified?: Date;
  /** Links, folders and devices are not files. */
  isFile: boolean;
  open(): Promise<AsyncIterable<Uint8Array>>;
}

/** Entries come one at a time: each is finished before the next. */
type EntryHandler = (entry: ArchiveEntry) => Promise<void>;

const FILE_TYPE_BITS = 0o170000;
const REGULAR_FILE = 0o100000;
const UTF8_NAMES = 0x800;

const encrypted = () =>
  new UserError({
    en: "The archive has a password. Unpack it first, and bring the folder.",
    zh: "压缩包有密码，请先解压，再提供解压后的文件夹。",
  });

const cutShort = () =>
  new UserError({
    en: "The archive ends within this file, so it was left out.",
    zh: "压缩包在该文件中间中断，因此已跳过它。",
  });

function zipEntry(zip: ZipFile, entry: Entry): ArchiveEntry {
  const path = getFileNameLowLevel(UTF8_NAMES, entry.fileNameRaw, entry.extraFields, false);
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  return {
    path,
    bytes: entry.uncompressedSize,
    modified: entry.getLastModDate(),
    isFile: !path.endsWith("/") && (type === 0 || type === REGULAR_FILE),
    async open() {
      if (entry.isEncrypted()) throw encrypted();
      return new Promise((resolve, reject) =>
        zip.openReadStream(entry, (error, stream) => (error ? reject(error) : resolve(stream))),
      );
    },
  };
}

export async function readZip(file: string, onEntry: EntryHandler): Promise<void> {
  // With decoding on, one entry with an unsafe name would end the whole archive.
  const zip = await promisify<string, Options, ZipFile>(open)(file, { lazyEntries: true, decodeStrings: false });
  try {
    await new Promise((resolve, reject) => {
      zip.on("entry", (entry: Entry) => onEntry(zipEntry(zip, entry)).then(() => zip.readEntry(), reject));
      zip.on("end", resolve).on("error", reject).readEntry();
    });
  } finally {
    zip.close();
  }
}

async function* wholeContent(entry: ReadEntry): AsyncGenerator<Uint8Array> {
  yield* entry;
  if (entry.remain > 0) throw cutShort();
}

export async function readTar(bytes: AsyncIterable<Uint8Array>, onEntry: EntryHandler): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  let current: ReadEntry | undefined;
  let handled = Promise.resolve();
  let pastLastEntry = false;

  async function handle(entry: ReadEntry): Promise<void> {
    const { path, size, mtime, type } = entry;
    const isFile = type === "File" || type === "OldFile" || type === "ContiguousFile";
    await onEntry({ path, bytes: size, modified: mtime, isFile, open: async () => wholeContent(entry) });
    entry.resume();
  }

  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      current = entry;
      handled = handled.then(() => handle(entry)).catch((error) => stop.abort(error));
    },
  });
  parser.on("error", (error) => stop.abort(error));
  parser.on("eof", () => {
    pastLastEntry = true;
  });
  try {
    for await (const chunk of bytes) {
      if (!parser.write(bufferOf(chunk))) await once(parser, "drain", { signal });
      if (pastLastEntry || signal.aborted) break;
    }
    await Promise.all([once(parser, "end", { signal }), parser.end()]);
  } catch (error) {
    stop.abort(error);
    if (current?.remain) current.end();
  }
  await handled;
  signal.throwIfAborted();
}

export const gunzipped = (file: string): AsyncIterable<Uint8Array> =>
  pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 20 }), () => {});
