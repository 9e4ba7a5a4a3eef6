import type { Messages } from "@/components/ui/i18n";

export const messages = {
  apply: { en: "Apply", zh: "应用" },
  applied: { en: "Applied.", zh: "已应用。" },
  checking: { en: "OpenClaw is checking the config…", zh: "OpenClaw 正在校验配置…" },
  undo: { en: "Undo", zh: "撤销" },
  undoTitle: { en: "Undo the last change", zh: "撤销上一次更改" },
  undone: { en: "Undone.", zh: "已撤销。" },
  cancel: { en: "Cancel", zh: "取消" },
  done: { en: "Done", zh: "完成" },
  backedUp: { en: "Clawback keeps a backup, so this can be undone.", zh: "Clawback 会保留备份，此操作可以撤销。" },
  willValidate: { en: "OpenClaw checks the config first.", zh: "写入前会先由 OpenClaw 校验配置。" },
  willRun: { en: "Clawback will run:", zh: "Clawback 将运行：" },
  created: { en: "New file", zh: "新文件" },
  deleted: { en: "Deleted", zh: "将删除" },
  changesIn: (path: string) => ({ en: `Changes in ${path}`, zh: `${path} 的更改` }),
  programSize: (bytes: string) => ({ en: `A program of ${bytes} bytes.`, zh: `程序文件，${bytes} 字节。` }),
  showAllLines: (count: string) => ({ en: `Show all ${count} lines`, zh: `显示全部 ${count} 行` }),
  copy: { en: "Copy", zh: "复制" },
  copied: { en: "Copied", zh: "已复制" },

  elsewhere: { en: "Is the gateway on another machine?", zh: "网关在另一台机器上？" },
  elsewhereHint: {
    en: "Download the change as a merge patch, or pick your openclaw.json and get it back with the change made. Clawback does not keep that file.",
    zh: "可以把更改下载为合并补丁，或选择你的 openclaw.json，下载修改后的文件。Clawback 不会保存该文件。",
  },
  mergePatch: { en: "Download merge patch", zh: "下载合并补丁" },
  patchFile: { en: "Patch my openclaw.json…", zh: "修改我的 openclaw.json…" },
  notUtf8: {
    en: "That file is not UTF-8. Save it as UTF-8 and try again.",
    zh: "该文件不是 UTF-8 编码。请另存为 UTF-8 后重试。",
  },
  version: { en: "OpenClaw version", zh: "OpenClaw 版本" },
  confirm: { en: "Confirm", zh: "确认" },

  saveAs: { en: "Save as a profile", zh: "保存为方案" },
  saveAsHint: {
    en: "The profile holds these changes and whatever the active profile does. Saving does not touch your config.",
    zh: "方案包含这些更改以及当前方案的全部内容。保存不会改动你的配置。",
  },
  name: { en: "Name", zh: "名称" },
  save: { en: "Save", zh: "保存" },
  replace: (name: string) => ({ en: `Replace “${name}”`, zh: `替换“${name}”` }),
  saved: (name: string) => ({ en: `Saved as “${name}”.`, zh: `已保存为“${name}”。` }),
  switchTo: (name: string) => ({ en: `Switch to “${name}”`, zh: `切换到“${name}”` }),

  profile: { en: "Profile", zh: "方案" },
  drift: { en: "Drifted", zh: "已偏离" },
  driftMeans: (keys: string) => ({ en: `Changed elsewhere: ${keys}`, zh: `被其他程序改动：${keys}` }),
  amended: { en: "Edited", zh: "已调整" },
} satisfies Messages;
