// Brings a checkout up to date: installs what is missing, and builds if the source has changed.
// It runs before any dependency is there, so it uses only Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, "../.."));

const SOURCE_FOLDERS = ["app", "components", "lib"];
const SOURCE_FILES = ["package.json", "next.config.mjs", "esbuild.config.mjs", "postcss.config.mjs", "tsconfig.json"];
const STAMP = "dist/source-hash";

const chinese = /^zh/i.test(Intl.DateTimeFormat().resolvedOptions().locale);
const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** Output goes to standard error, so that `npm pack --json` and `clawback --json` stay parseable. */
function run(command, args, options) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" };
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], env, ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { dependencies, devDependencies } = JSON.parse(read("package.json"));
  return Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => JSON.parse(read(`node_modules/${name}/package.json`) || "{}").version === version,
  );
}

function sourceHash() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const hash = createHash("sha256");
  for (const file of [...SOURCE_FILES, ...inFolders].sort()) {
    if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

if (!isInstalled()) {
  console.error(chinese ? "正在安装依赖…" : "Installing dependencies…");
  // The flags undo what a surrounding `npm install --global` passes down. The shell finds npm.cmd on Windows.
  const flags = "--no-save --include=dev --global=false --dry-run=false --ignore-scripts --no-audit --no-fund";
  run(`npm install ${flags}`, [], { shell: true });
}

const hash = sourceHash();
if (read(STAMP) !== hash || !existsSync(".next/BUILD_ID")) {
  console.error(
    chinese
      ? "正在构建 Clawback，只需一次，约一两分钟…"
      : "Building Clawback. This happens once and takes a minute or two…",
  );
  run(process.execPath, ["esbuild.config.mjs"]);
  // Turbopack's output reaches libSQL through a symbolic link, which `npm pack` drops.
  run(process.execPath, ["node_modules/next/dist/bin/next", "build", "--webpack"]);
  writeFileSync(STAMP, hash);
}
