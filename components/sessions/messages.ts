import type { Messages } from "@/components/ui/i18n";
import type { MissCause } from "@/lib/ledger/explanation";
import { counted } from "@/lib/text/counted";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";

export const MISS_CAUSES: Record<MissCause, Text> = {
  expired: { en: "the cache had expired", zh: "缓存已过期" },
  "prefix-changed": { en: "an earlier part of the prompt had changed", zh: "提示词靠前的部分发生了变化" },
  "model-switch": { en: "another model has its own cache", zh: "换了模型，缓存不通用" },
  compaction: { en: "compaction had rewritten the history", zh: "压缩改写了历史记录" },
  "caching-off": { en: "caching was off", zh: "未启用缓存" },
};

export const messages = {
  list: (sessions: number, usd: string | null, f: Formatters) => ({
    en: `${counted(sessions, "session")}${usd ? ` cost ${usd}` : " found"}.`,
    zh: `${f.count(sessions)} 个会话${usd ? `，共花费 ${usd}` : ""}。`,
  }),
  listWithDearest: (sessions: number, usd: string, share: string, f: Formatters) => ({
    en: `${counted(sessions, "session")} cost ${usd}, and the dearest was ${share} of it.`,
    zh: `${f.count(sessions)} 个会话共花费 ${usd}，最贵的一个占 ${share}。`,
  }),
  listHint: {
    en: "Recorded costs. Open a session to see what it paid for.",
    zh: "以下为实际记录的花费。打开会话即可查看钱花在了哪里。",
  },
  search: { en: "Search sessions", zh: "搜索会话" },
  paidFor: (source: string) => ({ en: `Paid for: ${source}`, zh: `包含：${source}` }),
  paidForIt: { en: "For it / in all", zh: "该项 / 总计" },
  noneFound: { en: "No session matches.", zh: "没有匹配的会话。" },
  showAll: (count: string) => ({ en: `Show all ${count}`, zh: `显示全部 ${count} 个` }),
  session: { en: "Session", zh: "会话" },
  lastActive: { en: "Last active", zh: "最近活动" },
  unpriced: { en: "No price", zh: "未定价" },

  simulate: { en: "Simulate", zh: "模拟" },
  allSessions: { en: "All sessions", zh: "全部会话" },
  gone: { en: "There is no such session", zh: "找不到这个会话" },
  goneHint: { en: "Its source may have been forgotten.", zh: "它的数据来源可能已被移除。" },
  cost: (usd: string, share: string, cause: Text) => ({
    en: `This session cost ${usd}, and ${share} of it went on ${cause.en}.`,
    zh: `这个会话花费 ${usd}，占比最大的是${cause.zh}（${share}）。`,
  }),
  used: (tokens: string, share: string, cause: Text) => ({
    en: `This session used ${tokens} tokens, and ${share} of them went on ${cause.en}.`,
    zh: `这个会话用了 ${tokens} token，占比最大的是${cause.zh}（${share}）。`,
  }),
  noUsage: { en: "This session has no recorded usage of its own.", zh: "这个会话没有属于自己的用量记录。" },
  sizesEstimated: {
    en: "Its log gives no token counts, so the sizes and costs in the charts are estimated from the text, with nothing cached. They are not part of any total.",
    zh: "它的日志没有 token 数，因此图表中的大小和花费都是按文本估算的，且假定没有缓存。这些数字不计入任何总计。",
  },
  startedBy: (name: string) => ({ en: `Started by ${name}`, zh: `由“${name}”发起` }),
  unsplit: {
    en: "The fixed prompt is one block, because a transcript does not say what is in it. Import the whole .openclaw folder, or this transcript with sessions.json and the workspace's files, to split it into files, skills and tools.",
    zh: "固定提示词显示为一整块，因为会话记录本身不包含它的内容。导入整个 .openclaw 文件夹，或把这份记录与 sessions.json、工作区文件一起导入，即可拆分为文件、技能和工具。",
  },
  halfSplit: {
    en: "The base prompt and the tool schemas are one block, because no report of their sizes was found. OpenClaw keeps it in the agent's sessions.json.",
    zh: "基础提示词和工具定义显示为一整块，因为没有找到记录其大小的报告。OpenClaw 把这份报告保存在智能体的 sessions.json 中。",
  },
  addFiles: { en: "Add files", zh: "添加文件" },
  someUnpriced: (requests: number) => ({
    en: `The cost leaves out ${counted(requests, "request")} to a model with no known price.`,
    zh: `有 ${requests} 次请求所用的模型没有已知价格，未计入花费。`,
  }),
  setPrice: { en: "Set a price", zh: "填写价格" },

  requestsAndEstimate: (requests: number, usd: string) => ({
    en: `${counted(requests, "request")}; about ${usd} more went unrecorded`,
    zh: `${requests} 次请求；另有约 ${usd} 未被记录`,
  }),
  fromCache: (share: string) => ({
    en: `${share} of input came from the cache`,
    zh: `提示词中 ${share} 来自缓存`,
  }),
  largestPrompt: { en: "Largest prompt", zh: "最大提示词" },
  inOneRequest: { en: "tokens in one request", zh: "单次请求的 token 数" },
  cacheMisses: { en: "Cache misses", zh: "缓存未命中" },
  missesCost: (usd: string) => ({ en: `${usd} more than hits would have cost`, zh: `比命中缓存多花了 ${usd}` }),

  timeline: { en: "Request by request", zh: "逐次请求" },
  timelineHint: {
    en: "Pick a bar to see that request in the treemap below.",
    zh: "点击柱子，在下方树图中查看该次请求。",
  },
  timelineLabel: { en: "Requests. Enter shows this one in the treemap.", zh: "请求时间线。按回车键在树图中查看。" },
  request: (number: string) => ({ en: `Request ${number}`, zh: `第 ${number} 次请求` }),
  cacheMiss: { en: "Cache miss", zh: "缓存未命中" },
  compaction: { en: "Compaction", zh: "压缩" },
  modelSwitch: { en: "Model switch", zh: "切换模型" },
  missed: (cause: Text, usd: string | null) => ({
    en: `Cache miss${usd ? ` (${usd} extra)` : ""}: ${cause.en}`,
    zh: `缓存未命中${usd ? `（多花 ${usd}）` : ""}：${cause.zh}`,
  }),
  afterCompaction: { en: "First request after a compaction", zh: "压缩后的第一次请求" },
  afterSwitch: { en: "First request after a model switch", zh: "切换模型后的第一次请求" },

  sessionPaidFor: { en: "What it paid for", zh: "钱花在了哪里" },
  requestOf: (number: string, count: string) => ({
    en: `Request ${number} of ${count}`,
    zh: `第 ${number} 次请求（共 ${count} 次）`,
  }),
  resendsCounted: {
    en: "Everything counts once for each request that carried it.",
    zh: "每项内容被发送几次，就计入几次。",
  },
  scope: { en: "Scope", zh: "范围" },
  wholeSession: { en: "Whole session", zh: "整个会话" },
  oneRequest: { en: "One request", zh: "单次请求" },
  previous: { en: "Previous request", zh: "上一次请求" },
  next: { en: "Next request", zh: "下一次请求" },
  cut: { en: "OpenClaw sent it shortened.", zh: "OpenClaw 发送时对其做了截断。" },
  subAgents: { en: "Sub-agents", zh: "子智能体" },
  subAgentsHint: {
    en: "Started by this session. Their cost comes on top of its own.",
    zh: "由这个会话发起，其花费另计。",
  },
} satisfies Messages;
