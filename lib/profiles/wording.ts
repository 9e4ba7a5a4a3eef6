// Sentences about a write that the terminal and the pages share.
import type { Text } from "../text/text";
import type { Effect } from "./review";

export const EFFECTS: Record<Effect, Text> = {
  "next-turn": { en: "Takes effect on the next turn, with no restart.", zh: "下一轮对话即生效，无需重启。" },
  "new-session": {
    en: "Takes effect in new sessions. Send /new in a chat that is already running.",
    zh: "对新会话生效。请在已有对话中发送 /new。",
  },
  restart: {
    en: "Takes effect after the gateway restarts: openclaw gateway restart",
    zh: "网关重启后生效：openclaw gateway restart",
  },
};

export const NOTHING_TO_CHANGE: Text = { en: "The files already say this.", zh: "文件已是此状态，无需更改。" };

export const RUN_YOURSELF: Text = {
  en: "Run this yourself, where the gateway is:",
  zh: "请在网关所在的机器上自行运行：",
};

export const ACCEPTED: Text = {
  en: "OpenClaw checked the new config and accepts it.",
  zh: "OpenClaw 已校验并接受新配置。",
};
