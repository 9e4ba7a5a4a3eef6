// What a reader must know beside a simulated figure: why it costs more, what it takes away, and what is a guess.
import { promptTokens } from "../ledger/facts";
import { resultCapChars } from "../openclaw/runs/history-rules";
import { canPrune, familyOf } from "../openclaw/runs/models";
import { isOffered } from "../openclaw/runs/prompt-tools";
import type { AgentSetup } from "../openclaw/setup";
import { buildCatalogue } from "../openclaw/skills/catalogue";
import { has } from "../openclaw/versions";
import { formattedText } from "../text/format";
import type { Text } from "../text/text";
import type { AgentHistory } from "./agents";
import { hoursDiffer } from "./levers/heartbeats";
import type { Comparison } from "./outcome";
import type { Replayed } from "./replay";
import { skillUse, usesIn } from "./uses";

type Note = Comparison["notes"][number];

const warning = (text: Text): Note => ({ level: "warning", text });
const info = (en: string, zh: string): Note => ({ level: "info", text: { en, zh } });

export interface AgentChange {
  agent: AgentHistory;
  state: AgentSetup;
}

function whyDearer(before: Replayed, after: Replayed, changes: AgentChange[]): Text {
  const some = (test: (from: AgentSetup, to: AgentSetup) => boolean) =>
    changes.some(({ agent, state }) => test(agent.current, state));
  const uncached = ({ tokens }: Replayed) => tokens.input + tokens.cacheWrite;
  if (after.requests > before.requests) return { en: "It makes more requests.", zh: "请求次数变多了。" };
  if (some((from, to) => to.settings.cacheRetention === "long" && from.settings.cacheRetention !== "long")) {
    return {
      en: "Writing to the one-hour cache costs twice the input price instead of 1.25 times, and too few pauses last between five minutes and an hour to earn that back.",
      zh: "写入一小时缓存的价格是输入价的 2 倍而非 1.25 倍，而介于五分钟到一小时之间的停顿太少，抵不回这笔钱。",
    };
  }
  if (after.estimated.usd - before.estimated.usd > after.usd - before.usd)
    return { en: "It needs more summaries and other background calls.", zh: "需要更多的摘要和其他后台调用。" };
  if (promptTokens(after.tokens) > promptTokens(before.tokens) * 1.001)
    return { en: "The prompts get longer.", zh: "提示词变长了。" };
  if (uncached(after) > uncached(before) * 1.001) {
    return {
      en: "Less is read from the cache: whatever follows a change in the prompt is paid for again in full.",
      zh: "缓存命中变少：提示词中一旦有变动，其后的内容都要重新全价计费。",
    };
  }
  return { en: "The new model has higher prices.", zh: "新模型的单价更高。" };
}

function removedUses({ agent, state }: AgentChange): Note[] {
  const { current } = agent;
  if (state.skills === current.skills && state.servers === current.servers && state.deniedTools === current.deniedTools)
    return [];
  const uses = usesIn(agent);
  const skills = state.skills.filter(({ gate }, at) => gate !== null && current.skills[at]?.gate === null);
  const tools = [...uses.tools].filter(
    ([name]) => isOffered(name, current, current) && !isOffered(name, state, current),
  );
  const lost = [...skills.map((skill) => [skill.name, skillUse(uses, skill)] as const), ...tools].filter(
    ([, { count }]) => count > 0,
  );
  if (lost.length === 0) return [];
  return [
    warning(
      formattedText((f) => {
        const list = f.list(lost.map(([name, { count }]) => `${name} (${f.count(count)}×)`));
        return { en: `This removes what the agent really used: ${list}.`, zh: `这会移除智能体实际用过的：${list}。` };
      }),
    ),
  ];
}

function limits({ agent, state }: AgentChange): Note[] {
  const { current, sessions } = agent;
  const [from, to] = [current.settings, state.settings];
  const { version } = current.version;
  const notes: Note[] = [];
  const hasReport = sessions.some(({ steps }) => steps[0]?.frame.prompt.complete);
  const toolsChange = state.servers !== current.servers || state.deniedTools !== current.deniedTools;
  if (to.pruning === "cache-ttl" && from.pruning === "off") {
    const acts = sessions.some(({ steps }) =>
      steps.some(({ run }) =>
        canPrune(to.chatModel === from.chatModel ? run.model : (to.chatModel ?? run.model), run.api, run.version),
      ),
    );
    if (!acts)
      notes.push(
        info(
          "This OpenClaw version does not prune for these models' providers.",
          "此 OpenClaw 版本不会对这些模型的提供商执行裁剪。",
        ),
      );
  }
  if (!hasReport && (toolsChange || to.toolSearch !== from.toolSearch)) {
    notes.push(
      info(
        "The logs don't give the size of the tool schemas, so changes to tools are not simulated.",
        "日志中没有工具定义的大小，因此未模拟工具相关的改动。",
      ),
    );
  } else if (to.toolSearch !== from.toolSearch) {
    notes.push(
      info(
        "The schemas and searches that were never sent are estimated from a stock install.",
        "从未发送过的工具定义和搜索，其大小按默认安装估算。",
      ),
    );
  } else if (toolsChange && to.toolSearch) {
    notes.push(
      info(
        "Tool Search already keeps MCP schemas out of the prompt, so switching a server off saves little.",
        "工具搜索已让 MCP 工具定义不进入提示词，因此关闭服务器省不了多少。",
      ),
    );
  }
  if (state.skills !== current.skills && !to.skillRouter) {
    const after = buildCatalogue(state.skills, to, version);
    if (after.form !== "full" || after.dropped.length > 0) {
      notes.push(
        info(
          "The skill list is still at its size limit, so the skills that remain take up the room that is freed.",
          "技能列表仍处于大小上限，腾出的空间会被其余技能占用。",
        ),
      );
    }
    if (after.form !== "names" && state.skills.some(({ gate, estimated }) => gate === null && estimated)) {
      notes.push(
        info(
          "Some skill descriptions were never sent in full, so their sizes are estimated.",
          "部分技能描述从未完整发送过，其大小为估算值。",
        ),
      );
    }
  }
  const adds =
    to.heartbeatMinutes > 0 &&
    (from.heartbeatMinutes === 0 || (from.heartbeatHours !== null && hoursDiffer(current, state)));
  if (adds) {
    notes.push(
      has(version, "keptHeartbeats")
        ? info(
            "Assumed: a heartbeat at a time when none ran is like your usual one, or else one request with nothing to report.",
            "假设：原本没有心跳的时段，新增的心跳与你平时的心跳相同；若从未有过心跳，则按一次无事可报的请求计。",
          )
        : info(
            "This version erases quiet heartbeats, so new ones are estimated only in sessions that show some.",
            "此版本会抹去无事可报的心跳，因此只在有心跳痕迹的会话中估算新增的心跳。",
          ),
    );
  }
  const joins =
    (from.heartbeatIsolated && !to.heartbeatIsolated) ||
    (from.dailyResetHour !== null && to.dailyResetHour === null) ||
    (from.idleResetMinutes ?? Number.POSITIVE_INFINITY) < (to.idleResetMinutes ?? Number.POSITIVE_INFINITY);
  if (joins)
    notes.push(
      info(
        "Sessions that ran apart are joined only where all of them are in view.",
        "原本分开的会话，只有全部在当前查看范围内时才会被合并模拟。",
      ),
    );
  if (to.thinkingShare !== 1) {
    notes.push({
      level: "info",
      text: formattedText((f) => ({
        en: `Assumed: the model thinks ${f.percent(to.thinkingShare)} as much.`,
        zh: `假设：模型的思考量为原来的 ${f.percent(to.thinkingShare)}。`,
      })),
    });
  } else if (to.thinking !== from.thinking) {
    notes.push(
      info(
        "A thinking level is priced only through the share of thinking that you assume remains.",
        "思考级别只通过你假设保留的思考比例来计价。",
      ),
    );
  }
  if (to.maxFailedRepeats !== from.maxFailedRepeats && to.maxFailedRepeats !== null) {
    notes.push(info("Assumed: the model stops retrying once a call is blocked.", "假设：调用被拦截后，模型不再重试。"));
  }
  if (to.skillRouter && !from.skillRouter) {
    notes.push(
      info(
        "Every turn is priced with a full offer of skills; a message with few matches gets less.",
        "每一轮都按完整的技能推荐计价；匹配较少的消息实际更省。",
      ),
    );
  }
  return notes;
}

/** What the logs can't hold, because it was cut or switched off before they were written. */
function guesses({ agent, state }: AgentChange): Note[] {
  const { current } = agent;
  const [from, to] = [current.settings, state.settings];
  const notes: Note[] = [];
  const isRaised = (before: number | null | undefined, after: number | null | undefined) =>
    (after ?? Number.POSITIVE_INFINITY) > (before ?? Number.POSITIVE_INFINITY);
  const resultChars = ({ settings, version }: AgentSetup) =>
    resultCapChars(settings, version.version, agent.sessions[0]?.steps[0]?.frame.window ?? 0);
  if (
    resultChars(state) > resultChars(current) ||
    to.imageMaxPixels > from.imageMaxPixels ||
    Object.entries(from.toolResultCaps).some(([tool, cap]) =>
      isRaised(cap, to.toolResultCaps[tool] ?? to.toolResultCaps["*"]),
    )
  ) {
    notes.push(
      warning({
        en: "What was cut before it was stored can't be brought back, so a higher limit may cost more than shown.",
        zh: "存储前已被截去的内容无法还原，因此提高上限的实际花费可能高于所示。",
      }),
    );
  }
  const offersMore =
    state.deniedTools.length < current.deniedTools.length ||
    state.servers.some(({ enabled, tools, include, exclude }, at) => {
      const before = current.servers[at];
      const opens =
        !before?.enabled ||
        exclude.length < before.exclude.length ||
        (before.include.length > 0 && include !== before.include);
      return enabled && !tools && opens;
    });
  if (offersMore && !to.toolSearch) {
    notes.push(
      info(
        "Tools that were never sent or measured are taken to be of the usual size.",
        "从未发送或测量过的工具，按常见大小估算。",
      ),
    );
  }
  for (const key of ["chatModel", "heartbeatModel", "subagentModel"] as const) {
    const family = to[key] !== from[key] && to[key] !== null ? familyOf(to[key]) : null;
    if (!family || family.factor === 1 || agent.factors.has(family.name)) continue;
    if (agent.sessions.some(({ steps }) => steps[0]?.frame.family === family)) continue;
    notes.push({
      level: "info",
      text: formattedText((f) => ({
        en: `Assumed: ${to[key]} counts ${f.percent(family.factor)} as many tokens as OpenAI's models. Your bills don't show its tokenizer yet.`,
        zh: `假设：${to[key]} 的 token 数为 OpenAI 模型的 ${f.percent(family.factor)}。你的账单中还没有该分词器的数据。`,
      })),
    });
  }
  if (to.cacheRetention !== from.cacheRetention && agent.uncached.size > 0) {
    notes.push(
      info(
        "Your bills show a provider that caches nothing. This setting changes nothing there.",
        "账单显示有服务商完全不做缓存，此设置对它不起作用。",
      ),
    );
  }
  return notes;
}

export function notesOn(before: Replayed, after: Replayed, saving: number, changes: AgentChange[]): Note[] {
  const changed = changes.filter(({ agent, state }) => state !== agent.current);
  const notes = [...changed.flatMap(removedUses), ...changed.flatMap(limits), ...changed.flatMap(guesses)];
  for (const model of after.unpriced) {
    notes.unshift(
      warning({
        en: `${model} has no known price, so the move to it is not simulated. Give it one on the Sources page.`,
        zh: `${model} 没有已知价格，因此未模拟改用该模型。可在“数据来源”页面设置价格。`,
      }),
    );
  }
  if (saving < -1e-6) {
    const { en, zh } = whyDearer(before, after, changed);
    notes.unshift(warning({ en: `This costs more. ${en}`, zh: `这样会更贵。${zh}` }));
  }
  return [...new Map(notes.map((note) => [note.text.en, note])).values()];
}
