// Puts what was gathered into the store.
import { existsSync, statSync } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { listDir } from "../openclaw/home/locate";
import { homeAt } from "../openclaw/home/relocate";
import { knownSecrets } from "../openclaw/home/secrets";
import { classifySessionFile } from "../openclaw/transcripts/file-names";
import { addRebuiltSessions } from "../store/add-conversation";
import { addHome, listHomes, setupsOf } from "../store/homes";
import { withLock } from "../store/lock";
import type { SyncProgress } from "../store/results";
import type { Store } from "../store/store";
import { sync } from "../store/sync";
import { warningsOf } from "../store/warnings";
import { earlierDropOf, hasSessions } from "./earlier-drops";
import type { Gatherer, Input, LooseFile } from "./gather";
import { CUT_LOG, readLog } from "./logs/read-log";
import { placeFile, placeHome, placeOf } from "./place";
import { PRIVATE_FOLDER, removeTree } from "./staging";
import { slimGatewayDatabase, tidyDroppedHome } from "./tidy";
import { LOOSE_FILES, segmentsOf } from "./wanted";

interface Keeping {
  store: Store;
  gathered: Gatherer;
  drops: string;
  onProgress(progress: SyncProgress): void;
  /** The homes that have taken something. */
  homes: Set<number>;
  /** Those of the files that came with this drop, which are masked by the time that its request logs are read. */
  secrets: string[];
}

interface Target {
  dir: string;
  name: string;
}

/** `nameOf` gives the user's name for a file of the home, or nothing if the file came with an earlier drop. */
async function readDropped(keeping: Keeping, { dir, name }: Target, nameOf: (path: string) => string | undefined) {
  const { store, gathered, onProgress } = keeping;
  const home = await addHome(store, dir, { dropped: true, name });
  await sync(store, { homes: [home], onProgress });
  keeping.homes.add(home);
  for (const { file, message } of await warningsOf(store, { home })) {
    const known = nameOf(isAbsolute(file) ? file : join(dir, file));
    if (known) gathered.warn({ name: known }, message);
  }
}

async function keepHome(keeping: Keeping, input: Input): Promise<void> {
  const { store, gathered, drops, onProgress } = keeping;
  if (!input.staged) {
    const home = await addHome(store, input.path);
    await sync(store, { homes: [home], onProgress });
    keeping.homes.add(home);
    gathered.warnings.push(...(await warningsOf(store, { home })));
    return;
  }
  await slimGatewayDatabase(input.path);
  const dir = (await earlierDropOf(store, input.path)) ?? (await mkdtemp(join(drops, "home-")));
  const name = input.name
    .replace(/\/(home|\.openclaw)$/, "")
    .replace(/^.*[\\/](?=[^\\/]+\.(zip|tar|tgz|tar\.gz)\b)/i, "");
  try {
    await placeHome(input, dir);
    await readDropped(keeping, { dir, name }, (path) =>
      existsSync(path) ? [input.name, ...relative(dir, path).split(sep)].join("/") : undefined,
    );
  } finally {
    keeping.secrets.push(...(await tidyDroppedHome(dir)));
  }
}

/** Settings and workspaces that come alone complete the last dropped home, if it has none and no loose transcript waits. */
async function targetOf({ store, drops }: Keeping, files: LooseFile[]): Promise<Target> {
  const loose = { dir: join(drops, "files"), name: LOOSE_FILES.en };
  const latest = (await listHomes(store)).findLast((home) => home.dropped);
  if (!latest || (await hasSessions(store, loose.dir))) return loose;
  const setups = await setupsOf(store, latest.id);
  const completes = ({ is }: LooseFile) =>
    is.kind === "config"
      ? !setups.some((setup) => setup.hasConfig)
      : (is.kind === "bootstrap" || is.kind === "skill") && setups.some((setup) => setup.bootstrap.length === 0);
  return files.every(completes) ? { dir: latest.path, name: latest.name } : loose;
}

/** Returns the files that have to wait, because another of this drop has their place. */
async function placeAndRead(keeping: Keeping, target: Target, files: LooseFile[]): Promise<LooseFile[]> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const waiting: LooseFile[] = [];
  for (const [index, file] of files.entries()) {
    let place = placeOf(file);
    if (!place) continue;
    if (taken.has(place.toLowerCase())) {
      if (file.is.kind === "database" || file.is.kind === "session-index") waiting.push(file);
      if (file.is.kind !== "transcript") continue;
      place = place.replace(/\.jsonl/, `-${index}.jsonl`);
    }
    taken.add(place.toLowerCase());
    await keeping.gathered.guarded(file, async () => {
      names.set(await placeFile(file, target.dir, place), file.name);
    });
  }
  if (names.size > 0) await readDropped(keeping, target, (path) => names.get(path));
  return waiting;
}

async function rebuildLogs(keeping: Keeping, { dir, name }: Target, files: LooseFile[]): Promise<void> {
  const { store, gathered, onProgress } = keeping;
  const homes = (await listHomes(store)).map(({ path, dropped }) => homeAt(path, { dropped }));
  const secrets = [...keeping.secrets, ...homes.flatMap(knownSecrets)];
  const progress: SyncProgress = { phase: "reading", done: 0, total: 0 };
  for (const { path } of files) progress.total += statSync(path).size;
  for (const file of files) {
    const { is } = file;
    if (!("layout" in is)) continue;
    await gathered.guarded(file, async () => {
      const { threads, problems } = readLog(file.path, is, secrets, (bytes) => {
        progress.done = Math.min(progress.total, progress.done + bytes);
        onProgress({ ...progress });
      });
      for (const problem of problems) gathered.warn(file, problem);
      if (threads.length === 0) return;
      const home = await addHome(store, dir, { dropped: true, name });
      const added = await addRebuiltSessions(store, home, threads);
      if (added.some((thread) => thread.cut)) gathered.warn(file, CUT_LOG);
      keeping.homes.add(home);
    });
  }
  await sync(store, { homes: [...keeping.homes], onProgress });
}

const isCopy = (file: LooseFile): boolean => classifySessionFile(basename(file.path)) === "copy";

async function keepLooseFiles(keeping: Keeping): Promise<void> {
  const all = keeping.gathered.files;
  // A backup or checkpoint counts only where the user has nothing else.
  const originals = all.filter((file) => !isCopy(file));
  const depth = (file: LooseFile) => segmentsOf(file.name).length;
  const files = (originals.length > 0 ? originals : all).toSorted((a, b) => depth(a) - depth(b));
  const logs = files.filter((file) => placeOf(file) === null);
  const target = await targetOf(keeping, files);
  await mkdir(target.dir, PRIVATE_FOLDER);
  try {
    for (let waiting = files; waiting.length > 0; ) waiting = await placeAndRead(keeping, target, waiting);
  } finally {
    keeping.secrets.push(...(await tidyDroppedHome(target.dir)));
  }
  if (logs.length > 0) await rebuildLogs(keeping, target, logs);
}

/** A killed import can leave transcripts behind, or a folder that never became a home. */
async function clearLeftovers({ store, drops }: Keeping): Promise<void> {
  const known = (await listHomes(store)).map((home) => home.path);
  for (const name of listDir(drops).filter((name) => statSync(join(drops, name)).isDirectory())) {
    const dir = join(drops, name);
    await (known.includes(dir) ? tidyDroppedHome(dir) : removeTree(dir));
  }
}

/** Returns the homes that took something. */
export async function keep(store: Store, gathered: Gatherer, onProgress: Keeping["onProgress"]): Promise<number[]> {
  const drops = resolve(store.dataDir, "drops");
  const keeping: Keeping = { store, gathered, onProgress, drops, homes: new Set(), secrets: [] };
  await mkdir(keeping.drops, PRIVATE_FOLDER);
  await withLock(keeping.drops, async () => {
    await clearLeftovers(keeping);
    for (const home of gathered.homes) await keepHome(keeping, home);
    if (gathered.files.length > 0) await keepLooseFiles(keeping);
  });
  return [...keeping.homes];
}
