import JSON5 from "json5";
import type { z } from "zod";
import { UserError } from "../text/text";

/** Reads a scenario, patch or profile that a person may have typed. The message never quotes the file's values. */
export function parseDocument<T>(text: string, source: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON5.parse(text);
  } catch (error) {
    const cause = (error as Error).message;
    throw new UserError({
      en: `${source} is not valid JSON (${cause}).`,
      zh: `${source} 不是有效的 JSON（${cause}）。`,
    });
  }
  return checkShape(value, source, schema);
}

export function checkShape<T>(value: unknown, source: string, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".") || "/"}: ${message}`);
  throw new UserError({
    en: `${source} is not in the expected form. ${causes.join("; ")}`,
    zh: `${source} 的格式不符合要求。${causes.join("；")}`,
  });
}
