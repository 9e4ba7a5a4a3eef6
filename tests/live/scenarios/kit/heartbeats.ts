import { has } from "@/lib/openclaw/versions";
import { read } from "./calls";

/** The script for heartbeats that make `calls` and find nothing to report. Older releases read the checklist first. */
export function quietHeartbeat(version, calls = []) {
  const checks = calls.length ? [{ calls }] : [];
  const replies = has(version, "slimBootstrap")
    ? [...checks, { text: "NO_REPLY" }]
    : [{ calls: [read("HEARTBEAT.md")] }, ...checks, { text: "HEARTBEAT_OK" }];
  return {
    kind: "heartbeat",
    match: ["heartbeat monitor scratch", "Read HEARTBEAT.md", "[OpenClaw heartbeat poll]"],
    replies,
  };
}
