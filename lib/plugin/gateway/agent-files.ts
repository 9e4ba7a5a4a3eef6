// Files for the agent to read. They go in its workspace, the one place that every tool policy lets it open.
import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../digest";
import { AGENT_FOLDER } from "../wording";

const KEEP_MS = 7 * 24 * 3_600_000;
const OUR_FILE = /^(result|skills)-[0-9a-f]{12}\.txt$/;

function removeOldFiles(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => OUR_FILE.test(name))) {
    const file = join(folder, name);
    if (Date.now() - lstatSync(file).mtimeMs > KEEP_MS) rmSync(file, { force: true });
  }
}

/** Returns the file's path relative to the workspace. The same text always gets the same path. */
export function saveForAgent(workspace: string, kind: "result" | "skills", text: string): string {
  const folder = join(workspace, AGENT_FOLDER);
  const name = `${kind}-${digest(text).slice(0, 12)}.txt`;
  const file = join(folder, name);
  if (!existsSync(folder)) {
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(join(folder, ".gitignore"), "*\n", { flag: "wx" });
  }
  // The agent can change its workspace, and a link must not lead the gateway to write elsewhere.
  if (!lstatSync(folder).isDirectory()) throw new Error(`${folder} is not a plain folder`);
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile()) {
    utimesSync(file, new Date(), new Date());
  } else {
    writeFileSync(file, text, { mode: 0o600, flag: "wx" });
    removeOldFiles(folder);
  }
  return `${AGENT_FOLDER}/${name}`;
}
