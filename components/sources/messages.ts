import type { Messages } from "@/components/ui/i18n";
import type { PriceOrigin } from "@/lib/ledger/money";
import type { VersionGuess } from "@/lib/openclaw/setup";
import type { SourceFile } from "@/lib/store/results";
import { counted } from "@/lib/text/counted";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";

export const FILE_STATES: Record<SourceFile["state"], Text> = {
  read: { en: "Read", zh: "已读取" },
  gone: { en: "Removed", zh: "已删除" },
  skipped: { en: "Skipped", zh: "已跳过" },
  damaged: { en: "Damaged", zh: "有损坏" },
};

export const VERSION_BASES: Record<VersionGuess["basis"], Text> = {
  user: { en: "Set by you", zh: "由你指定" },
  install: { en: "From the installed OpenClaw", zh: "来自已安装的 OpenClaw" },
  recorded: { en: "Written in its files", zh: "来自文件中的记录" },
  inferred: { en: "A guess from the shape of its files", zh: "根据文件格式推测" },
};

export const PRICE_ORIGINS: Record<PriceOrigin, Text> = {
  recorded: { en: "In the logs", zh: "日志记录" },
  user: { en: "Your price", zh: "自定义" },
  config: { en: "Your config", zh: "配置文件" },
  catalogue: { en: "Catalogue", zh: "价格目录" },
  unpriced: { en: "No price", zh: "未定价" },
};

export const messages = {
  summary: (files: number, homes: number, warnings: number, f: Formatters) => ({
    en: `Clawback has read ${counted(files, "file")} from ${counted(homes, "source")}, with ${warnings > 0 ? counted(warnings, "warning") : "no warnings"}.`,
    zh: `已从 ${homes} 个来源读取 ${f.count(files)} 个文件，${warnings > 0 ? `有 ${f.count(warnings)} 条警告` : "没有警告"}。`,
  }),
  nothingRead: { en: "Nothing has been read yet.", zh: "还没有读取任何数据。" },
  readOnly: {
    en: "Logs are only ever read, and their history stays here after OpenClaw cleans them up.",
    zh: "日志只读不写；即使 OpenClaw 清理了日志，历史记录也会保留在这里。",
  },
  unread: (path: string) => ({
    en: `OpenClaw's home at ${path} is not being read.`,
    zh: `位于 ${path} 的 OpenClaw 目录目前未被读取。`,
  }),
  readIt: { en: "Read it", zh: "开始读取" },

  followed: { en: "Live", zh: "实时" },
  imported: { en: "Imported", zh: "已导入" },
  agents: (names: string) => ({ en: `Agents: ${names}`, zh: `智能体：${names}` }),
  version: { en: "OpenClaw version", zh: "OpenClaw 版本" },
  change: { en: "Change", zh: "修改" },
  versionMatters: {
    en: "Releases differ in what they send and in the settings they accept, so the version affects the split and every saving.",
    zh: "不同版本发送的内容和支持的设置都不一样，所以版本会影响花费的拆分和每一项节省的估算。",
  },
  versionHint: {
    en: "“openclaw --version” prints it. Leave this empty to let Clawback work it out.",
    zh: "运行“openclaw --version”即可查看。留空则由 Clawback 自动判断。",
  },
  files: { en: "Files", zh: "文件" },
  file: { en: "File", zh: "文件" },
  size: { en: "Size", zh: "大小" },
  state: { en: "State", zh: "状态" },
  showFiles: { en: "Show files", zh: "显示文件" },
  hideFiles: { en: "Hide files", zh: "收起文件" },
  goneMeans: { en: "The file is gone; its history stays here.", zh: "文件已不存在，其历史记录仍保留在这里。" },

  forget: { en: "Forget", zh: "移除" },
  forgetHome: (name: string) => ({ en: `Forget ${name}?`, zh: `移除“${name}”？` }),
  forgetMeans: {
    en: "Clawback deletes what it has read from this source and stops following it. OpenClaw's own files are not touched.",
    zh: "Clawback 会删除从这个来源读取的全部内容，并停止跟踪。OpenClaw 自己的文件不受影响。",
  },
  onlyCopy: {
    en: "For logs that OpenClaw has already cleaned up, this is the only record of what they cost.",
    zh: "对于 OpenClaw 已经清理掉的日志，这里是其花费的唯一记录。",
  },
  yourData: { en: "Your data", zh: "你的数据" },
  keptIn: (path: string) => ({
    en: `Kept in ${path}, where only you can read it.`,
    zh: `保存在 ${path}，只有你本人可以读取。`,
  }),
  deleteEverything: { en: "Delete everything", zh: "删除全部数据" },
  deleteMeans: {
    en: "This deletes all history, your prices and your budget. Saved profiles and config backups stay, so that you can still undo a change. OpenClaw's own files are not touched, and are read again when Clawback next starts.",
    zh: "将删除全部历史记录、自定义价格和预算。已保存的方案和配置备份会保留，以便撤销改动。OpenClaw 自己的文件不受影响，Clawback 下次启动时会重新读取。",
  },

  prices: { en: "Prices", zh: "价格" },
  priceOrder: {
    en: "US dollars per million tokens. A cost in the log comes first, then your price, your config and the built-in catalogue.",
    zh: "单位：美元 / 百万 token。优先使用日志中记录的费用，其次是自定义价格、配置文件和内置价格目录。",
  },
  origin: { en: "Origin", zh: "价格来源" },
  input: { en: "Input", zh: "输入" },
  output: { en: "Output", zh: "输出" },
  cacheRead: { en: "Cache read", zh: "缓存读取" },
  cacheWrite: { en: "Cache write", zh: "缓存写入" },
  edit: { en: "Edit", zh: "编辑" },
  listedAs: (name: string) => ({ en: `Listed as ${name}`, zh: `对应目录中的 ${name}` }),
  tier: (from: string, input: number, output: number) => ({
    en: `Past ${from} tokens: $${input} in, $${output} out`,
    zh: `超过 ${from} token：输入 $${input}，输出 $${output}`,
  }),
  pricedBy: (mix: string) => ({ en: `Requests by origin: ${mix}`, zh: `各来源的请求数：${mix}` }),
  configIgnored: {
    en: "The price in your config cannot be right, and was passed over",
    zh: "配置文件中的价格明显有误，已忽略",
  },
  priceOf: (model: string) => ({ en: `Price of ${model}`, zh: `${model} 的价格` }),
  priceHint: {
    en: "US dollars per million tokens. Zero is a price; an empty cache price means the input price.",
    zh: "单位：美元 / 百万 token。可以填 0；缓存价格留空则按输入价格计。",
  },
  recordedStays: (requests: number) => ({
    en: `The log already gives the cost of ${counted(requests, "request")}. Your price applies to the others.`,
    zh: `日志中已记录 ${requests} 次请求的费用，它们保持不变；自定义价格只用于其余请求。`,
  }),
  removePrice: { en: "Remove my price", zh: "删除自定义价格" },
} satisfies Messages;
