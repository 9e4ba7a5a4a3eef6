import type { Messages } from "@/components/ui/i18n";
import type { BoardRow } from "@/lib/profiles/board/row";
import type { Text } from "@/lib/text/text";

export const messages = {
  title: { en: "Skills & MCP", zh: "技能与 MCP" },
  agent: { en: "Agent", zh: "智能体" },
  unusedCost: (skills: number, servers: number, tokens: string) => {
    const counts: [number, string, string][] = [
      [skills, "skill", "个技能"],
      [servers, "MCP server", "个 MCP 服务器"],
    ];
    const parts = counts.filter(([count]) => count > 0);
    const en = parts.map(([count, noun]) => `${count} ${noun}${count === 1 ? "" : "s"}`).join(" and ");
    const zh = parts.map(([count, , noun]) => `${count} ${noun}`).join("和 ");
    return {
      en: `${en} went unused, yet ${skills + servers === 1 ? "adds" : "add"} ${tokens} tokens to every request.`,
      zh: `${zh}未被使用，却让每次请求多出 ${tokens} 个 token。`,
    };
  },
  unusedUsd: (usd: string) => ({ en: `That cost ${usd} in this period.`, zh: `这在所选时段内花费了 ${usd}。` }),
  allUsed: {
    en: "Every skill and MCP server in the prompt has been used.",
    zh: "提示词中的每个技能和 MCP 服务器都被使用过。",
  },
  noRequests: (tokens: string) => ({
    en: `Skills and tools add about ${tokens} tokens to every request.`,
    zh: `技能和工具让每次请求多出约 ${tokens} 个 token。`,
  }),
  noRequestsHint: {
    en: "There are no requests in this period to price them on.",
    zh: "所选时段内没有请求，无法计算费用。",
  },
  seeLean: { en: "See the lean profile", zh: "查看 lean 方案" },
  nothingFound: { en: "No skills or tools were found", zh: "未找到技能或工具" },
  nothingFoundHint: {
    en: "Drop the whole OpenClaw folder, with openclaw.json and the workspace, to see what each one costs.",
    zh: "请拖入整个 OpenClaw 文件夹（包含 openclaw.json 和工作区），即可查看每一项的费用。",
  },
  overCap: (count: string) => ({
    en: `The skill list is over OpenClaw's size limit, so ${count} skills are left out. Switching one off makes room for another and may save nothing.`,
    zh: `技能列表超出了 OpenClaw 的大小上限，有 ${count} 个技能未被列入。关闭一个技能只会给另一个腾出位置，可能不会省钱。`,
  }),
  noServers: (version: string) => ({
    en: `OpenClaw ${version} has no MCP servers of its own. Those that the agent calls through the mcporter skill are listed here.`,
    zh: `OpenClaw ${version} 本身不支持 MCP 服务器。智能体通过 mcporter 技能调用的服务器会列在这里。`,
  }),
  toolSearchOn: {
    en: "Tool Search keeps these schemas out of the prompt until the model asks for one, so switching them off saves little.",
    zh: "工具搜索会在模型需要时才提供这些工具的定义，因此关闭它们省不了多少钱。",
  },

  perRequest: { en: "Tokens in every request", zh: "每次请求携带的 token" },
  usedLegend: { en: "Used", zh: "用过" },
  unusedLegend: { en: "Unused", zh: "未使用" },
  ofWhichUnused: (unused: string) => ({ en: `${unused} unused`, zh: `${unused} 未使用` }),

  profiles: { en: "Profiles", zh: "方案" },
  profilesHint: {
    en: "Pick one to see and edit its switches below.",
    zh: "选择一个方案，即可在下方查看和编辑其开关。",
  },
  today: { en: "Your config now", zh: "当前配置" },
  todayHint: { en: "Flip switches and apply them directly", zh: "直接调整开关并应用" },
  active: { en: "Active", zh: "使用中" },
  proposed: { en: "Proposed", zh: "建议" },
  ownSetup: { en: "Everything that you had on", zh: "你原本开启的全部内容" },
  switchedOff: (count: string) => ({ en: `${count} switched off`, zh: `关闭 ${count} 项` }),
  otherChanges: (count: number) => ({
    en: `${count} other ${count === 1 ? "change" : "changes"}`,
    zh: `另有 ${count} 项更改`,
  }),
  newSkills: (count: number) => ({ en: `${count} new ${count === 1 ? "skill" : "skills"}`, zh: `${count} 个新技能` }),
  saves: (usd: string) => ({ en: `Saves ${usd} a month`, zh: `每月节省 ${usd}` }),
  costs: (usd: string) => ({ en: `Costs ${usd} more a month`, zh: `每月多花 ${usd}` }),
  noDifference: { en: "Costs the same as now", zh: "费用与现在相同" },
  switch: { en: "Switch", zh: "切换" },
  reapply: { en: "Apply again", zh: "重新应用" },
  newProfile: { en: "New", zh: "新建" },
  import: { en: "Import", zh: "导入" },
  export: { en: "Export", zh: "导出" },
  copy: { en: "Copy", zh: "复制" },
  rename: { en: "Rename", zh: "重命名" },
  delete: { en: "Delete", zh: "删除" },
  reset: { en: "Reset", zh: "重置" },
  undoLast: { en: "Undo last change", zh: "撤销上次更改" },
  actionOn: (action: string, name: string) => ({ en: `${action} “${name}”`, zh: `${action}“${name}”` }),
  deleteHint: { en: "Your OpenClaw config stays as it is.", zh: "你的 OpenClaw 配置不会改变。" },
  resetHint: {
    en: "It goes back to what Clawback proposes. Your OpenClaw config stays as it is.",
    zh: "它将恢复为 Clawback 建议的内容。你的 OpenClaw 配置不会改变。",
  },
  drifted: (name: string, keys: string) => ({
    en: `The config was changed elsewhere, and no longer matches “${name}”: ${keys}`,
    zh: `配置已被其他程序改动，与“${name}”不再一致：${keys}`,
  }),

  switchesOf: (name: string) => ({ en: `Switches of “${name}”`, zh: `“${name}”的开关` }),
  switches: { en: "Switches", zh: "开关" },
  kind: { en: "Kind", zh: "类别" },
  search: { en: "Search (press /)", zh: "搜索（按 /）" },
  show: { en: "Show", zh: "显示" },
  all: { en: "All", zh: "全部" },
  unused: { en: "Unused", zh: "未使用" },
  used: { en: "Used", zh: "用过" },
  off: { en: "Off", zh: "已关闭" },
  long: { en: "Long description", zh: "描述过长" },
  selectAll: (count: string) => ({ en: `Select all ${count}`, zh: `全选 ${count} 项` }),
  selectNone: { en: "Clear selection", zh: "取消选择" },
  select: (name: string) => ({ en: `Select ${name}`, zh: `选择 ${name}` }),
  turnOn: (count: string) => ({ en: `Switch ${count} on`, zh: `开启 ${count} 项` }),
  turnOff: (count: string) => ({ en: `Switch ${count} off`, zh: `关闭 ${count} 项` }),
  noMatch: { en: "Nothing here matches.", zh: "没有符合条件的项目。" },
  name: { en: "Name", zh: "名称" },
  tokens: { en: "Tokens", zh: "Token" },
  promptUsd: { en: "In prompts", zh: "提示词费用" },
  resultsUsd: { en: "Results", zh: "结果费用" },
  uses: { en: "Uses", zh: "使用次数" },
  lastUse: { en: "Last use", zh: "最近使用" },
  never: { en: "Never", zh: "从未" },
  on: { en: "On", zh: "开启" },
  new: { en: "New", zh: "新" },
  tableHint: {
    en: "Tokens are for one request. Dollars are each row's share of the recorded bill in this period.",
    zh: "Token 数为单次请求的用量；金额是所选时段内实际账单分摊到各项的部分。",
  },
  shortening: (chars: string, short: string, tokens: string, usd: string) => ({
    en: `${chars}-character description. At ${short}, it would save ${tokens} tokens a request, ${usd} in this period.`,
    zh: `描述长 ${chars} 个字符。缩短到 ${short} 个，每次请求可省 ${tokens} 个 token，所选时段内可省 ${usd}。`,
  }),
  toolCount: (count: number) => ({ en: `${count} ${count === 1 ? "tool" : "tools"}`, zh: `${count} 个工具` }),

  measure: { en: "Measure", zh: "测量" },
  measureRuns: {
    en: "Clawback will start this program from your config, ask it for its tools, and stop it.",
    zh: "Clawback 将启动配置中的这个程序，获取其工具列表，然后将其停止。",
  },
  measureConnects: {
    en: "Clawback will connect to this address from your config and ask for its tools.",
    zh: "Clawback 将连接配置中的这个地址，获取其工具列表。",
  },
  inFolder: (folder: string) => ({ en: `In the folder ${folder}.`, zh: `工作目录：${folder}。` }),
  passes: (names: string) => ({ en: `It is given ${names}.`, zh: `将传入 ${names}。` }),

  flipped: (count: number) => ({
    en: `${count} ${count === 1 ? "switch" : "switches"} flipped`,
    zh: `已调整 ${count} 个开关`,
  }),
  fewerTokens: (tokens: string, share: string) => ({
    en: `${tokens} fewer tokens a request, ${share} of the bill`,
    zh: `每次请求少 ${tokens} 个 token，占账单的 ${share}`,
  }),
  moreTokens: (tokens: string) => ({ en: `${tokens} more tokens a request`, zh: `每次请求多 ${tokens} 个 token` }),
  runningSaving: { en: "Saving", zh: "节省情况" },
  scope: { en: "For which agents", zh: "适用的智能体" },
  allAgents: { en: "All agents", zh: "所有智能体" },
  onlyAgent: (agent: string) => ({ en: `Only ${agent}`, zh: `仅 ${agent}` }),
  discard: { en: "Discard", zh: "放弃" },
  save: { en: "Save", zh: "保存" },
  saveAs: { en: "Save as profile…", zh: "保存为方案…" },
  review: { en: "Review and apply…", zh: "查看并应用…" },
  applySwitches: { en: "Apply these switches", zh: "应用这些开关" },

  didItWork: { en: "Did it work?", zh: "效果如何？" },
  sinceSwitch: (name: string, time: string) => ({
    en: `Means per request, before and since the switch to “${name}” on ${time}.`,
    zh: `${time} 切换到“${name}”前后，每次请求的平均值。`,
  }),
  sinceChange: (time: string) => ({
    en: `Means per request, before and since the change on ${time}.`,
    zh: `${time} 更改前后，每次请求的平均值。`,
  }),
  before: { en: "Before", zh: "之前" },
  predicted: { en: "Predicted", zh: "预测" },
  measured: { en: "Measured", zh: "实测" },
  fixedTokens: { en: "Tokens before the conversation", zh: "对话之前的固定 token" },
  promptTokens: { en: "Prompt tokens", zh: "提示词 token" },
  usd: { en: "Cost of 100 requests", zh: "每 100 次请求的费用" },
  trigger: { en: "Trigger", zh: "触发方式" },
  tooEarly: (count: number, needed: number) => ({
    en: `Too early to tell: ${count} of ${needed} requests`,
    zh: `尚无法判断：已有 ${count} 次请求，需要 ${needed} 次`,
  }),
  requestsSince: (count: string) => ({ en: `${count} requests since`, zh: `此后 ${count} 次请求` }),
} satisfies Messages;

export const TABS: Record<BoardRow["tab"], Text> = {
  skill: { en: "Skills", zh: "技能" },
  "mcp-server": { en: "MCP servers", zh: "MCP 服务器" },
  "mcp-tool": { en: "MCP tools", zh: "MCP 工具" },
  tool: { en: "Built-in tools", zh: "内置工具" },
};

/** Why something is not in the prompt. */
export const ABSENCES: Record<NonNullable<BoardRow["absence"]>, Text> = {
  disabled: { en: "Switched off", zh: "已关闭" },
  "not-allowed": { en: "Not on the allowlist", zh: "不在允许列表中" },
  requirements: { en: "Missing a requirement", zh: "缺少依赖" },
  hidden: { en: "Hidden from the model", zh: "对模型隐藏" },
  shadowed: { en: "Replaced by another of its name", zh: "被同名技能取代" },
  invalid: { en: "Its SKILL.md can't be used", zh: "SKILL.md 无效" },
  "over-cap": { en: "Left out by the size limit", zh: "因超出上限未列入" },
  deferred: { en: "Behind Tool Search", zh: "由工具搜索按需提供" },
  mcporter: { en: "Called through mcporter", zh: "通过 mcporter 调用" },
  misplaced: { en: "OpenClaw reads mcp.servers, not this block", zh: "OpenClaw 读取 mcp.servers，而非此配置块" },
};
