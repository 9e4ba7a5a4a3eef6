// `npm run test:live -- [--newest] [--all] [--recordings DIR] [FILTER…]`
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { newest: { type: "boolean" }, all: { type: "boolean" }, recordings: { type: "string" } },
});
const scratch = mkdtempSync(join(tmpdir(), "clawback-recordings-"));

const { status } = spawnSync(
  "npx",
  ["vitest", "run", "--config", join(import.meta.dirname, "vitest.config.ts"), ...positionals],
  {
    stdio: "inherit",
    env: {
      ...process.env,
      CLAWBACK_LIVE_NEWEST: values.newest ? "1" : "",
      CLAWBACK_LIVE_ALL: values.all ? "1" : "",
      CLAWBACK_LIVE_RECORDINGS: resolve(values.recordings ?? scratch),
    },
  },
);
rmSync(scratch, { recursive: true });
process.exitCode = status ?? 1;
