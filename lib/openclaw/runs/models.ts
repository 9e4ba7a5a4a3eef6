// What follows from a model's name and route: its tokenizer, its cache and its window.
import type { CacheRules, Frame } from "../../ledger/frame";
import type { Pricer } from "../../ledger/money";
import type { Settings } from "../settings";
import type { AgentSetup } from "../setup";
import { has } from "../versions";

const MINUTE = 60_000;
const DEFAULT_WINDOW = 200_000;
const LARGEST_WINDOW = 1_000_000;

/** Tokens for each o200k token, measured on real provider usage. */
const FAMILIES = [
  { name: "claude", factor: 1.15, pattern: /claude|opus|sonnet|haiku/i },
  { name: "gemini", factor: 1.11, pattern: /gemini|gemma/i },
  { name: "qwen", factor: 1.03, pattern: /qwen/i },
  { name: "minimax", factor: 0.96, pattern: /minimax/i },
];
const O200K = { name: "o200k", factor: 1 };

export const familyOf = (model: string): Frame["family"] =>
  FAMILIES.find(({ pattern }) => pattern.test(model)) ?? O200K;

export const providerOf = (model: string): string => model.slice(0, Math.max(0, model.indexOf("/")));

/** OpenClaw sets the cache model by model, so the chat's setting says nothing of another model in the config. */
function retentionOf({ models, settings }: AgentSetup, model: string, version: string): Settings["cacheRetention"] {
  const configured = models[model];
  const retention = configured ? (configured.cacheRetention ?? "short") : settings.cacheRetention;
  // The oldest releases pass the setting on only to Anthropic and Bedrock, later ones also to whatever speaks its API.
  const isPassedOn =
    /^(anthropic|amazon-bedrock)\//.test(model) ||
    has(version, "runtimeContextMessage") ||
    (has(version, "cacheBoundary") &&
      (providerOf(model) === "anthropic-vertex" || configured?.api === "anthropic-messages"));
  return isPassedOn ? retention : "short";
}

export function cacheRulesOf(setup: AgentSetup, model: string, version: string): CacheRules {
  const retention = retentionOf(setup, model, version);
  // Implicit caches can't be switched off or extended, and last for five to ten minutes.
  if (familyOf(model).name !== "claude")
    return { kind: "implicit", ttlMs: 10 * MINUTE, long: false, toolsBreakpoint: false };
  // The oldest releases ask for the one-hour cache only at Anthropic's own address.
  const long = retention === "long" && (has(version, "cacheBoundary") || !setup.models[model]?.proxied);
  return {
    kind: retention === "none" ? "none" : "explicit",
    ttlMs: (long ? 60 : 5) * MINUTE,
    long,
    toolsBreakpoint: has(version, "runtimeContextMessage"),
  };
}

/** `largestPrompt` is the most that this model was really sent, which its window can't be below. */
export function windowOf(setup: AgentSetup, model: string, pricer: Pricer, largestPrompt: number): number {
  const stated = setup.models[model]?.contextWindow ?? pricer.contextWindow(model) ?? DEFAULT_WINDOW;
  const window = largestPrompt > stated ? Math.max(LARGEST_WINDOW, largestPrompt) : stated;
  return Math.min(window, setup.settings.contextTokens ?? window);
}

/** Whether OpenClaw's `cache-ttl` pruning acts on this route at all. */
export function canPrune(model: string, api: string, version: string): boolean {
  if (
    /^(anthropic|moonshot|zai)\/|^openrouter\/(anthropic|moonshot|moonshotai|zai|z-ai)\/|^kilocode\/anthropic\//i.test(
      model,
    )
  )
    return true;
  if (!has(version, "windowedHistoryLimits")) return false;
  if (
    api === "anthropic-messages" ||
    /^(amazon-bedrock|anthropic-vertex)\/.*claude|^openrouter\/deepseek\//i.test(model)
  )
    return true;
  if (/gemini-(2\.5|3)/i.test(model) && (api === "google-generative-ai" || providerOf(model) === "google")) return true;
  return has(version, "persistentPruning") && providerOf(model) === "openai";
}

/** With an API key at Anthropic's own address, newer releases leave pruning to the server. */
export const clearsOnServer = (setup: AgentSetup, model: string, version: string): boolean =>
  has(version, "persistentPruning") &&
  providerOf(model) === "anthropic" &&
  !setup.subscription &&
  !setup.models[model]?.proxied;
