// The two session reset settings. They share one block of the config, whose mode depends on both.
import { has } from "../versions";
import { asCount, isObject, type Json, type JsonObject, objectAt, textAt, valueAt, withValue } from "./json";

interface Reset {
  hour: number | null;
  idle: number | null;
}

/** Releases without the mode `none` never reset when the idle time is this long: ten years. */
const NEVER_IDLE_MINUTES = 5_256_000;

/** A policy for direct chats, where there is one, overrides the general one key by key. */
function policyPath(session: Json | undefined): string {
  return ["resetByType.direct", "resetByType.dm"].find((path) => valueAt(session, path)) ?? "reset";
}

/** `session` is the config's block of that name. */
export function readReset(session: Json | undefined, version: string): Reset {
  const older = !has(version, "noDefaultReset");
  const policy = { ...objectAt(session, "reset"), ...objectAt(session, policyPath(session)) };
  const legacyIdle = older ? asCount(valueAt(session, "idleMinutes")) : undefined;
  const unset = legacyIdle ? "idle" : older ? "daily" : "none";
  const mode = textAt(policy, "mode") ?? (valueAt(session, policyPath(session)) ? "daily" : unset);
  const idle = asCount(policy.idleMinutes) || legacyIdle || (mode === "idle" && older ? 60 : null);
  return {
    hour: mode === "daily" ? (asCount(policy.atHour) ?? 4) : null,
    idle: mode === "none" || idle === NEVER_IDLE_MINUTES ? null : idle,
  };
}

export function writeReset(session: Json | undefined, version: string, change: Partial<Reset>): JsonObject {
  const { hour, idle } = { ...readReset(session, version), ...change };
  const canBeOff = has(version, "noDefaultReset");
  const mode = hour !== null ? "daily" : idle || !canBeOff ? "idle" : "none";
  const policy: JsonObject = hour === null ? { mode } : { mode, atHour: hour };
  const withPolicy = (fields: JsonObject) => withValue(isObject(session) ? session : {}, policyPath(session), fields);
  if (idle) return withPolicy({ ...policy, idleMinutes: Math.ceil(idle) });
  // Left out, the idle time would come from a default or from another key.
  const inherited = readReset(withPolicy(policy), version).idle !== null;
  return withPolicy(inherited ? { ...policy, idleMinutes: NEVER_IDLE_MINUTES } : policy);
}
