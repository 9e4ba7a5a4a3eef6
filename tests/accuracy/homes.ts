// The reference homes, for the accuracy report and the tests that hold it to its bars.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { importHome } from "@/tests/support/history";
import { sharedDir, unpack, unpackRecording } from "@/tests/support/shared";

const imported = new Map();

export function importRecording(name) {
  if (!imported.has(name)) imported.set(name, importHome(unpackRecording(name)));
  return imported.get(name);
}

export function callsOnDisk({ openclaw, requests }) {
  const missing = [
    "utility",
    "compaction",
    openclaw === "2026.2.26" && "heartbeat",
    openclaw === "2026.9.6" && "memoryFlush",
  ];
  return requests.filter(({ kind }) => !missing.includes(kind));
}

export const billedDollars = (requests) => requests.reduce((sum, { usdBilled }) => sum + usdBilled, 0);

/** Each public archive holds one home for each model, or is one. */
export function publicHomes() {
  const root = join(sharedDir, "public-sessions");
  return readdirSync(root)
    .filter((file) => file.endsWith(".tar.gz"))
    .flatMap((file) => {
      const name = file.replace(".tar.gz", "");
      const dir = join(unpack(join(root, file)), name);
      const models = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
      return models.length === 0
        ? [{ name, dir }]
        : models.map((model) => ({ name: `${name}/${model.name}`, dir: join(dir, model.name) }));
    });
}
