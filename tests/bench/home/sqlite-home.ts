// The generated home after real OpenClaw has moved its transcripts into SQLite.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../../support/shared";
import { benchHome, cachedFolder, homeIn, newestOpenClaw } from "../tools";

export function sqliteHome(megabytes, seed) {
  const { stateDir } = benchHome(megabytes, seed);
  return homeIn(
    cachedFolder(`sqlite-${megabytes}-${seed}`, (folder) => {
      const config = join(folder, ".openclaw", "openclaw.json");
      cpSync(stateDir, join(folder, ".openclaw"), { recursive: true });
      const { agents } = JSON.parse(readFileSync(config, "utf8"));
      agents.list[0].default = true;
      writeFileSync(config, JSON.stringify({ agents, update: { checkOnStart: false } }));
      const { node, openclaw } = newestOpenClaw();
      const doctor = [node, openclaw, "doctor", "--session-sqlite", "import", "--session-sqlite-all-agents"];
      // As in the live tests, OpenClaw runs in a namespace of its own, with no way to any network.
      execFileSync("unshare", ["--net", ...(process.getuid() === 0 ? [] : ["--map-root-user"]), ...doctor], {
        env: {
          PATH: process.env.PATH,
          HOME: folder,
          TMPDIR: scratchDir(),
          OPENCLAW_NO_AUTO_UPDATE: "1",
          DO_NOT_TRACK: "1",
        },
        stdio: ["ignore", 2, 2],
      });
    }),
  );
}
