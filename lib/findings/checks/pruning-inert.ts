// Pruning that is switched on, for a provider on which this release never prunes.
import { canPrune } from "../../openclaw/runs/models";
import { formattedText } from "../../text/format";
import { carriedEvidence, carriedIn, spentOn } from "../evidence";
import type { Observation } from "../finding";
import { namesOf, type Survey, sessionsIn } from "../survey";

export function pruningInert({ history }: Survey): Observation[] {
  const unpruned = new Map(
    sessionsIn(history).flatMap((session) => {
      const { settings, version } = session.current;
      const run = session.steps.at(-1)?.run;
      const inert = run && settings.pruning === "cache-ttl" && !canPrune(run.model, run.api, version.version);
      return inert ? [[session, run.model] as const] : [];
    }),
  );
  if (unpruned.size === 0) return [];
  const results = carriedIn(history).filter(({ kind, session, item, carried }) => {
    if (kind !== "tool-result" || !unpruned.has(session)) return false;
    const { softTrimMaxChars, pruningKeepAssistants } = session.current.settings;
    return carried > pruningKeepAssistants && (session.record.conversation.items[item]?.chars ?? 0) > softTrimMaxChars;
  });
  if (results.length === 0) return [];
  const models = namesOf(results.flatMap(({ session }) => unpruned.get(session) ?? []));
  return [
    {
      kind: "pruning-inert",
      fault: true,
      title: formattedText((f) => ({
        en: `Pruning is on, but does nothing for ${f.list(models)}`,
        zh: `裁剪已开启，但对 ${f.list(models)} 不起作用`,
      })),
      detail: {
        en: "Pruning shortens old tool results. Your OpenClaw does it only for some providers, and says nothing about the others. The figure is what the long results in these sessions cost.",
        zh: "裁剪会缩短旧的工具结果。你的 OpenClaw 只对部分服务商执行裁剪，对其余的既不执行也不提示。所示金额是这些会话中长结果的费用。",
      },
      evidence: carriedEvidence(results),
      fixes: [],
      advice: {
        en: "Newer releases prune for more providers. Otherwise cap long results, or send /new between tasks.",
        zh: "较新的版本支持更多服务商。也可以限制长结果的大小，或在任务之间发送 /new。",
      },
      fallback: spentOn(results),
    },
  ];
}
