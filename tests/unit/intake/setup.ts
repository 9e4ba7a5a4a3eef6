import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";
import { importPaths } from "@/lib/intake/import";
import { queryReport } from "@/lib/store/report";
import { openStore } from "@/lib/store/store";
import { writeFiles } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";

/** An empty store, and ways to bring it files. */
export async function intake() {
  const store = await openStore(scratchDir());
  onTestFinished(() => store.close());
  const report = () => queryReport(store, {});
  return {
    store,
    report,
    bring: (...paths) => importPaths(store, paths),
    /** Writes files by relative path, and imports each one by itself. */
    drop(files, options = {}) {
      const dir = writeFiles(files);
      return importPaths(
        store,
        Object.keys(files).map((name) => join(dir, name)),
        options,
      );
    },
    async totals() {
      const { requests, tokens } = await report();
      return { requests, tokens };
    },
    sourceNames: async (kind) =>
      (await report()).sources.filter((source) => source.kind === kind).map(({ name }) => name),
  };
}

export const totalsOf = ({ totals: { requests, tokens } }) => ({ requests, tokens });

/** Every file under a folder, by relative path. */
export function readFiles(dir, prefix = "") {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [prefix + path.slice(dir.length + 1), readFileSync(path)]));
}

/** An uncompressed zip that takes any name, unlike a real archiver. A file is its content, or `{ data, mode, flags }`. */
export function zipOf(files) {
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const bodies = [];
  const directory = [];
  for (const [path, file] of Object.entries(files)) {
    const { data: content, mode = 0o100644, flags = 0 } = file.data ? file : { data: file };
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const header = [
      words(20, flags, flags && 8, 0, 0x5d21),
      longs(crc32(data), data.length, data.length),
      words(name.length, 0),
    ];
    const offset = Buffer.concat(bodies).length;
    directory.push(longs(0x02014b50), words(0x31e), ...header, words(0, 0, 0), longs(mode << 16, offset), name);
    bodies.push(longs(0x04034b50), ...header, name, data);
  }
  const [body, index, count] = [Buffer.concat(bodies), Buffer.concat(directory), Object.keys(files).length];
  return Buffer.concat([
    body,
    index,
    longs(0x06054b50),
    words(0, 0, count, count),
    longs(index.length, body.length),
    words(0),
  ]);
}
