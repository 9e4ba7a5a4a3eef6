// The simulator's controls for settings, by group. A slider moves between its stops, and today's value is one of them.
import type { SettingKey, Settings } from "@/lib/openclaw/settings";
import type { Formatters } from "@/lib/text/format";
import type { Text } from "@/lib/text/text";
import { messages } from "./messages";

type Value = Settings[SettingKey];

export type Control = { key: SettingKey; shownIf?(settings: Settings): boolean } & (
  | { kind: "model"; inherits: boolean }
  | { kind: "switch"; on: Value; off: Value }
  | { kind: "choice"; options: { value: Value; label: Text }[] }
  | {
      kind: "slider";
      stops: (number | null)[];
      word(stop: number, f: Formatters): Text;
      unset?: Text;
      read?(settings: Settings): number | null;
      write?(stop: number | null, settings: Settings): Value;
    }
  | { kind: "names" }
);

export type GroupName = "models" | "cache" | "heartbeats" | "history" | "pruning" | "prompt";

const same = (text: string): Text => ({ en: text, zh: text });
const minutes = (stop: number, f: Formatters) => (stop === 0 ? messages.off : same(f.duration(stop * 60_000)));
const tokens = (stop: number, f: Formatters) => messages.tokenCount(f.tokens(stop));
const chars = (stop: number, f: Formatters) => messages.charCount(f.count(stop));
const count = (stop: number, f: Formatters) => same(f.count(stop));
const share = (stop: number, f: Formatters) => same(f.percent(stop));
const clock = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
const hours = (start: number, end: number) => ({
  value: { start: clock(start), end: clock(end) },
  label: same(`${clock(start)}–${clock(end)}`),
});

const prunes = ({ pruning }: Settings) => pruning === "cache-ttl";
const beats = ({ heartbeatMinutes }: Settings) => heartbeatMinutes > 0;
const toggle = (key: SettingKey, shownIf?: Control["shownIf"]): Control => ({
  key,
  kind: "switch",
  on: true,
  off: false,
  shownIf,
});
const slider = (
  key: SettingKey,
  stops: (number | null)[],
  word: (stop: number, f: Formatters) => Text,
  shownIf?: Control["shownIf"],
) => ({ key, kind: "slider", stops, word, shownIf }) satisfies Control;

function digestSize(part: "jobTokens" | "digestTokens", stops: number[], label: (tokens: string) => Text): Control {
  return {
    ...slider(
      "heartbeatDigest",
      stops,
      (stop, f) => label(f.tokens(stop)),
      ({ heartbeatDigest }) => heartbeatDigest !== null,
    ),
    read: ({ heartbeatDigest }) => heartbeatDigest?.[part] ?? null,
    write: (stop, { heartbeatDigest }) => heartbeatDigest && { ...heartbeatDigest, [part]: stop ?? 0 },
  };
}

export const CONTROL_GROUPS: Record<GroupName, Control[]> = {
  models: [
    { key: "chatModel", kind: "model", inherits: false },
    { key: "heartbeatModel", kind: "model", inherits: true },
    { key: "subagentModel", kind: "model", inherits: true },
    { key: "compactionModel", kind: "model", inherits: true },
    slider("thinkingShare", [0, 0.1, 0.25, 0.5, 0.75, 1], share),
  ],
  heartbeats: [
    slider("heartbeatMinutes", [5, 10, 15, 30, 55, 60, 120, 240, 480, 1440, 0], minutes),
    {
      key: "heartbeatHours",
      kind: "choice",
      shownIf: beats,
      options: [{ value: null, label: messages.allDay }, hours(6, 24), hours(8, 22), hours(9, 18)],
    },
    toggle("heartbeatIsolated", beats),
    toggle("heartbeatLightContext", beats),
    { key: "heartbeatDigest", kind: "switch", on: { jobTokens: 40_000, digestTokens: 400 }, off: null, shownIf: beats },
    digestSize("jobTokens", [10_000, 20_000, 40_000, 80_000, 160_000], messages.digestJob),
    digestSize("digestTokens", [100, 200, 400, 800, 1600], messages.digestText),
  ],
  cache: [
    {
      key: "cacheRetention",
      kind: "choice",
      options: [
        { value: "none", label: messages.off },
        { value: "short", label: messages.fiveMinutes },
        { value: "long", label: messages.oneHour },
      ],
    },
  ],
  pruning: [
    { key: "pruning", kind: "switch", on: "cache-ttl", off: "off" },
    slider("pruningTtlMinutes", [1, 5, 10, 15, 30, 60, 120], minutes, prunes),
    toggle("hardClear", prunes),
    slider("pruningSoftRatio", [0.05, 0.1, 0.2, 0.3, 0.5], share, prunes),
    slider("pruningHardRatio", [0.1, 0.2, 0.3, 0.5, 0.7], share, prunes),
    slider("pruningKeepAssistants", [1, 2, 3, 5, 10], count, prunes),
    slider("softTrimMaxChars", [3200, 4000, 8000, 16_000], chars, prunes),
    { key: "pruningAllowTools", kind: "names", shownIf: prunes },
    { key: "pruningDenyTools", kind: "names", shownIf: prunes },
    {
      ...slider("toolResultCaps", [250, 500, 1000, 2000, 4000, 8000, 16_000, null], tokens),
      read: ({ toolResultCaps }) => toolResultCaps["*"] ?? null,
      write: (stop, { toolResultCaps: { "*": _, ...byTool } }) => (stop === null ? byTool : { ...byTool, "*": stop }),
    },
    {
      ...slider("toolResultMaxChars", [2000, 4000, 8000, 16_000, 32_000, null], chars),
      unset: messages.versionDefault,
    },
    slider("keepLastResults", [1, 3, 5, 10, 20, 50, null], count),
    slider("maxFailedRepeats", [1, 2, 3, 5, 10, null], count),
  ],
  history: [
    slider("keepLastTurns", [2, 5, 10, 20, 50, 100, null], count),
    { ...slider("imageTurns", [0, 1, 2, 3, 5, 10, null], count), unset: messages.versionDefault },
    slider("imageMaxPixels", [400, 600, 800, 1000, 1200], (stop, f) => same(`${f.count(stop)} px`)),
    {
      ...slider("contextTokens", [50_000, 64_000, 80_000, 100_000, 128_000, 160_000, 200_000, null], tokens),
      unset: messages.modelWindow,
    },
    slider("compactionKeepTokens", [4000, 8000, 12_000, 20_000, 40_000], tokens),
    { ...slider("dailyResetHour", [0, 2, 4, 6, 8, 12, null], (hour) => same(clock(hour))), unset: messages.never },
    { ...slider("idleResetMinutes", [30, 60, 120, 240, 480, 1440, null], minutes), unset: messages.never },
  ],
  prompt: [
    toggle("toolSearch"),
    { key: "skillRouter", kind: "switch", on: { topK: 5, namesIndex: true }, off: null },
    slider("maxSkillsPromptChars", [4000, 8000, 12_000, 18_000, 30_000, 60_000], chars),
    slider("bootstrapMaxChars", [2000, 5000, 10_000, 15_000, 20_000, 30_000, 50_000], chars),
    slider("bootstrapTotalMaxChars", [10_000, 20_000, 40_000, 60_000, 100_000, 150_000], chars),
  ],
};
