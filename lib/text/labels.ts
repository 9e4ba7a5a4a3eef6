// What kinds, triggers and built-in sources are called, on every page and in the CLI.
import type { EstimateReason, SOURCE_NAMES, SourceKind } from "../ledger/explanation";
import type { Trigger } from "../ledger/facts";
import type { Text } from "./text";

export const KIND_LABELS: Record<SourceKind, Text> = {
  system: { en: "System prompt", zh: "系统提示词" },
  bootstrap: { en: "Bootstrap files", zh: "引导文件" },
  skill: { en: "Skills", zh: "技能" },
  "tool-schema": { en: "Tool schemas", zh: "工具定义" },
  "mcp-schema": { en: "MCP schemas", zh: "MCP 工具定义" },
  user: { en: "User messages", zh: "用户消息" },
  assistant: { en: "Earlier replies", zh: "历史回复" },
  "tool-result": { en: "Tool results", zh: "工具结果" },
  image: { en: "Images", zh: "图片" },
  summary: { en: "Summaries", zh: "压缩摘要" },
  output: { en: "Model output", zh: "模型输出" },
  unattributed: { en: "Unattributed", zh: "未归因" },
};

export const TRIGGER_LABELS: Record<Trigger, Text> = {
  chat: { en: "Chat", zh: "对话" },
  heartbeat: { en: "Heartbeat", zh: "心跳" },
  cron: { en: "Cron job", zh: "定时任务" },
  subagent: { en: "Sub-agent", zh: "子智能体" },
  system: { en: "System", zh: "系统" },
};

export const ESTIMATE_LABELS: Record<EstimateReason, Text> = {
  compaction: { en: "Compaction summaries", zh: "生成压缩摘要" },
  recap: { en: "Session recaps", zh: "会话回顾" },
  "memory-flush": { en: "Memory flushes", zh: "记忆写入" },
  "erased-heartbeat": { en: "Erased heartbeats", zh: "被清除的心跳" },
  unreported: { en: "Replies with no usage reported", zh: "未返回用量的回复" },
};

const BUILT_IN_SOURCES: Record<(typeof SOURCE_NAMES)[keyof typeof SOURCE_NAMES], Text> = {
  "base prompt": { en: "Base prompt", zh: "基础提示词" },
  "tool directory": { en: "Tool directory", zh: "工具目录" },
  "runtime context": { en: "Runtime context", zh: "运行时上下文" },
  "fixed prompt": { en: "Fixed prompt (not split)", zh: "固定提示词（未拆分）" },
  "base prompt and tools": { en: "Base prompt and tools", zh: "基础提示词和工具" },
  "skill router": { en: "Skill router", zh: "技能路由" },
  replies: { en: "Replies", zh: "回复" },
  thinking: { en: "Thinking", zh: "思考" },
  unexplained: { en: "Unexplained", zh: "无法解释" },
  "whole turns": { en: "Whole turns", zh: "整轮合计" },
};

const BUILT_IN = new Map<string, Text>(Object.entries(BUILT_IN_SOURCES));
const BY_TRIGGER = new Map<string, Text>(Object.entries(TRIGGER_LABELS));

/** The name of a source that Clawback itself named; null for the user's own files, skills, tools and servers. */
export function builtInSourceLabel(kind: SourceKind, name: string): Text | null {
  if (name === "" || name === kind) return KIND_LABELS[kind];
  if (kind === "image" && name === "user") return { en: "Sent by you", zh: "你发送的图片" };
  return (kind === "user" ? BY_TRIGGER : BUILT_IN).get(name) ?? null;
}

export const sourceLabel = (kind: SourceKind, name: string): Text =>
  builtInSourceLabel(kind, name) ?? { en: name, zh: name };
