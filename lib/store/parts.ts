// JSON values that are stored once for each home, under their hash.
import { and, eq } from "drizzle-orm";
import type { AgentSetup } from "../openclaw/setup";
import { hashText } from "../text/hash";
import { isAmong, upsertAll } from "./bulk";
import { parts, type SetupParts } from "./schema";
import type { Queries } from "./store";

/** Collects values to be saved together. */
export class NewParts {
  private readonly values = new Map<number, string>();

  constructor(private readonly home: number) {}

  add(value: unknown): number {
    const json = JSON.stringify(value);
    const hash = hashText(json);
    this.values.set(hash, json);
    return hash;
  }

  addSetup({ since: _, bootstrap, skills, models, ...rest }: AgentSetup): SetupParts {
    const files = bootstrap.map((file) => this.add(file));
    return { bootstrap: files, skills: this.add(skills), models: this.add(models), rest: this.add(rest) };
  }

  save(tx: Queries): Promise<void> {
    const rows = [...this.values].map(([hash, value]) => ({ home: this.home, hash, value }));
    return upsertAll(tx, parts, rows);
  }
}

export type PartReader = <T>(hash: number) => T;

/** `known` holds parts that are loaded already, and takes the others. Equal parts are then the same object. */
export async function loadParts(
  db: Queries,
  home: number,
  hashes: number[],
  known = new Map<number, unknown>(),
): Promise<PartReader> {
  const missing = [...new Set(hashes)].filter((hash) => !known.has(hash));
  if (missing.length > 0) {
    const rows = await db
      .select()
      .from(parts)
      .where(and(eq(parts.home, home), isAmong(parts.hash, missing)));
    for (const { hash, value } of rows) known.set(hash, JSON.parse(value));
  }
  return <T>(hash: number) => known.get(hash) as T;
}

export const partsOfSetup = ({ bootstrap, skills, models, rest }: SetupParts): number[] => [
  ...bootstrap,
  skills,
  models,
  rest,
];

export const setupFromParts = (since: number, hashes: SetupParts, part: PartReader): AgentSetup => ({
  ...part<AgentSetup>(hashes.rest),
  since,
  bootstrap: hashes.bootstrap.map((hash) => part(hash)),
  skills: part(hashes.skills),
  models: part(hashes.models),
});
