// What was read from each home, and what was skipped and why.
import { eq } from "drizzle-orm";
import { selectAll } from "./bulk";
import { listHomes } from "./homes";
import { sumRollups } from "./report";
import type { HomeSources, SourceFile, Warning } from "./results";
import { files, homes } from "./schema";
import { select } from "./selection";
import type { Store } from "./store";
import { reasonsOf, warningsOf } from "./warnings";

const STATE_ORDER: SourceFile["state"][] = ["damaged", "skipped", "read", "gone"];

export const queryWarnings = (store: Store, home?: number): Promise<Warning[]> => warningsOf(store, { home });

async function filesOf(store: Store, home: number): Promise<SourceFile[]> {
  const rows = await selectAll(store.db, files, eq(files.home, home), ["path", "part", "bytes", "state", "reasons"]);
  const byPath = new Map<string, SourceFile>();
  for (const { part, ...file } of rows) if (part === "") byPath.set(file.path, file);
  for (const row of rows) {
    const file = row.part !== "" && row.state === "damaged" && byPath.get(row.path);
    if (file) Object.assign(file, { state: "damaged", reasons: [...file.reasons, ...reasonsOf(row)] });
  }
  return [...byPath.values()].sort(
    (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state) || (a.path < b.path ? -1 : 1),
  );
}

/** Each home's figures are its own, also where another home holds the same sessions. */
export async function querySources(store: Store): Promise<HomeSources[]> {
  const warnings = await store.db.select({ id: homes.id, warnings: homes.warnings }).from(homes);
  const sources: HomeSources[] = [];
  for (const home of await listHomes(store)) {
    const { sessions } = await select(store, { home: home.id });
    const { requests, usd } = sumRollups(sessions);
    sources.push({
      ...home,
      agents: [...new Set(sessions.map(({ row }) => row.agent))].sort(),
      sessions: sessions.length,
      requests,
      usd,
      files: await filesOf(store, home.id),
      warnings: warnings.find(({ id }) => id === home.id)?.warnings ?? [],
    });
  }
  return sources;
}
