import type { I18n } from "@/components/ui/i18n";
import { useUrlParam } from "@/components/ui/url-state";
import type { Timeline } from "@/lib/server/session/timeline";
import { TRIGGER_LABELS } from "@/lib/text/labels";
import { MISS_CAUSES, messages } from "./messages";

/** The request that is picked, from 0; the URL counts from 1. Undefined stands for the whole session. */
export function useRequest(
  count = Number.POSITIVE_INFINITY,
): [number | undefined, (request: number | undefined) => void] {
  const [param, setParam] = useUrlParam("request");
  const number = Number(param);
  const valid = Number.isInteger(number) && number >= 1 && number <= count;
  return [valid ? number - 1 : undefined, (request) => setParam(request === undefined ? "" : String(request + 1))];
}

/** What there is to say about one request besides its figures. */
export function requestNotes(timeline: Timeline, request: number, { t, f }: I18n): string[] {
  const run = timeline.runs.findLast((entry) => entry.request <= request);
  const miss = timeline.misses.find((entry) => entry.request === request);
  const notes = [
    [f.dateTime(timeline.times[request] ?? 0), run && t(TRIGGER_LABELS[run.trigger]), run?.model].join(" · "),
    miss && t(messages.missed(MISS_CAUSES[miss.cause], miss.usd > 0 ? f.money(miss.usd) : null)),
    timeline.compactions.includes(request) && t(messages.afterCompaction),
    timeline.modelSwitches.includes(request) && t(messages.afterSwitch),
  ];
  return notes.filter((note) => typeof note === "string");
}
