// A/B pairs: the same scenario played before and after a merge patch of openclaw.json.
import { KNOWN_VERSIONS } from "@/lib/openclaw/versions";
import { heartbeats } from "./heartbeats";
import { agentDefaults } from "./kit/config";
import { slowChat } from "./slow-chat";
import { threeDays } from "./three-days";

const { newest, middle } = KNOWN_VERSIONS;
const longCache = { models: { "anthropic/claude-sonnet-4-6": { params: { cacheRetention: "long" } } } };

const pairsOf = (name, scenario, changes) =>
  changes.flatMap(([change, patch, versions = [newest]]) =>
    versions.map((version) => ({ version, name, scenario, change, patch })),
  );

export const PAIRS = [
  ...pairsOf("slow-chat", slowChat, [["cache-long", agentDefaults(longCache)]]),
  ...pairsOf("three-days", threeDays, [
    ["daily-reset", { session: { reset: { mode: "daily", atHour: 4, idleMinutes: null } } }, [newest, middle]],
  ]),
  ...pairsOf("heartbeats", heartbeats, [
    ["isolated", agentDefaults({ heartbeat: { isolatedSession: true } }), [newest, middle]],
    ["interval", agentDefaults({ heartbeat: { every: "2h" } }), [newest, middle]],
    ["model", agentDefaults({ heartbeat: { model: "anthropic/claude-haiku-4-5" } })],
    ["light", agentDefaults({ heartbeat: { lightContext: true } })],
    [
      "three-levers",
      agentDefaults({ heartbeat: { every: "2h", isolatedSession: true }, bootstrapMaxChars: 5000, ...longCache }),
    ],
  ]),
];
