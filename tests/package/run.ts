// Installs Clawback outside the checkout, and runs browser tests against that copy.
// `npm run test:package` installs the tarball; with `-- --git`, the last commit through a git URL.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { scratchDir } from "../support/shared";

const checkout = resolve(import.meta.dirname, "../..");
const scratch = scratchDir();
const prefix = join(scratch, "global");

const npm = (args, cwd) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function tarball() {
  const [{ filename }] = JSON.parse(npm(["pack", "--json", "--pack-destination", scratch], checkout));
  return join(scratch, filename);
}

const source = process.argv.includes("--git") ? ["--install-links", `git+${pathToFileURL(checkout)}`] : [tarball()];
npm(["install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...source], scratch);

const bin = join(prefix, "bin", "clawback");
execFileSync(bin, ["report", "--state-dir", scratch, "--data-dir", join(scratch, "data"), "--json"], { cwd: scratch });
execFileSync("npx", ["playwright", "test", "--grep", "@installed"], {
  cwd: checkout,
  stdio: "inherit",
  env: { ...process.env, CLAWBACK_BIN: bin },
});
rmSync(scratch, { recursive: true });
