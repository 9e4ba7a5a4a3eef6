import type { Messages } from "@/components/ui/i18n";

export const messages = {
  title: { en: "Bootstrap", zh: "引导文件" },
  agent: { en: "Agent", zh: "智能体" },
  emptyTitle: { en: "No bootstrap files yet", zh: "还没有引导文件" },
  emptyHint: {
    en: "AGENTS.md, SOUL.md and their companions are sent with every request. Drop your workspace folder, or just those files, on this page to see what they cost and what is cut.",
    zh: "AGENTS.md、SOUL.md 等文件会随每次请求发送。把工作区文件夹或这些文件拖到本页，即可查看它们的费用以及被截掉的内容。",
  },

  cutOne: (share: string, name: string) => ({
    en: `The model never sees ${share} of ${name}.`,
    zh: `${name} 有 ${share} 的内容模型从未看到。`,
  }),
  cutMany: (count: number, chars: string) => ({
    en: `${count} files are cut, and the model never sees ${chars} of their characters.`,
    zh: `${count} 个文件被截断，其中 ${chars} 个字符模型从未看到。`,
  }),
  whole: (tokens: string) => ({
    en: `Bootstrap files add ${tokens} tokens to every chat request, and nothing is cut.`,
    zh: `引导文件为每次对话请求增加 ${tokens} token，没有内容被截断。`,
  }),
  rulesOf: (version: string) => ({
    en: `By the rules of OpenClaw ${version}.`,
    zh: `按 OpenClaw ${version} 的规则计算。`,
  }),
  rulesOfGuess: (version: string) => ({
    en: `By the rules of OpenClaw ${version}, which is a guess.`,
    zh: `按 OpenClaw ${version} 的规则计算，该版本为推测。`,
  }),
  setVersion: { en: "Set the version", zh: "设置版本" },

  perRequest: { en: "Tokens a request", zh: "每次请求的 token" },
  inChats: { en: "in chats, before you type a word", zh: "对话中，你开口之前就已发送" },
  periodCost: { en: "Cost in this period", zh: "本期费用" },
  shareOfBill: (share: string) => ({ en: `${share} of this agent's bill`, zh: `占该智能体账单的 ${share}` }),
  noRequests: { en: "No requests in this period", zh: "本期没有请求" },
  charsSent: { en: "Characters sent", zh: "已发送字符" },
  ofTotalCap: (cap: string) => ({ en: `of ${cap} allowed in all`, zh: `总上限 ${cap}` }),
  charsLost: { en: "Characters never seen", zh: "从未被看到的字符" },

  raiseCapTo: (cap: string) => ({
    en: `Raise the cap to ${cap} characters, and the model sees the rest too.`,
    zh: `把上限提高到 ${cap} 个字符，模型就能看到其余内容。`,
  }),
  raiseBothCaps: (cap: string, total: string) => ({
    en: `Raise the caps to ${cap} characters a file and ${total} in all, and the model sees the rest too.`,
    zh: `把上限提高到每个文件 ${cap}、总计 ${total} 个字符，模型就能看到其余内容。`,
  }),
  userFileStaysCut: {
    en: " USER.md stays cut, because its cap can't be raised.",
    zh: "USER.md 的上限无法提高，仍会被截断。",
  },
  capPrice: (money: string) => ({ en: ` That costs ${money} more a month.`, zh: `每月将多花 ${money}。` }),
  tooLarge: {
    en: "A higher cap is no remedy here: sent whole, these files would fill more than half of the model's context.",
    zh: "提高上限无法解决问题：完整发送这些文件会占用模型一半以上的上下文。",
  },
  raiseCap: { en: "Raise the cap…", zh: "提高上限…" },
  raiseCapTitle: { en: "Raise the cap on bootstrap files", zh: "提高引导文件的上限" },
  shorten: (name: string) => ({ en: `Shorten ${name}`, zh: `精简 ${name}` }),

  files: { en: "Files", zh: "文件" },
  file: { en: "File", zh: "文件" },
  againstCap: { en: "Size against the cap", zh: "大小与上限" },
  characters: { en: "Characters", zh: "字符数" },
  tokens: { en: "Tokens", zh: "Token" },
  cost: { en: "Cost", zh: "费用" },
  loadedBy: { en: "Loaded by", zh: "加载场景" },
  seen: { en: "Seen", zh: "模型可见" },
  neverSeen: { en: "Never seen", zh: "从未看到" },
  cap: { en: "Cap", zh: "上限" },
  cut: { en: "Cut", zh: "被截断" },
  notLoaded: { en: "Not loaded", zh: "未加载" },
  retired: (name: string, version: string) => ({
    en: `OpenClaw ${version} no longer loads ${name}, so the model sees none of it and it costs nothing.`,
    zh: `OpenClaw ${version} 不再加载 ${name}，模型看不到它，它也不产生费用。`,
  }),
  idle: (name: string) => ({
    en: `No run loads ${name} under the present settings, so it costs nothing.`,
    zh: `在当前设置下没有任何运行会加载 ${name}，因此它不产生费用。`,
  }),

  view: { en: "View", zh: "视图" },
  text: { en: "Text", zh: "正文" },
  sections: { en: "Sections", zh: "章节" },
  repeats: { en: "Repeats", zh: "重复" },
  edit: { en: "Edit", zh: "编辑" },
  fits: (cap: string) => ({ en: `Sent whole. Its cap is ${cap} characters.`, zh: `完整发送，上限为 ${cap} 个字符。` }),
  cutByFile: (lost: string, cap: string) => ({
    en: `${lost} characters are left out, because the file is over its cap of ${cap}.`,
    zh: `文件超过了 ${cap} 个字符的上限，有 ${lost} 个字符被略去。`,
  }),
  cutByTotal: (lost: string, cap: string) => ({
    en: `${lost} characters are left out, because the files before it leave only ${cap} of the total.`,
    zh: `排在前面的文件只留下 ${cap} 个字符的总额度，有 ${lost} 个字符被略去。`,
  }),
  cutByUserCap: (lost: string, cap: string) => ({
    en: `${lost} characters are left out. This version allows USER.md ${cap} at most, and no setting raises that.`,
    zh: `有 ${lost} 个字符被略去。此版本的 USER.md 最多 ${cap} 个字符，且无法通过设置提高。`,
  }),
  textOf: (name: string) => ({ en: `Text of ${name}`, zh: `${name} 的正文` }),
  unseenStarts: (chars: string) => ({
    en: `The model never sees the next ${chars} characters`,
    zh: `模型看不到接下来的 ${chars} 个字符`,
  }),
  lostSections: (count: number) => ({ en: `Sections lost (${count})`, zh: `丢失的章节（${count}）` }),
  andMore: (count: string) => ({ en: `and ${count} more`, zh: `另有 ${count} 个` }),
  partly: { en: "In part", zh: "部分丢失" },
  lost: { en: "Lost", zh: "丢失" },

  section: { en: "Section", zh: "章节" },
  preamble: { en: "Before the first heading", zh: "首个标题之前" },
  tokensSent: { en: "Tokens sent", zh: "已发送 token" },
  emptyFile: { en: "This file is empty.", zh: "这个文件是空的。" },

  noRepeats: { en: "Nothing in this file is sent twice.", zh: "这个文件中没有被重复发送的内容。" },
  repeatSummary: (count: number, tokens: string) => ({
    en: `${count === 1 ? "One passage is" : `${count} passages are`} sent more than once. The extra copies take ${tokens} tokens in every request.`,
    zh: `有 ${count} 段内容被重复发送，多余的副本在每次请求中占用 ${tokens} token。`,
  }),
  passage: { en: "Passage", zh: "内容" },
  where: { en: "Where", zh: "位置" },
  extraTokens: { en: "Extra tokens", zh: "多余 token" },
  removeRepeats: { en: "Remove the copies in the editor", zh: "在编辑器中删除副本" },

  editorOf: (name: string) => ({ en: `Edit ${name}`, zh: `编辑 ${name}` }),
  sizeOfCap: (chars: string, cap: string) => ({ en: `${chars} of ${cap} characters`, zh: `${chars} / ${cap} 个字符` }),
  overBy: (chars: string) => ({ en: `Take out ${chars} more to fit`, zh: `再删去 ${chars} 个字符即可完整发送` }),
  allSeen: { en: "The model sees all of it", zh: "模型可以看到全部内容" },
  monthlySaving: { en: "Saving a month", zh: "每月节省" },
  monthlyExtra: { en: "Extra cost a month", zh: "每月多花" },
  noHistory: { en: "There are no requests in this period to price it on.", zh: "本期没有可用于估价的请求。" },
  stillOver: {
    en: "While the file is over its cap, shortening it changes what the model sees, and hardly what you pay.",
    zh: "文件仍超出上限时，精简只会改变模型看到的内容，几乎不影响费用。",
  },
  masked: {
    en: "Secrets are shown as ••••. They are put back when you save.",
    zh: "密钥显示为 ••••，保存时会自动还原。",
  },
  changedOnDisk: {
    en: "This file has changed on disk since you began to edit. Saving would replace those changes; the diff will show them.",
    zh: "开始编辑后，磁盘上的这个文件已被修改。保存会覆盖这些改动，差异对比中会显示出来。",
  },
  unsaved: { en: "Unsaved", zh: "未保存" },
  save: { en: "Review and save…", zh: "查看差异并保存…" },
  saveTitle: (name: string) => ({ en: `Save ${name}`, zh: `保存 ${name}` }),
  download: { en: "Download", zh: "下载" },
  discard: { en: "Discard", zh: "放弃修改" },
} satisfies Messages;
