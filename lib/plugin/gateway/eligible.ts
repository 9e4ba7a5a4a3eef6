import { join } from "node:path";
import { type Json, textAt, valueAt } from "../../openclaw/config/json";
import { readJson } from "../../openclaw/home/files";
import { has } from "../../openclaw/versions";
import type { Host } from "./host";

interface Session {
  agentId: string;
  sessionKey: string;
}

function entryOf({ runtime }: Host, { agentId, sessionKey }: Session): Json | undefined {
  if (has(runtime.version, "sqliteTranscripts")) return runtime.agent.session.getSessionEntry({ agentId, sessionKey });
  // 2026.6.11 refuses a session's next message when its cached entry and the file differ, so its cache is left alone.
  const index = readJson(join(runtime.state.resolveStateDir(), "agents", agentId, "sessions", "sessions.json"));
  return valueAt(index, [sessionKey]);
}

/** Every skill that OpenClaw found eligible for a session, whether or not its catalogue had room for it. */
export function eligibleNames(host: Host, session: Session): string[] {
  const skills = valueAt(entryOf(host, session), "skillsSnapshot.skills");
  return Array.isArray(skills) ? skills.flatMap((skill) => textAt(skill, "name") ?? []) : [];
}
