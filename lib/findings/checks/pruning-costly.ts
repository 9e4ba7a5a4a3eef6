// Pruning that loses more by breaking the cache than it gains by shortening the prompt.
import { evidenceFrom } from "../evidence";
import type { Observation } from "../finding";
import { planFix, valuesOf } from "../fixes";
import { explanationOf, type Survey, turnsIn } from "../survey";

export function pruningCostly(survey: Survey): Observation[] {
  const { history } = survey;
  const turns = turnsIn(history).filter(({ agent }) => agent.current.settings.pruning === "cache-ttl");
  if (turns.length === 0) return [];
  const misses = turns.flatMap(({ session, steps }) =>
    steps.flatMap(({ index, time }) => {
      const note = explanationOf(history, session).requests[index];
      return note?.miss === "prefix-changed" ? { session, request: index, time, usd: note.missUsd } : [];
    }),
  );
  return [
    {
      kind: "pruning-costly",
      title: { en: "Pruning costs more than it saves", zh: "裁剪得不偿失" },
      detail: {
        en: "Pruning shortens old tool results. But text that was sent before is cheap only while it stays exactly the same, so each cut makes all that follows it full price again.",
        zh: "裁剪会缩短旧的工具结果。但发送过的内容只有保持原样才便宜，每裁剪一次，其后的内容就又要按全价计费。",
      },
      evidence: evidenceFrom(misses, () => ({
        en: "Paid the full price after earlier text changed",
        zh: "前文变化后按全价计费",
      })),
      fixes: planFix(survey, "pruning", undefined, (changes) => valuesOf(changes).pruning === "off"),
    },
  ];
}
