// Every command, with its line in the help. The first one runs when none is named.
import type { Text } from "../text/text";
import type { Command } from "./command";

interface CommandEntry {
  name: string;
  /** What may follow the name, one string for each form. */
  usage: string[];
  summary: Text;
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: CommandEntry[] = [];
