// Turns a version and its settings into the rules that the projection applies to history.
import type { HistoryRules, PruningRules } from "../../ledger/frame";
import { resultCap } from "../../plugin/footprint";
import { matchesGlob } from "../config/tools";
import type { Settings } from "../settings";
import type { AgentSetup } from "../setup";
import { has } from "../versions";
import { canPrune, clearsOnServer } from "./models";

const NO_LIMIT = Number.POSITIVE_INFINITY;
/** OpenClaw's own conversion when it compares text with a window. */
const CHARS_PER_TOKEN = 4;
/** The dots and the note that a soft trim adds. */
const TRIM_NOTE_CHARS = 87;

export function resultCapChars(settings: Settings, version: string, window: number): number {
  const automatic = window >= 200_000 ? 64_000 : window >= 100_000 ? 32_000 : 16_000;
  const own = has(version, "windowedHistoryLimits") ? automatic : Math.min(400_000, window);
  return Math.min(settings.toolResultMaxChars ?? own, window * 1.2);
}

function pruningRules(settings: Settings, version: string, window: number): PruningRules {
  const { pruningAllowTools: allow, pruningDenyTools: deny } = settings;
  const verdicts = new Map<string, boolean>();
  return {
    ttlMs: settings.pruningTtlMinutes > 0 ? settings.pruningTtlMinutes * 60_000 : NO_LIMIT,
    lasting: has(version, "persistentPruning"),
    keepAssistants: settings.pruningKeepAssistants,
    softChars: settings.pruningSoftRatio * CHARS_PER_TOKEN * window,
    hardChars: settings.pruningHardRatio * CHARS_PER_TOKEN * window,
    minPrunableChars: settings.pruningMinChars,
    trimAbove: settings.softTrimMaxChars,
    trimTo: settings.softTrimHeadChars + settings.softTrimTailChars + TRIM_NOTE_CHARS,
    hardClear: settings.hardClear,
    sparesImages: !has(version, "windowedHistoryLimits"),
    canPrune(tool) {
      if (allow.length + deny.length === 0) return true;
      const verdict =
        verdicts.get(tool) ??
        (!deny.some((glob) => matchesGlob(glob, tool)) &&
          (allow.length === 0 || allow.some((glob) => matchesGlob(glob, tool))));
      verdicts.set(tool, verdict);
      return verdict;
    },
  };
}

export function historyRules(
  setup: AgentSetup,
  version: string,
  model: string,
  api: string,
  window: number,
): HistoryRules {
  const { settings } = setup;
  const windowed = has(version, "windowedHistoryLimits");
  const newest = has(version, "persistentPruning");
  const resultChars = resultCapChars(settings, version, window);
  const prunes = settings.pruning === "cache-ttl" && canPrune(model, api, version);
  const onServer = prunes && clearsOnServer(setup, model, version);
  const keepTurns = settings.keepLastTurns || NO_LIMIT;
  const caps = settings.toolResultCaps;
  return {
    widePruning: windowed,
    wideCap: newest,
    resultChars,
    resultTokens:
      Object.keys(caps).length > 0
        ? (item) => resultCap(caps, item.tool, item.tool === "read" && item.skill !== "")
        : null,
    overBudget: newest ? "trim-unsent" : windowed ? "trim-each-turn" : "replace",
    budgetChars: windowed ? Math.max(4 * resultChars, newest ? 2 * window : 0) : 3 * window,
    pruning: prunes && !onServer ? pruningRules(settings, version, window) : null,
    serverClearing: onServer
      ? { triggerTokens: Math.max(50_000, 0.3 * window), keepResults: 3, minTokens: Math.max(12_500, 0.05 * window) }
      : null,
    keepResults: settings.keepLastResults ?? NO_LIMIT,
    keepTurns,
    maxTurns: newest ? Math.ceil(keepTurns * 1.5) : keepTurns,
    userImageTurns: settings.imageTurns ?? (windowed ? 3 : 0),
    resultImageTurns: settings.imageTurns ?? (windowed ? 3 : NO_LIMIT),
    imageTokens: NO_LIMIT,
    dropsQuietHeartbeats: has(version, "keptHeartbeats"),
  };
}

/** For a history that is as it was sent: OpenClaw's own limits have acted on it, and only those of settings still can. */
export const rulesAsSent = (rules: HistoryRules, { toolResultMaxChars, imageTurns }: Settings): HistoryRules => ({
  ...rules,
  resultChars: toolResultMaxChars ?? NO_LIMIT,
  budgetChars: NO_LIMIT,
  userImageTurns: imageTurns ?? NO_LIMIT,
  resultImageTurns: imageTurns ?? NO_LIMIT,
  dropsQuietHeartbeats: false,
});

/** The prompt size at which a session is compacted. */
export function compactionThreshold(settings: Settings, version: string, window: number): number {
  const most = window / (has(version, "persistentPruning") ? 4 : 2);
  return window - Math.min(settings.compactionReserveTokens, most);
}
