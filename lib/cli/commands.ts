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

export const COMMANDS: CommandEntry[] = [
  {
    name: "serve",
    usage: ["[--port N] [--no-open] [--demo]"],
    summary: { en: "Open the dashboard. This runs when no command is named.", zh: "打开仪表盘。不写命令时默认执行。" },
    load: () => import("./commands/serve"),
  },

  {
    name: "profile",
    usage: [
      "save NAME (--scenario FILE | --patch FILE)",
      "list | diff NAME | apply NAME --yes | undo --yes",
      "copy NAME NEW | rename NAME NEW | delete NAME | export NAME | import FILE",
    ],
    summary: {
      en: "Save sets of switches and settings, and switch between them",
      zh: "保存开关与设置的组合，并在它们之间切换",
    },
    load: () => import("./commands/profile"),
  },
];
