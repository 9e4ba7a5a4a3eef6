// What a command module in ./commands exports. Each is loaded only when it is run.
import type { ParseArgsConfig } from "node:util";
import type { Locale } from "../text/text";

export interface CommandContext {
  /** The words after the command's name. */
  args: string[];
  /** All options by their long names, the common ones included. */
  options: Record<string, string | boolean | undefined>;
  dataDir: string;
  /** The language of the terminal. */
  locale: Locale;
  /** Writes a line of progress to standard error. */
  progress(message: string): void;
}

export interface CommandResult {
  /** Printed for `--json`. */
  json: unknown;
  /** Printed otherwise. Control characters other than line breaks are escaped on the way out. */
  text: string;
  exitCode?: number;
}

export interface Command {
  /** The options that it takes beyond the common ones. */
  options: NonNullable<ParseArgsConfig["options"]>;
  /** Whether words may follow its name. Without this, one is an error. */
  takesWords?: boolean;
  run(context: CommandContext): Promise<CommandResult>;
}
