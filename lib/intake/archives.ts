// Takes the wanted files out of a zip, tar or gzip archive. Links and devices are never created.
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
export type EntryHandler = (entry: ArchiveEntry) => Promise<void>;

const FILE_TYPE_BITS = 0o170000;
const REGULAR_FILE = 0o100000;
const UTF8_NAMES = 0x800;

const encrypted = () =>
  new UserError({
    en: "The archive has a password. Unpack it first, and bring the folder.",
    zh: "压缩包有密码，请先解压，再提供解压后的文件夹。",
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

export async function readTar(bytes: AsyncIterable<Uint8Array>, onEntry: EntryHandler): Promise<void> {
  let fail: (error: unknown) => void = () => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const orFailure = <T>(step: Promise<T>) => Promise.race([failed, step]);
  let current: ReadEntry | undefined;
  let handled = Promise.resolve();

  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      current = entry;
      const { path, size, mtime, type } = entry;
      const isFile = type === "File" || type === "OldFile" || type === "ContiguousFile";
      handled = handled
        .then(() => onEntry({ path, bytes: size, modified: mtime, isFile, open: async () => entry }))
        .then(() => void entry.resume(), fail);
    },
  });
  parser.on("error", fail);
  const event = (name: string) => new Promise((resolve) => parser.once(name, resolve));
  const ended = event("end");
  let pastLastEntry = false;
  parser.once("eof", () => {
    pastLastEntry = true;
  });
  try {
    for await (const chunk of bytes) {
      if (!parser.write(bufferOf(chunk))) await orFailure(event("drain"));
      if (pastLastEntry) break;
    }
    parser.end();
    await orFailure(ended.then(() => handled));
  } catch (error) {
    failed.catch(() => {});
    current?.destroy();
    await handled;
    throw error;
  }
}

export const gunzipped = (file: string): AsyncIterable<Uint8Array> =>
  pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 20 }), () => {});
