import type { Messages } from "@/components/ui/i18n";
import { counted } from "@/lib/text/counted";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";

/** Kinds and triggers, as they end the opening sentence. */
export const CAUSES = {
  system: { en: "OpenClaw's own prompt", zh: "OpenClaw 自带的提示词" },
  bootstrap: { en: "bootstrap files", zh: "引导文件" },
  skill: { en: "listing skills", zh: "技能清单" },
  "tool-schema": { en: "tool schemas", zh: "工具定义" },
  "mcp-schema": { en: "MCP schemas", zh: "MCP 工具定义" },
  user: { en: "re-sending messages", zh: "重复发送的消息" },
  assistant: { en: "re-sending earlier replies", zh: "重复发送的历史回复" },
  "tool-result": { en: "tool results", zh: "工具结果" },
  image: { en: "images", zh: "图片" },
  summary: { en: "summaries", zh: "压缩摘要" },
  output: { en: "the model's output", zh: "模型输出" },
  unattributed: { en: "tokens that the logs do not explain", zh: "日志无法解释的 token" },
  heartbeat: { en: "heartbeats", zh: "心跳" },
  cron: { en: "cron jobs", zh: "定时任务" },
  subagent: { en: "sub-agents", zh: "子智能体" },
} satisfies Messages;

export const messages = {
  spentOn: (usd: string, days: number, share: string, cause: Text) => ({
    en: `You spent ${usd} in ${counted(days, "day")}, and ${share} of it went on ${cause.en}.`,
    zh: `${days} 天共花费 ${usd}，占比最大的是${/^\w/.test(cause.zh) ? " " : ""}${cause.zh}（${share}）。`,
  }),
  noPrices: (tokens: string) => ({
    en: `Your agent used ${tokens} tokens, at prices that are not known yet.`,
    zh: `智能体共用了 ${tokens} token，但还不知道对应的价格。`,
  }),
  free: (tokens: string) => ({
    en: `Your agent used ${tokens} tokens, at no cost.`,
    zh: `智能体共用了 ${tokens} token，没有产生费用。`,
  }),
  onlyEstimated: (usd: string) => ({
    en: `The logs record no usage; going by their sizes, you spent about ${usd}.`,
    zh: `日志中没有用量记录；按内容大小估算，约花费 ${usd}。`,
  }),
  plusEstimated: (usd: string) => ({
    en: `About ${usd} more went on calls that left no usage`,
    zh: `另有约 ${usd} 花在没有用量记录的调用上`,
  }),
  topSource: (source: Text, share: string) => ({
    en: `By source, ${share} went on ${source.en}`,
    zh: `按内容看，${source.zh}占 ${share}`,
  }),
  findSavings: { en: "Find savings", zh: "看看怎么省" },

  subscription: {
    en: "You sign in with a subscription, so these amounts are what the same tokens would cost through the API, not your bill.",
    zh: "你使用订阅方式登录，所以这里的金额是同样的 token 按 API 计价的等值费用，并非实际账单。",
  },
  unpriced: (requests: number, models: string, f: Formatters) => ({
    en: `No price is known for ${models}, so the cost leaves out ${counted(requests, "request")}.`,
    zh: `不知道 ${models} 的价格，花费中未计入 ${f.count(requests)} 次请求。`,
  }),
  setPrice: { en: "Set a price", zh: "填写价格" },
  warnings: (count: number, f: Formatters) => ({
    en: `Reading your files gave ${counted(count, "warning")}, so something may be missing.`,
    zh: `读取文件时有 ${f.count(count)} 条警告，数据可能不完整。`,
  }),
  seeWhy: { en: "See why", zh: "查看原因" },

  spent: { en: "Spent", zh: "花费" },
  requestsInSessions: (requests: number, sessions: number, f: Formatters) => ({
    en: `${counted(requests, "request")} in ${counted(sessions, "session")}`,
    zh: `${f.count(sessions)} 个会话，${f.count(requests)} 次请求`,
  }),
  beforeAWord: { en: "Before you type", zh: "开口之前" },
  beforeAWordHint: (usd: string) => ({
    en: `tokens of prompt, files, skills and tools in each request; ${usd} in all`,
    zh: `每次请求自带的提示词、文件、技能和工具 token，共 ${usd}`,
  }),
  hitRate: { en: "Cache hit rate", zh: "缓存命中率" },
  hitRateHint: { en: "of prompt tokens were read from the cache", zh: "提示词 token 中从缓存读取的比例" },

  thisMonth: { en: "This month", zh: "本月" },
  heading: (usd: string) => ({ en: `Heading for about ${usd}.`, zh: `预计全月约 ${usd}。` }),
  headingOver: (usd: string) => ({
    en: `Heading over budget, to about ${usd}.`,
    zh: `预计全月约 ${usd}，将超出预算。`,
  }),
  over: (usd: string) => ({ en: `Over budget, and heading for about ${usd}.`, zh: `已超出预算，预计全月约 ${usd}。` }),
  setBudget: { en: "Set a budget", zh: "设置预算" },
  budgetOf: (usd: string) => ({ en: `Budget: ${usd}`, zh: `预算 ${usd}` }),
  budget: { en: "Monthly budget", zh: "每月预算" },
  budgetIn: (currency: string) => ({ en: `${currency} a month`, zh: `每月金额（${currency}）` }),
  budgetHint: {
    en: "Leave it empty for no budget. The month is projected at the pace of the last seven days.",
    zh: "留空表示不设预算。全月花费按最近七天的速度推算。",
  },

  perDay: { en: "Spend per day", zh: "每日花费" },
  perDayLabel: { en: "Spend per day. Enter opens that day's sessions.", zh: "每日花费。按回车键查看当天的会话。" },
  stackBy: { en: "Stack by", zh: "分组方式" },
  source: { en: "Source", zh: "来源" },
  others: { en: "Others", zh: "其他" },
  cronJob: (name: string) => ({ en: `Cron: ${name}`, zh: `定时任务：${name}` }),
  unusual: { en: "Far above the usual day", zh: "远高于平时" },

  whereItWent: { en: "Where it went", zh: "钱花在了哪里" },
  splitIsEstimated: {
    en: "The total is recorded; its split is worked out from the sizes in your logs.",
    zh: "总额来自实际记录；各部分的占比根据日志中的内容大小推算。",
  },
  seeSessions: { en: "See its sessions", zh: "查看相关会话" },
  dearest: { en: "Dearest sessions", zh: "最贵的会话" },
  allSessions: { en: "All sessions", zh: "全部会话" },

  notInTotals: { en: "Not in the totals", zh: "未计入总额" },
  tracesFound: (usd: string) => ({
    en: `About ${usd} went on calls that OpenClaw makes without writing down their usage.`,
    zh: `约 ${usd} 花在了 OpenClaw 不记录用量的调用上。`,
  }),
  noTraces: { en: "Your files show no trace of calls that went unrecorded.", zh: "文件中没有发现未记录调用的痕迹。" },
  calls: (count: number, f: Formatters) => ({ en: counted(count, "call"), zh: `${f.count(count)} 次` }),
} satisfies Messages;
