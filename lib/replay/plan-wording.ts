// What each step of a plan does, and what the user gives up for it.
import type { Settings } from "../openclaw/settings";
import { counted } from "../text/counted";
import type { Text } from "../text/text";
import type { PlanStep } from "./plan";

export interface StepWording {
  title: Text;
  givesUp: Text;
}

const wording = (title: [en: string, zh: string], givesUp: [en: string, zh: string]): StepWording => ({
  title: { en: title[0], zh: title[1] },
  givesUp: { en: givesUp[0], zh: givesUp[1] },
});

const SMALLER_MODEL: [string, string] = [
  "A smaller model does this work, and may do it less well.",
  "这些工作改由较小的模型完成，质量可能下降。",
];
const NOT_AT_HAND: [string, string] = [
  "The agent can't use them until you switch them back on.",
  "在你重新开启之前，智能体无法使用它们。",
];
const CUT_RESULTS: [string, string] = [
  "The model sees only part of a long result, and must ask again for the rest.",
  "较长的结果模型只能看到一部分，其余内容需要再次获取。",
];

export function describeStep({ kind, changes }: Pick<PlanStep, "kind" | "changes">): StepWording {
  const [first] = changes;
  const values: Partial<Settings> = first?.type === "settings" ? first.values : {};
  const model = first?.type === "cron-model" ? first.model : String(Object.values(values)[0]);
  const count = changes.length;
  const cap = (values.toolResultCaps?.["*"] ?? (values.toolResultMaxChars ?? 0) / 4).toLocaleString("en-US");
  switch (kind) {
    case "chat-model":
      return wording(
        [`Chat with ${model}`, `聊天改用 ${model}`],
        ["Every answer comes from a smaller model.", "所有回答都改由较小的模型给出。"],
      );
    case "heartbeat-isolation":
      return wording(
        ["Run heartbeats apart from the chat", "让心跳在独立会话中运行"],
        ["A heartbeat no longer sees your conversation.", "心跳将看不到你的对话内容。"],
      );
    case "heartbeat-light":
      return wording(
        ["Leave the bootstrap files out of heartbeats", "心跳不再加载引导文件"],
        [
          "A heartbeat has its checklist, but not the persona or the memory file.",
          "心跳只带检查清单，不带人设和记忆文件。",
        ],
      );
    case "heartbeat-model":
      return wording([`Run heartbeats on ${model}`, `心跳改用 ${model}`], SMALLER_MODEL);
    case "cron-model":
      return wording(
        [`Run ${counted(count, "scheduled job")} on ${model}`, `${count} 个定时任务改用 ${model}`],
        SMALLER_MODEL,
      );
    case "subagent-model":
      return wording([`Run sub-agents on ${model}`, `子智能体改用 ${model}`], SMALLER_MODEL);
    case "compaction-model":
      return wording([`Summarise long sessions with ${model}`, `长会话的摘要改用 ${model}`], SMALLER_MODEL);
    case "unused-skills":
      return wording(
        [`Switch off ${counted(count, "skill")} never used`, `关闭 ${count} 个从未用过的技能`],
        NOT_AT_HAND,
      );
    case "unused-servers":
      return wording(
        [`Switch off ${counted(count, "MCP server")} never used`, `关闭 ${count} 个从未用过的 MCP 服务器`],
        NOT_AT_HAND,
      );
    case "unused-tools":
      return wording(
        [`Switch off ${counted(count, "built-in tool")} never used`, `关闭 ${count} 个从未用过的内置工具`],
        NOT_AT_HAND,
      );
    case "tool-search":
      return wording(
        ["Turn on Tool Search", "开启工具搜索"],
        [
          "The agent looks a tool up before it calls it, which takes one more request.",
          "智能体调用工具前要先搜索，会多一次请求。",
        ],
      );
    case "daily-reset":
      return wording(
        ["Start a new session each night", "每晚开始新会话"],
        [
          "Yesterday's conversation is gone, except what was saved to memory.",
          "除已写入记忆的内容外，前一天的对话不再保留。",
        ],
      );
    case "result-cap":
    case "plugin-result-cap":
      return wording(
        [`Cap each tool result at about ${cap} tokens`, `把每条工具结果限制在约 ${cap} 个 token`],
        CUT_RESULTS,
      );
    case "retry-limit":
      return wording(
        [
          `Stop a failing call after ${values.maxFailedRepeats} tries`,
          `同一调用失败 ${values.maxFailedRepeats} 次后停止`,
        ],
        ["A call that would have worked on a later try is not made.", "再试几次本可成功的调用不会再执行。"],
      );
    case "skill-router":
      return wording(
        ["Offer skills per message instead of listing them all", "按消息推荐技能，不再全部列出"],
        ["Skills that don't match a message appear by name only.", "与消息不匹配的技能只显示名称。"],
      );
    case "pruning":
      return values.pruning === "off"
        ? wording(
            ["Turn off pruning, which costs more than it saves", "关闭得不偿失的裁剪"],
            ["Nothing: the model sees more.", "没有损失：模型能看到更多内容。"],
          )
        : wording(
            [
              `Trim old tool results after a ${values.pruningTtlMinutes}-minute pause`,
              `停顿 ${values.pruningTtlMinutes} 分钟后裁剪旧的工具结果`,
            ],
            ["In a long session the model loses the detail of old results.", "在长会话中，模型会丢失旧结果的细节。"],
          );
    case "cache":
      return wording(
        values.cacheRetention === "long"
          ? ["Keep the prompt cache for an hour", "把提示词缓存保留一小时"]
          : ["Keep the prompt cache for five minutes", "把提示词缓存保留五分钟"],
        ["Nothing: the model sees the same.", "没有损失：模型看到的内容不变。"],
      );
  }
}
