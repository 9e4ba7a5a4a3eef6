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
    name: "report",
    usage: ["[--session ID] [--since DATE] [--until DATE] [--budget USD]"],
    summary: { en: "Show what was spent, and on what", zh: "显示花了多少钱、花在了哪里" },
    load: () => import("./commands/report"),
  },
  {
    name: "import",
    usage: ["PATH…"],
    summary: { en: "Add logs from files, folders or archives", zh: "从文件、文件夹或压缩包导入日志" },
    load: () => import("./commands/import"),
  },

  {
    name: "bootstrap",
    usage: [""],
    summary: { en: "Show what the model is sent of each bootstrap file", zh: "查看每个引导文件实际发送给模型的部分" },
    load: () => import("./commands/bootstrap"),
  },
  {
    name: "simulate",
    usage: ["(--scenario FILE | --patch FILE | --profile NAME) [--session ID] [--since DATE] [--until DATE]"],
    summary: { en: "Replay your history under a change and price it", zh: "按改动重放历史记录并计算费用" },
    load: () => import("./commands/simulate"),
  },
  {
    name: "findings",
    usage: ["[--all] [--since DATE] [--until DATE]"],
    summary: { en: "List what wastes money, dearest first", zh: "列出浪费钱的地方，最贵的在前" },
    load: () => import("./commands/findings"),
  },
  {
    name: "plan",
    usage: ["[--level careful|balanced|deepest] [--plugin] [--since DATE] [--until DATE]"],
    summary: { en: "Find the cheapest setup that you can apply", zh: "找出可以应用的最省钱配置" },
    load: () => import("./commands/plan"),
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
  {
    name: "route",
    usage: ["[--skills DIR] [--top K] (MESSAGE | --queries FILE) [--embeddings-url URL --embeddings-model NAME]"],
    summary: { en: "Rank the skills that a message would be offered", zh: "列出一条消息会被推荐的技能" },
    load: () => import("./commands/route"),
  },
];
