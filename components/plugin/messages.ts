import type { Messages } from "@/components/ui/i18n";

export const messages = {
  title: { en: "Plugin", zh: "插件" },
  wouldSave: (usd: string, share: string) => ({
    en: `Offering skills per message would save ${usd} a month, ${share} of the bill.`,
    zh: `按消息推荐技能，每月可节省 ${usd}，占账单的 ${share}。`,
  }),
  saves: (usd: string, share: string) => ({
    en: `Offering skills per message saves ${usd} a month, ${share} of the bill.`,
    zh: `按消息推荐技能，每月节省 ${usd}，占账单的 ${share}。`,
  }),
  costsMore: (usd: string) => ({
    en: `Offering skills per message costs ${usd} a month more than listing them all.`,
    zh: `按消息推荐技能，比全部列出每月多花 ${usd}。`,
  }),
  costsMoreWhy: {
    en: "Your skill list is mostly read from the cache at a fraction of the price, and the skills offered with a message are not. Leave the router off, or offer fewer.",
    zh: "你的技能列表大多从缓存读取，价格很低，而随消息推荐的技能不享受缓存价。建议关闭路由，或减少推荐数量。",
  },
  tokensOnly: (from: string, to: string) => ({
    en: `Offering skills per message cuts their tokens in a request from ${from} to about ${to}.`,
    zh: `按消息推荐技能，可将每次请求的技能 token 从 ${from} 降到约 ${to}。`,
  }),
  noGain: {
    en: "Your skill list is already shorter than the router would make it.",
    zh: "你的技能列表已经比使用路由时更短。",
  },
  noSkills: { en: "This agent has no skills to route.", zh: "该智能体没有可路由的技能。" },
  about: {
    en: "The plugin runs inside OpenClaw, with this dashboard closed. It can also cap tool results and stop retry loops.",
    zh: "插件在 OpenClaw 内运行，无需打开本面板。它还能限制工具结果的长度、阻止反复重试。",
  },
  setVersion: { en: "Set the version", zh: "设置版本" },

  absent: { en: "Not installed", zh: "未安装" },
  off: { en: "Installed, switched off", zh: "已安装，未启用" },
  outdated: { en: "Update available", zh: "有可用更新" },
  current: { en: "Installed", zh: "已安装" },
  install: { en: "Install…", zh: "安装…" },
  applyChanges: { en: "Apply changes…", zh: "应用更改…" },
  update: { en: "Update…", zh: "更新…" },
  switchOn: { en: "Switch on…", zh: "启用…" },
  remove: { en: "Remove…", zh: "移除…" },
  discard: { en: "Discard changes", zh: "放弃更改" },
  installTitle: { en: "Install the plugin", zh: "安装插件" },
  changeTitle: { en: "Change the plugin", zh: "更改插件" },
  removeTitle: { en: "Remove the plugin", zh: "移除插件" },
  access: {
    en: "The router reads each message to choose its skills, so OpenClaw is asked to give the plugin access to conversations.",
    zh: "路由需要读取每条消息来挑选技能，因此会请 OpenClaw 授予插件访问对话的权限。",
  },

  byHand: {
    en: "This setup was dropped on the page. Put the plugin's files in extensions/clawback in OpenClaw's state folder, then download the config change from Install.",
    zh: "这份配置是拖入页面的。请把插件文件放到 OpenClaw 状态目录下的 extensions/clawback，再从“安装”中下载配置更改。",
  },

  skillTokens: { en: "Skill tokens a request", zh: "每次请求的技能 token" },
  downFrom: (tokens: string) => ({ en: `The full list is ${tokens}`, zh: `完整列表为 ${tokens}` }),
  hitRate: { en: "Right skill offered", zh: "推荐命中率" },
  hitsOf: (hits: string, uses: string) => ({
    en: `${hits} of ${uses} past uses`,
    zh: `过去 ${uses} 次使用中命中 ${hits} 次`,
  }),
  noUses: { en: "No skill was read in this period", zh: "此期间未读取任何技能" },
  routerWorth: { en: "Router saves a month", zh: "路由每月节省" },
  guardWorth: { en: "Guard saves a month", zh: "防护每月节省" },
  inHistory: (usd: string) => ({ en: `${usd} on your history, cache included`, zh: `按历史记录为 ${usd}，已计入缓存` }),
  noHistory: { en: "No requests in this period", zh: "此期间没有请求" },
  guardOff: { en: "Switch on a limit below to price it", zh: "在下方开启一项限制即可估价" },

  tryTitle: { en: "Try a message", zh: "试一条消息" },
  tryHint: { en: "Ranked offline, with what your history teaches.", zh: "离线排序，并参考你的历史记录。" },
  message: { en: "A message to your agent, in English or Chinese", zh: "发给智能体的消息，中英文均可" },
  fullList: { en: "Full list", zh: "完整列表" },
  withRouter: { en: "With the router", zh: "使用路由" },
  tokens: (count: string) => ({ en: `${count} tokens`, zh: `${count} token` }),
  savedTokens: (count: string, share: string) => ({
    en: `${count} tokens fewer in each request (${share})`,
    zh: `每次请求少用 ${count} token（${share}）`,
  }),
  addedTokens: (count: string) => ({ en: `${count} tokens more in each request`, zh: `每次请求多用 ${count} token` }),
  typeOne: {
    en: "Type a message to see the skills that it would be offered.",
    zh: "输入一条消息，查看会推荐哪些技能。",
  },
  noMatch: {
    en: "No skill matches, so none is offered. The agent can still find any of them.",
    zh: "没有匹配的技能，因此不作推荐。智能体仍可找到任何技能。",
  },
  offeredSkills: { en: "Offered skills", zh: "推荐的技能" },
  always: { en: "Always on", zh: "常驻" },

  missedTitle: { en: "Skills that would not have been offered", zh: "本不会被推荐的技能" },
  missedHint: {
    en: "Each past turn is ranked by its opening words, knowing only the turns before it. The agent can still find a skill that is not offered.",
    zh: "每轮历史对话按其开头的文字排序，且只参考此前的轮次。未被推荐的技能，智能体仍然可以找到。",
  },
  skill: { en: "Skill", zh: "技能" },
  missed: { en: "Missed", zh: "未命中" },
  lastMessage: { en: "Latest missed message", zh: "最近未命中的消息" },
  pin: { en: "Always offer", zh: "始终推荐" },

  router: { en: "Skill router", zh: "技能路由" },
  routerHint: {
    en: "Replaces the full skill list with the best matches.",
    zh: "用最匹配的几个技能替代完整的技能列表。",
  },
  topK: { en: "Skills offered, at most", zh: "最多推荐的技能数" },
  minScore: { en: "Lowest score to offer", zh: "推荐的最低得分" },
  namesIndex: { en: "Keep every skill's name in the prompt", zh: "在提示词中保留所有技能名称" },
  namesIndexHint: {
    en: "Without it, the agent has to read a file to find a skill that was not offered.",
    zh: "关闭后，智能体需读取一个文件才能找到未被推荐的技能。",
  },
  alwaysOn: { en: "Always offered", zh: "始终推荐的技能" },
  addSkill: { en: "Add a skill", zh: "添加技能" },
  drop: (name: string) => ({ en: `Remove ${name}`, zh: `移除 ${name}` }),
  embeddings: { en: "Also match by meaning", zh: "同时按语义匹配" },
  embeddingsHint: {
    en: "Sends each message and your skills' descriptions to an embeddings endpoint, such as Ollama, LM Studio or Jina.",
    zh: "会把每条消息和技能描述发送到向量接口，如 Ollama、LM Studio 或 Jina。",
  },
  url: { en: "Address", zh: "地址" },
  model: { en: "Model", zh: "模型" },
  keyVariable: { en: "Environment variable with the key, if any", zh: "保存密钥的环境变量（可选）" },
  keyVariableHint: { en: "Its name, in capitals. Never the key itself.", zh: "填写大写的变量名，不要填写密钥本身。" },

  guard: { en: "Tool guard", zh: "工具防护" },
  guardHint: {
    en: "Savings assume that the agent does not read back what was cut.",
    zh: "估算时假定智能体不会再读取被截掉的内容。",
  },
  caps: { en: "Cap tool results", zh: "限制工具结果长度" },
  capsHint: {
    en: "Keeps the start and the end, and saves the whole for the agent to read.",
    zh: "保留开头和结尾，完整内容保存在智能体可读取的位置。",
  },
  everyTool: { en: "Every tool", zh: "所有工具" },
  otherTools: { en: "Other tools", zh: "其他工具" },
  addTool: { en: "Give a tool its own cap", zh: "为某个工具单独设置上限" },
  retries: { en: "Stop retry loops", zh: "阻止反复重试" },
  retriesHint: {
    en: "Blocks a call that keeps failing, and tells the model to try another way.",
    zh: "拦截持续失败的调用，并提示模型换一种方法。",
  },
  failures: { en: "Failures before it is blocked", zh: "失败多少次后拦截" },
} satisfies Messages;
