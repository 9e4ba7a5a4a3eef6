// Calendar days in an IANA time zone, written `YYYY-MM-DD`.
import { dayNumber } from "../openclaw/local-time";
import { SLOT_MS } from "./rollup";

export const DAY_MS = 86_400_000;
/** No zone is further ahead of UTC. */
const MAX_OFFSET_MS = 14 * 3_600_000;

export const dayFromNumber = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

export const dayOf = (time: number, timeZone: string): string => dayFromNumber(dayNumber(time, timeZone));

export const addDays = (day: string, count: number): string => dayFromNumber(Date.parse(day) / DAY_MS + count);

/** The day's first moment, which is not midnight where the clocks skip that hour. */
export function startOfDay(day: string, timeZone: string): number {
  const midnight = Date.parse(day);
  let time = midnight - MAX_OFFSET_MS;
  while (dayNumber(time, timeZone) < midnight / DAY_MS) time += SLOT_MS;
  return time;
}
