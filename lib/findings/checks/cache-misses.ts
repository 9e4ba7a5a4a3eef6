// Requests that paid the full price for text that the provider had just been sent: one finding for each cause.
import type { MissCause } from "../../ledger/explanation";
import { promptTokens } from "../../ledger/facts";
import { cacheRulesOf } from "../../openclaw/runs/models";
import type { History } from "../../replay/outcome";
import { counted } from "../../text/counted";
import type { Text } from "../../text/text";
import { evidenceFrom, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { planFix } from "../fixes";
import { explanationOf, historyTokens, type Survey, turnsIn } from "../survey";

const LEAST_MISSES = 3;
/** Below this, starting afresh after a pause would spare little. */
const LONG_HISTORY_TOKENS = 20_000;

const CACHE: Text = {
  en: "Providers charge much less, often a tenth, for text that they were sent a moment ago. That is the prompt cache.",
  zh: "刚刚发送过的内容，服务商收费低得多，通常只有十分之一，这就是提示词缓存。",
};

const CAUSES: { cause: MissCause; kind: string; when: Text; why: Text; advice: Text }[] = [
  {
    cause: "expired",
    kind: "cache-expired",
    when: { en: "after a pause", zh: "因停顿过久" },
    why: {
      en: "It runs out during a pause, and then the whole conversation is paid for anew.",
      zh: "停顿久了缓存就会过期，整段对话又要重新全价计费。",
    },
    advice: {
      en: "When you come back with a new subject, send /new first.",
      zh: "回来后如果要聊新话题，请先发送 /new。",
    },
  },
  {
    cause: "prefix-changed",
    kind: "cache-prefix-changed",
    when: { en: "because earlier text had changed", zh: "因前文发生变化" },
    why: {
      en: "It holds only up to the first word that differs from last time. A provider can also lose it for reasons of its own.",
      zh: "缓存只对与上次完全相同的开头部分有效。服务商也可能因自身原因丢失缓存。",
    },
    advice: {
      en: "Look for a bootstrap file that is rewritten often, such as MEMORY.md, or for heartbeats between your messages. A relay that spreads requests over several accounts has the same effect.",
      zh: "请检查是否有经常被改写的引导文件（如 MEMORY.md），或夹在消息之间的心跳。把请求分散到多个账号的中转服务也会造成同样的结果。",
    },
  },
  {
    cause: "model-switch",
    kind: "cache-model-switch",
    when: { en: "after a change of model", zh: "因切换模型" },
    why: {
      en: "Each model has its own, so a switch in mid-session pays for the whole conversation again.",
      zh: "每个模型的缓存各自独立，中途切换模型就要为整段对话重新付费。",
    },
    advice: {
      en: "Change the model at the start of a session. If you did not change it, look for a fallback model stepping in, or for heartbeats on another model inside the chat.",
      zh: "请在会话开始时再切换模型。如果不是你切换的，请检查是否触发了备用模型，或对话中是否有使用其他模型的心跳。",
    },
  },
  {
    cause: "compaction",
    kind: "cache-compaction",
    when: { en: "after the session was summarised", zh: "因会话被压缩" },
    why: {
      en: "When a session gets too long, OpenClaw replaces its start with a summary, and what follows counts as new text.",
      zh: "会话过长时，OpenClaw 会用摘要替换开头部分，其后的内容都会按新内容计费。",
    },
    advice: {
      en: "Send /new between tasks, so that sessions fill up less often.",
      zh: "在任务之间发送 /new，会话就不会那么容易被填满。",
    },
  },
  {
    cause: "caching-off",
    kind: "cache-off",
    when: { en: "because nothing is cached", zh: "因未使用缓存" },
    why: { en: "These sessions never got that discount.", zh: "这些会话从未享受到这项折扣。" },
    advice: {
      en: "If caching is on in your config, ask your provider or relay whether it supports prompt caching for this model.",
      zh: "如果配置中已开启缓存，请向服务商或中转服务确认该模型是否支持提示词缓存。",
    },
  },
];

/** Misses under cache settings that have since been changed are left out. */
function missesIn(history: History) {
  return turnsIn(history).flatMap(({ session, steps }) => {
    const { requests } = explanationOf(history, session);
    return steps.flatMap((step) => {
      const { index, time, frame, run } = step;
      const note = requests[index];
      if (!note?.miss) return [];
      const today = cacheRulesOf(session.current, frame.model, run.version);
      if (today.kind !== frame.cache.kind || today.ttlMs !== frame.cache.ttlMs) return [];
      return { session, request: index, time, usd: note.missUsd, cause: note.miss, step };
    });
  });
}

export function cacheMisses(survey: Survey): Observation[] {
  const all = missesIn(survey.history);
  return CAUSES.flatMap(({ cause, kind, when, why, advice }): Observation[] => {
    const ofCause = all.filter((miss) => miss.cause === cause);
    if (ofCause.length < LEAST_MISSES) return [];
    const hasLever = ofCause.some(({ step: { frame } }) =>
      cause === "expired" ? frame.cache.kind === "explicit" : cause === "caching-off" && frame.cache.kind === "none",
    );
    const fixes = hasLever ? planFix(survey, "cache").filter(({ saving }) => saving > 0) : [];
    // Where a longer cache would not help, only the pauses in a long chat are in the user's own hands.
    const misses =
      cause === "expired" && fixes.length === 0
        ? ofCause.filter(({ step }) => step.trigger === "chat" && historyTokens(step) >= LONG_HISTORY_TOKENS)
        : ofCause;
    if (misses.length < LEAST_MISSES) return [];
    return [
      {
        kind,
        title: {
          en: `${counted(misses.length, "request")} paid the full price ${when.en}`,
          zh: `${misses.length} 次请求${when.zh}而按全价计费`,
        },
        detail: { en: `${CACHE.en} ${why.en}`, zh: CACHE.zh + why.zh },
        evidence: evidenceFrom(misses, ({ step: { call } }, f) => ({
          en: `${f.tokens(promptTokens(call.usage) - call.usage.cacheRead)} tokens at the full price`,
          zh: `${f.tokens(promptTokens(call.usage) - call.usage.cacheRead)} 个 token 按全价计费`,
        })),
        fixes,
        advice,
        ...((cause !== "expired" || fixes.length === 0) && { fallback: spentOn(misses) }),
      },
    ];
  });
}
