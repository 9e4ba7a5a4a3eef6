// Changes that people often try, as starting points. Each sets only what differs from today and can be applied.
import type { Change } from "@/lib/openclaw/scenario";
import type { SettingKey, Settings } from "@/lib/openclaw/settings";
import type { Text } from "@/lib/text/text";
import type { Controls } from "./api";
import { messages } from "./messages";

export function presetsFor({
  settings,
  support,
  cheapModel,
  ...unused
}: Controls): { name: Text; changes: Change[] }[] {
  const set = (wanted: Partial<Settings>): Change[] => {
    const entries = (Object.entries(wanted) as [SettingKey, unknown][]).filter(
      ([key, value]) => value !== settings[key] && support[key].how !== "unavailable",
    );
    return entries.length > 0 ? [{ type: "settings", values: Object.fromEntries(entries) }] : [];
  };
  const presets = [
    { name: messages.presetUnused, changes: [...unused.unusedSkills, ...unused.unusedServers] },
    {
      name: messages.presetHeartbeats,
      changes:
        settings.heartbeatMinutes > 0
          ? set({ heartbeatIsolated: true, heartbeatLightContext: true, heartbeatModel: cheapModel })
          : [],
    },
    { name: messages.presetPruning, changes: set({ pruning: "cache-ttl", pruningTtlMinutes: 5 }) },
    { name: messages.presetCache, changes: set({ cacheRetention: "long" }) },
    { name: messages.presetModel, changes: cheapModel ? set({ chatModel: cheapModel }) : [] },
  ];
  return presets.filter(({ changes }) => changes.length > 0);
}
