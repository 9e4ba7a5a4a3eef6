import type { Messages } from "@/components/ui/i18n";
import type { PlanLevel } from "@/lib/replay/plan-options";
import { counted } from "@/lib/text/counted";
import type { Text } from "@/lib/text/text";

export const LEVELS: Record<PlanLevel, { name: Text; means: Text; profile: Text }> = {
  careful: {
    name: { en: "Careful", zh: "保守" },
    means: {
      en: "Drops only what was never used. The models stay the same.",
      zh: "只去掉从未用过的东西，模型保持不变。",
    },
    profile: { en: "careful plan", zh: "保守计划" },
  },
  balanced: {
    name: { en: "Balanced", zh: "均衡" },
    means: {
      en: "Also trims old results, and gives background work to a cheaper model.",
      zh: "另外裁剪旧结果，并把后台工作交给更便宜的模型。",
    },
    profile: { en: "balanced plan", zh: "均衡计划" },
  },
  deepest: {
    name: { en: "Deepest", zh: "极限" },
    means: { en: "Also changes the model that you chat with.", zh: "连对话所用的模型也一并更换。" },
    profile: { en: "deepest plan", zh: "极限计划" },
  },
};

export const messages = {
  title: { en: "Savings", zh: "省钱建议" },
  saves: (changes: number, before: string, after: string) => ({
    en: `${counted(changes, "change")} would cut your bill from ${before} to ${after} a month.`,
    zh: `做 ${changes} 项改动，每月账单可从 ${before} 降到 ${after}。`,
  }),
  savesNothing: (bill: string) => ({
    en: `The ticked steps would not cut your bill of ${bill} a month.`,
    zh: `已勾选的步骤不会降低每月 ${bill} 的账单。`,
  }),
  nothingToCut: (bill: string) => ({
    en: `This level finds nothing to cut from your ${bill} a month.`,
    zh: `这一档没能从每月 ${bill} 的账单中找到可省之处。`,
  }),
  unpriced: {
    en: "Your models have no price yet, so no saving can be worked out.",
    zh: "你的模型还没有价格，因此无法计算能省多少。",
  },
  setPrices: { en: "Set prices", zh: "设置价格" },
  method: (requests: number, period: string) => ({
    en: `Worked out by replaying ${counted(requests, "request")} from ${period} of your own history, as if the conversations had gone the same way.`,
    zh: `根据你 ${period}内的 ${requests.toLocaleString("zh-CN")} 次请求重放得出，假设对话过程保持不变。`,
  }),
  subscription: {
    en: "You sign in with a subscription, so these are API prices: you would save quota, not money.",
    zh: "你使用订阅登录，这些金额按 API 价格折算：省下的是额度，而不是钱。",
  },
  searching: { en: "Trying changes against your history…", zh: "正在用你的历史记录试算各项改动……" },

  plan: { en: "The plan", zh: "省钱计划" },
  level: { en: "How far to go", zh: "力度" },
  today: { en: "Today", zh: "现在" },
  withPlan: { en: "With the plan", zh: "采用计划后" },
  monthlySaving: { en: "Saved each month", zh: "每月节省" },
  perMonth: (amount: string) => ({ en: `${amount} a month`, zh: `每月 ${amount}` }),
  shareOfBill: (share: string) => ({ en: `${share} of the bill`, zh: `占账单的 ${share}` }),
  stepsHint: {
    en: "Untick what you would rather keep. Each figure is what the step adds to those above it.",
    zh: "不想改的可以取消勾选。每项金额是在上面各步的基础上再省的钱。",
  },
  givesUp: { en: "You give up: ", zh: "代价：" },
  leftOut: { en: "Left out", zh: "已排除" },
  plugin: { en: "Include what needs the Clawback plugin", zh: "包含需要 Clawback 插件的改动" },
  needsPlugin: { en: "Installs the plugin", zh: "需安装插件" },
  overflows: (count: number) => ({
    en: `With these steps, ${counted(count, "request")} would have been too long for the model. Tick the others again, or leave out the change of model.`,
    zh: `按这些步骤，有 ${count} 次请求会超出模型的长度上限。请重新勾选其他步骤，或取消更换模型。`,
  }),
  assumptions: { en: "What these figures assume", zh: "这些数字的前提" },
  apply: { en: "Review and apply", zh: "查看并应用" },
  applyPlan: (name: string) => ({ en: `Apply “${name}”`, zh: `应用“${name}”` }),
  savedAs: (amount: string) => ({
    en: `This saves ${amount} a month. It is kept as a profile, so you can switch back at any time.`,
    zh: `每月可省 ${amount}。它会保存为一个方案，你可以随时切换回来。`,
  }),
  showAll: (count: number) => ({ en: `and ${count} more`, zh: `还有 ${count} 个` }),

  findings: { en: "What is wrong", zh: "发现的问题" },
  findingsHint: {
    en: "Dearest first. Each is priced alone, and they overlap, so don't add them up.",
    zh: "最贵的排在前面。每项单独计算且互有重叠，不能相加。",
  },
  noFindings: { en: "Nothing wasteful was found", zh: "没有发现浪费" },
  noFindingsHint: {
    en: "Clawback checked your bootstrap files, skills, tools, heartbeats and sessions.",
    zh: "Clawback 已检查你的引导文件、技能、工具、心跳和会话。",
  },
  allDismissed: { en: "You have dismissed every finding.", zh: "所有问题都已忽略。" },
  showDismissed: (count: number) => ({ en: `Show ${count} dismissed`, zh: `显示已忽略的 ${count} 项` }),
  dismiss: { en: "Dismiss", zh: "忽略" },
  dismissed: { en: "Dismissed", zh: "已忽略" },
  restore: { en: "Restore", zh: "恢复" },
  fault: { en: "Not working as meant", zh: "未按预期工作" },
  saving: { en: "a month to save, simulated", zh: "每月可省（模拟）" },
  spent: { en: "a month spent, estimated", zh: "每月花费（估算）" },
  fix: { en: "Review fix", zh: "查看修复" },
  fixSaves: (amount: string) => ({ en: `Saves ${amount} a month.`, zh: `每月省 ${amount}。` }),
  fixCosts: (amount: string) => ({ en: `Costs ${amount} more a month.`, zh: `每月多花 ${amount}。` }),
  openFile: (name: string) => ({ en: `Open ${name}`, zh: `打开 ${name}` }),
  evidence: { en: "Where it shows", zh: "相关请求" },
  erased: { en: "not in the transcript", zh: "会话记录中已被清除" },
} satisfies Messages;
