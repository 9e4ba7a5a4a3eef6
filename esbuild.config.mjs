// Bundles the CLI and everything in lib/install/bundles.json into dist/. With NAME FOLDER, bundles that one there.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import writeFileAtomic from "write-file-atomic";

const root = import.meta.dirname;
const readJson = (file) => JSON.parse(readFileSync(join(root, file), "utf8"));
const bundles = readJson("lib/install/bundles.json");

// Inlined, since resolving their hundreds of small files would be most of a command's start-up time.
const INLINED = ["drizzle-orm", "zod", "json5", "@libsql/client"];
const installed = [...Object.keys(readJson("package.json").dependencies), "libsql"];
const REQUIRE = `import { createRequire as $require } from "node:module"; const require = $require(import.meta.url);`;

async function bundle(name, entry, outdir, { standalone = false, splitting = false } = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: { [name]: entry },
    outdir,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting,
    format: "esm",
    platform: "node",
    target: "node20",
    external: standalone ? ["openclaw"] : installed.filter((dependency) => !INLINED.includes(dependency)),
    banner: { js: REQUIRE },
    write: false,
  });
  for (const { path, contents } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    // Parallel test processes may be running the file that is being replaced.
    writeFileAtomic.sync(path, Buffer.from(contents), { fsync: false });
  }
}

const [only, folder] = process.argv.slice(2);
if (only) {
  await bundle(only, bundles[only].entry, folder, bundles[only]);
} else {
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  await bundle("main", "lib/cli/main.ts", dist, { splitting: true });
  for (const [name, options] of Object.entries(bundles)) await bundle(name, options.entry, dist, options);
}
