import type { Messages } from "@/components/ui/i18n";
import { counted } from "@/lib/text/counted";
import type { Formatters } from "@/lib/text/format";

export const messages = {
  import: { en: "Import files", zh: "导入文件" },
  dropHere: { en: "Drop your .openclaw folder here", zh: "把 .openclaw 文件夹拖到这里" },
  accepted: {
    en: "Or a .zip or .tar.gz of it, single transcripts, an agent's database, bootstrap files, openclaw.json or a request log.",
    zh: "也可以是它的 .zip 或 .tar.gz 压缩包、单个会话记录、智能体数据库、引导文件、openclaw.json 或请求日志。",
  },
  staysHere: {
    en: "Files go only to the machine that runs Clawback. Credential files are left out.",
    zh: "文件只会传到运行 Clawback 的机器上，凭据文件不会被上传。",
  },
  chooseFolder: { en: "Choose a folder", zh: "选择文件夹" },
  chooseFiles: { en: "Choose files", zh: "选择文件" },
  release: { en: "Drop to import", zh: "松开即可导入" },
  uploading: { en: "Copying files", zh: "正在复制文件" },
  nothingUsable: {
    en: "None of these files is a log, a config or a bootstrap file. Bring OpenClaw's folder, usually ~/.openclaw.",
    zh: "其中没有日志、配置或引导文件。请提供 OpenClaw 的文件夹，通常是 ~/.openclaw。",
  },
  unreadable: {
    en: "The browser could not read it, perhaps because it changed meanwhile. Drop it again.",
    zh: "浏览器无法读取该文件，可能是它刚被修改过。请重新拖入。",
  },
  added: (requests: number, sessions: number, f: Formatters) => ({
    en: `Added ${counted(requests, "request")}${sessions > 0 ? ` in ${counted(sessions, "session")}` : ""}.`,
    zh: `已导入 ${f.count(requests)} 次请求${sessions > 0 ? `，共 ${f.count(sessions)} 个会话` : ""}。`,
  }),
  nothingNew: { en: "The files were read, and hold no new requests.", zh: "文件已读取，其中没有新的请求。" },
  nothingTaken: { en: "Nothing could be imported.", zh: "没有可导入的内容。" },
  seeSessions: { en: "See the sessions", zh: "查看会话" },
} satisfies Messages;
