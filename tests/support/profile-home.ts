// A small OpenClaw home on disk, as the profile code sees it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import JSON5 from "json5";
import { homeAt } from "@/lib/openclaw/home/relocate";
import { readSetups } from "@/lib/openclaw/read-setups";
import { applyProposal, reviewProposal } from "@/lib/profiles/apply";
import { applyUndo, reviewUndo } from "@/lib/profiles/undo";
import { scratchDir } from "./shared";

export const skillFiles = (names) =>
  Object.fromEntries(
    names.map((name) => [
      `workspace/skills/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: Helps with ${name}.\n---\n`,
    ]),
  );

export const off = (name, type = "skill") => ({ type, name, enabled: false });

export async function targetAt(root, { version = "2026.9.6", basis = "user", env = {}, dropped = false } = {}) {
  const stateDir = join(root, "home");
  const hints = { env: { HOME: root, ...env }, dropped };
  const { setups, config } = await readSetups(stateDir, { ...hints, userVersion: version });
  return {
    home: homeAt(stateDir, hints),
    configPath: join(stateDir, "openclaw.json"),
    dir: join(root, "data"),
    version: { version, basis },
    setups,
    storedConfig: config,
    history: async () => ({ sessions: [], filter: {} }),
  };
}

export function profileHome(files, options = {}) {
  const root = scratchDir();
  const path = (name = "openclaw.json") => join(root, "home", name);
  const read = (name?) => readFileSync(path(name), "utf8");
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries({ ...skillFiles(["alpha", "beta", "gamma"]), ...files })) write(name, text);
  const target = () => targetAt(root, options);
  return {
    root,
    path,
    read,
    write,
    target,
    config: (name?) => JSON5.parse(read(name)),
    review: async (proposal) => reviewProposal(await target(), proposal),
    async apply(proposal) {
      const now = await target();
      return applyProposal(now, proposal, (await reviewProposal(now, proposal)).id);
    },
    async undo() {
      const now = await target();
      return applyUndo(now, (await reviewUndo(now)).id);
    },
  };
}
