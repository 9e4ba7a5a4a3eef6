// The files that could not be read in full, each with its cause.
import { join } from "node:path";
import { and, eq } from "drizzle-orm";
import type { Text } from "../text/text";
import { selectAll } from "./bulk";
import type { Filter, Warning } from "./results";
import { type FileRow, files, homes } from "./schema";
import type { Store } from "./store";

/** A database's reasons name the session or archive that they are about. */
export function reasonsOf({ part, reasons }: Pick<FileRow, "part" | "reasons">): Text[] {
  const name = part.slice(part.indexOf("/") + 1);
  return name ? reasons.map(({ en, zh }) => ({ en: `${name}: ${en}`, zh: `${name}：${zh}` })) : reasons;
}

export async function warningsOf(store: Store, { home: only, agent }: Filter): Promise<Warning[]> {
  const warnings: Warning[] = [];
  const { id, path, dropped } = homes;
  for (const home of await store.db.select({ id, path, dropped, warnings: homes.warnings }).from(homes)) {
    if (only !== undefined && home.id !== only) continue;
    const damaged = and(eq(files.home, home.id), eq(files.state, "damaged"));
    for (const row of await selectAll(store.db, files, damaged, ["path", "part", "reasons"])) {
      if (agent !== undefined && row.path.startsWith("agents/") && !row.path.startsWith(`agents/${agent}/`)) continue;
      const file = home.dropped ? row.path : join(home.path, row.path);
      warnings.push(...reasonsOf(row).map((message) => ({ file, message })));
    }
    warnings.push(...home.warnings);
  }
  return warnings;
}
