import { maskSecrets } from "./secrets";
import type { Text, UserError } from "./text";

/** By name, because the CLI, the workers and the pages are separate bundles with a class each. */
export const isUserError = (error: unknown): error is UserError =>
  error instanceof Error && error.name === "UserError" && "text" in error;

/** What to tell the user about any failure. */
export function errorText(error: unknown): Text {
  if (isUserError(error)) return error.text;
  const cause = maskSecrets(error instanceof Error ? error.message : String(error));
  return { en: `Something went wrong: ${cause}`, zh: `出错了：${cause}` };
}
