import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { listDir } from "../openclaw/home/locate";
import { writeDemoHome } from "./home";

const MARK = "clawback demo of ";

/**
 * Makes the demo's home in a data folder of its own, and returns its state directory. A demo from an earlier day is
 * replaced together with its store and profiles, so call this before opening that store.
 */
export async function prepareDemo(demoDataDir: string, now = Date.now()): Promise<{ stateDir: string }> {
  const stateDir = join(demoDataDir, "home");
  const today = MARK + new Date(now).toDateString();
  const made = listDir(demoDataDir).find((name) => name.startsWith(MARK));
  if (made === today) return { stateDir };
  if (made) await rm(demoDataDir, { recursive: true });
  await writeDemoHome(stateDir, now);
  await writeFile(join(demoDataDir, today), "", { mode: 0o600 });
  return { stateDir };
}
