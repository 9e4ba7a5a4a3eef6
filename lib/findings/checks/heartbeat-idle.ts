// Frequent heartbeats that almost never have anything to say.
import { formattedText } from "../../text/format";
import { beatsIn } from "../beats";
import { evidenceFrom } from "../evidence";
import type { Fix, Observation } from "../finding";
import { settingsFix } from "../fixes";
import type { Survey } from "../survey";

const LEAST_QUIET_BEATS = 6;
const QUIET_SHARE = 0.9;
const SLOWER_MINUTES = 120;
const DAYTIME = { start: "08:00", end: "22:00" };

const SLOWER = {
  title: { en: "Beat every two hours", zh: "改为每两小时一次心跳" },
  givesUp: { en: "The agent may notice something up to two hours late.", zh: "智能体最多会晚两小时才发现情况。" },
};
const BY_DAY = {
  title: {
    en: `Beat only from ${DAYTIME.start} to ${DAYTIME.end}`,
    zh: `只在 ${DAYTIME.start} 至 ${DAYTIME.end} 之间心跳`,
  },
  givesUp: { en: "Nothing is checked at night.", zh: "夜间不再做任何检查。" },
};

export function heartbeatIdle(survey: Survey): Observation[] {
  return beatsIn(survey.history).flatMap(({ agent: { current }, beats }): Observation[] => {
    const { agent, settings } = current;
    const quiet = beats.filter((beat) => beat.quiet);
    if (quiet.length < Math.max(LEAST_QUIET_BEATS, beats.length * QUIET_SHARE)) return [];
    if (settings.heartbeatMinutes >= SLOWER_MINUTES) return [];
    const fixes: Fix[] = [
      ...settingsFix(survey, { heartbeatMinutes: SLOWER_MINUTES }, SLOWER, agent),
      ...(settings.heartbeatHours ? [] : settingsFix(survey, { heartbeatHours: DAYTIME }, BY_DAY, agent)),
    ];
    return [
      {
        kind: "heartbeat-idle",
        agent,
        title: formattedText((f) => ({
          en: `${f.count(quiet.length)} of ${f.count(beats.length)} heartbeats had nothing to report`,
          zh: `${f.count(beats.length)} 次心跳中有 ${f.count(quiet.length)} 次无事可报`,
        })),
        detail: formattedText((f) => ({
          en: `OpenClaw wakes the agent every ${f.duration(settings.heartbeatMinutes * 60_000)}. You see nothing when all is well, but each time is a full request.`,
          zh: `OpenClaw 每 ${f.duration(settings.heartbeatMinutes * 60_000)}唤醒一次智能体。一切正常时你什么也看不到，但每次都是一次完整的请求。`,
        })),
        evidence: evidenceFrom(quiet, () => ({ en: "Nothing to report", zh: "无事可报" })),
        fixes,
      },
    ];
  });
}
