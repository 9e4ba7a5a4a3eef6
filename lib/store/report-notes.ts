// What a reader of the totals has to know: what they leave out, and what was put right.
import { sessionVersion } from "../openclaw/transcripts/version-signs";
import { has } from "../openclaw/versions";
import type { Text } from "../text/text";
import { outlinesOf, type SetupOutline } from "./homes";
import type { Report } from "./results";
import type { Selection } from "./selection";
import type { Store } from "./store";

const LEFT_OUT = {
  always: {
    en: "Transcripts hold no usage for compaction, which is estimated apart. Titles, embeddings, speech, media and web search leave no trace, and are in neither figure.",
    zh: "会话记录里没有压缩调用的用量，这部分单独估算。标题生成、向量化、语音、媒体和网页搜索不留痕迹，两个数字都不包含它们。",
  },
  erased: {
    en: "OpenClaw before 2026.4.15 erases heartbeats that had nothing to say. They are estimated apart, where a session shows that they ran.",
    zh: "2026.4.15 之前的 OpenClaw 会清除没有内容的心跳。只要会话显示心跳运行过，就会单独估算。",
  },
  detached: {
    en: "From 2026.8, memory flushes and session recaps run outside the transcript and are estimated apart. What skill reviews and dreaming cost can't be known.",
    zh: "从 2026.8 起，记忆写入和会话回顾在会话记录之外运行，已单独估算。技能审查和“做梦”的花费无法得知。",
  },
};

const SUBSCRIPTION = {
  en: "You sign in with a subscription, so dollars show what the same use would cost through the API.",
  zh: "你通过订阅登录，因此金额表示同样的用量按 API 计价的花费。",
};

/** Today's setups of the agents whose sessions are selected, by home and agent. */
export async function selectedSetups(store: Store, { sessions }: Selection): Promise<Map<string, SetupOutline>> {
  const selected = new Set(sessions.map(({ row }) => `${row.home}/${row.agent}`));
  const setups = new Map<string, SetupOutline>();
  for (const home of new Set(sessions.map(({ row }) => row.home))) {
    for (const setup of await outlinesOf(store, home)) {
      if (selected.has(`${home}/${setup.agent}`)) setups.set(`${home}/${setup.agent}`, setup);
    }
  }
  return setups;
}

export async function reportNotes(
  store: Store,
  selection: Selection,
  {
    unpricedRequests,
    repairedRequests,
    estimated,
  }: Pick<Report, "unpricedRequests" | "repairedRequests" | "estimated">,
): Promise<Text[]> {
  const setups = await selectedSetups(store, selection);
  const kinds = new Map(
    selection.sessions.map(({ row }) => [`${row.home}/${row.agent} ${row.entry.version} ${row.facts?.era}`, row]),
  );
  const versions = [...kinds.values()].flatMap(({ home, agent, entry, facts }) => {
    const setup = setups.get(`${home}/${agent}`);
    return setup ? sessionVersion(entry.version, facts?.era ?? null, setup.version).version : [];
  });
  const unreported = estimated.byReason.find(({ reason }) => reason === "unreported")?.requests ?? 0;
  const notes = [
    unpricedRequests > 0 && {
      en: `Requests to a model with no known price: ${unpricedRequests}. Their tokens are counted but their cost is not, until you give a price on the Sources page.`,
      zh: `有 ${unpricedRequests} 次请求所用的模型没有已知价格。它们的 token 已计入，费用要在“数据来源”页填写价格后才会计入。`,
    },
    repairedRequests > 0 && {
      en: `Requests with an impossible count or cost in the log: ${repairedRequests}. Negative counts were set to zero, and the cost was worked out again.`,
      zh: `有 ${repairedRequests} 次请求在日志中的用量或费用不合理。负数已按零处理，费用已重新计算。`,
    },
    unreported > 0 && {
      en: `Replies with usage not reported by the provider: ${unreported}. They are estimated apart. Setting compat.supportsUsageInStreaming to true for that model in openclaw.json usually makes it report usage.`,
      zh: `有 ${unreported} 条回复的用量未由服务商返回，已单独估算。在 openclaw.json 中把该模型的 compat.supportsUsageInStreaming 设为 true，通常就能得到用量。`,
    },
    [...setups.values()].some((setup) => setup.subscription) && SUBSCRIPTION,
    versions.length > 0 && LEFT_OUT.always,
    versions.some((version) => !has(version, "keptHeartbeats")) && LEFT_OUT.erased,
    versions.some((version) => has(version, "detachedRuns")) && LEFT_OUT.detached,
  ];
  return notes.filter((note) => note !== false);
}
