import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { profileStatus } from "@/lib/profiles/status";
import { off, profileHome } from "@/tests/support/profile-home";
import { scratchDir } from "@/tests/support/shared";

const CONFIG = "{\n  // mine\n  gateway: { mode: 'local' },\n}\n";
const PROPOSAL = { scenario: { changes: [off("alpha")] } };

/** Applies the proposal, and kills itself at the nth call that changes the disk, halfway through if it is a write. */
const WRITER = `
  import fs from "node:fs";
  import { applyProposal, reviewProposal } from "./lib/profiles/apply";
  const { target, proposal, nth } = JSON.parse(fs.readFileSync(0, "utf8"));
  let calls = 0;
  for (const name of ["writeSync", "fsyncSync", "chmodSync", "renameSync", "rmSync"]) {
    const real = fs[name];
    fs[name] = (...args) => {
      if (++calls < nth) return real(...args);
      if (name === "writeSync") real(args[0], String(args[1]).slice(0, 10));
      process.kill(process.pid, "SIGKILL");
    };
  }
  reviewProposal(target, proposal).then((review) => applyProposal(target, proposal, review.id));
`;

test("killed at any step of a write, the config is the old one or the new one, and the next write works", async () => {
  const root = resolve(import.meta.dirname, "../../..");
  const writer = join(scratchDir(), "writer.cjs");
  const stdin = { contents: WRITER, resolveDir: root };
  buildSync({
    stdin,
    bundle: true,
    platform: "node",
    external: ["@libsql/client"],
    define: { "import.meta.url": JSON.stringify(import.meta.url) },
    outfile: writer,
    logLevel: "error",
  });
  const reference = profileHome({ "openclaw.json": CONFIG });
  await reference.apply(PROPOSAL);

  const left = new Set();
  for (let nth = 1; ; nth++) {
    const home = profileHome({ "openclaw.json": CONFIG });
    const input = JSON.stringify({ target: await home.target(), proposal: PROPOSAL, nth });
    const run = spawnSync(process.execPath, [writer], { input, env: { NODE_PATH: join(root, "node_modules") } });
    if (run.signal !== "SIGKILL") {
      expect(String(run.stderr)).toBe("");
      break;
    }
    left.add(home.read());
    if (profileStatus(await home.target()).lastChange) await home.undo();
    expect(home.read()).toBe(CONFIG);
    await home.apply(PROPOSAL);
    expect(home.read()).toBe(reference.read());
  }
  expect([...left]).toEqual([CONFIG, reference.read()]);
});
