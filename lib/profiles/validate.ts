// Lets the installed OpenClaw judge a config before it is written.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { JsonObject } from "../openclaw/config/json";
import { has } from "../openclaw/versions";
import { maskSecrets } from "../text/secrets";
import { UserError } from "../text/text";
import { writeJson } from "./files";
import { backupPath } from "./journal";
import { hasMatchingCommand, runOpenClaw } from "./openclaw-command";
import type { Target } from "./target";

export const canValidate = (target: Target): boolean =>
  has(target.version.version, "configValidation") && hasMatchingCommand(target);

/** Null where the command gave no verdict, as under a Node that is too old for it. */
async function issuesOf(target: Target, config: JsonObject): Promise<string[] | null> {
  // Includes are already merged in, so the file need not lie beside the original.
  const path = backupPath(target.dir, `candidate-${randomUUID()}.json`);
  writeJson(path, config);
  try {
    const { stdout } = await runOpenClaw(target, ["config", "validate", "--json"], path);
    const verdict: { valid?: boolean; issues?: { path: string; message: string }[] } = JSON.parse(stdout);
    return verdict.valid ? [] : (verdict.issues?.map((issue) => `${issue.path}: ${issue.message}`) ?? null);
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  } finally {
    rmSync(path, { force: true });
  }
}

/**
 * Throws if the candidate has a fault that today's config lacks, such as a copied home has from its old paths.
 * Returns whether OpenClaw gave a verdict.
 */
export async function validate(target: Target, today: JsonObject, candidate: JsonObject, secrets: string[]) {
  const issues = canValidate(target) ? await issuesOf(target, candidate) : null;
  if (issues === null) return false;
  const known = issues.length > 0 ? await issuesOf(target, today) : [];
  const added = maskSecrets(issues.filter((issue) => !known?.includes(issue)).join("\n"), secrets);
  if (!added) return true;
  throw new UserError({
    en: `OpenClaw would not accept the new config, so nothing was changed.\n${added}`,
    zh: `OpenClaw 不接受新配置，因此未做任何更改。\n${added}`,
  });
}
