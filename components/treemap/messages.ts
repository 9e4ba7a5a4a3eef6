import type { Messages } from "@/components/ui/i18n";
import type { SourceKind } from "@/lib/ledger/explanation";
import { counted } from "@/lib/text/counted";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";

export const messages = {
  mapLabel: {
    en: "Treemap. Arrow keys move, Enter opens a tile, Escape goes back.",
    zh: "矩形树图。方向键移动，回车键展开，Esc 键返回。",
  },
  tableLabel: { en: "The treemap's figures", zh: "树图中的数据" },
  breadcrumbs: { en: "Place in the treemap", zh: "当前位置" },
  sizeBy: { en: "Size by", zh: "度量方式" },
  source: { en: "Source", zh: "来源" },
  cost: { en: "Cost", zh: "花费" },
  tokens: { en: "Tokens", zh: "Token" },
  share: { en: "Share", zh: "占比" },
  size: { en: "Size", zh: "大小" },
  carried: { en: "Carried by", zh: "发送次数" },
  requests: { en: "Requests", zh: "请求数" },
  tokenCount: (count: string) => ({ en: `${count} tokens`, zh: `${count} token` }),
  requestCount: (count: number, f: Formatters) => ({ en: counted(count, "request"), zh: `${f.count(count)} 次请求` }),
  saveImage: { en: "Save as PNG, with private names hidden", zh: "保存为 PNG（隐藏私人名称）" },
  everything: { en: "Everything", zh: "全部" },
  howToRead: {
    en: "Point at a tile to see what it is, and click to open it. Whatever is sent again with every request counts each time.",
    zh: "指向方块可查看说明，点击可展开。随每次请求重复发送的内容，每次都会计入。",
  },
} satisfies Messages;

export const KIND_MEANINGS: Record<SourceKind, Text> = {
  system: { en: "OpenClaw's own instructions, sent with every request.", zh: "OpenClaw 自带的指令，随每次请求发送。" },
  bootstrap: {
    en: "Workspace files such as AGENTS.md and SOUL.md, sent with every request.",
    zh: "AGENTS.md、SOUL.md 等工作区文件，随每次请求发送。",
  },
  skill: {
    en: "The list of skills, sent with every request whether or not one is used.",
    zh: "技能清单。无论是否用到，都随每次请求发送。",
  },
  "tool-schema": {
    en: "Definitions of built-in tools, sent with every request.",
    zh: "内置工具的定义，随每次请求发送。",
  },
  "mcp-schema": {
    en: "Definitions of an MCP server's tools, sent whether or not one is called.",
    zh: "MCP 服务器的工具定义。无论是否调用，都会发送。",
  },
  user: {
    en: "Your messages, and the prompts of heartbeats and cron jobs. Each is sent again with every later request.",
    zh: "你的消息，以及心跳和定时任务的提示词。之后的每次请求都会重新发送。",
  },
  assistant: {
    en: "The agent's replies and tool calls, sent back as history.",
    zh: "智能体的回复和工具调用，作为历史记录再次发送。",
  },
  "tool-result": {
    en: "What tools returned. A result is sent again with every later request, until it is pruned or compacted.",
    zh: "工具返回的内容。在被裁剪或压缩之前，之后的每次请求都会重新发送。",
  },
  image: {
    en: "Photos and screenshots, sent again for as long as they stay in the history.",
    zh: "照片和截图。只要还在历史记录中，就会重复发送。",
  },
  summary: { en: "What compaction kept of earlier history.", zh: "压缩后保留下来的早期历史。" },
  output: { en: "What the model wrote, thinking included.", zh: "模型生成的内容，包括思考过程。" },
  unattributed: {
    en: "Billed tokens that nothing in the logs explains.",
    zh: "已计费、但无法从日志中找到来源的 token。",
  },
};
