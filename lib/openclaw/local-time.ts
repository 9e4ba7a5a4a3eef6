// The agent's wall clock, which decides active hours and the daily reset.
import type { AgentSetup } from "./setup";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

const zones = new Map<string, { format: Intl.DateTimeFormat; offsets: Map<number, number> }>();

function offsetAt(format: Intl.DateTimeFormat, time: number): number {
  const [, sign = "+", hours = "0", minutes = "0"] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** Milliseconds since the epoch on a zone's wall clock. Asking Intl is slow, so a day with one offset asks twice. */
export function localTime(time: number, timeZone: string): number {
  let zone = zones.get(timeZone);
  if (!zone) {
    zone = { format: new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }), offsets: new Map() };
    zones.set(timeZone, zone);
  }
  const { format, offsets } = zone;
  const atStartOf = (day: number) => offsets.get(day) ?? offsets.set(day, offsetAt(format, day * DAY)).get(day) ?? 0;
  const day = Math.floor(time / DAY);
  return time + (atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : offsetAt(format, time));
}

const sinceMidnight = (clock: string): number => (Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3))) * MINUTE;

function zoneOf(named: string | undefined, agentZone: string): string {
  return named && (zones.has(named) || named === "UTC" || Intl.supportedValuesOf("timeZone").includes(named))
    ? named
    : agentZone;
}

/** Whether heartbeats run at this time. */
export function isActiveAt({ settings: { heartbeatHours: hours }, timeZone }: AgentSetup, time: number): boolean {
  if (!hours) return true;
  const now = localTime(time, zoneOf(hours.timezone, timeZone)) % DAY;
  const [start, end] = [sinceMidnight(hours.start), sinceMidnight(hours.end)];
  return start <= end ? now >= start && now < end : now >= start || now < end;
}

/** The number of the day that a time falls in, where days begin at `hour`. */
export const dayNumber = (time: number, timeZone: string, hour = 0): number =>
  Math.floor((localTime(time, timeZone) - hour * 60 * MINUTE) / DAY);
