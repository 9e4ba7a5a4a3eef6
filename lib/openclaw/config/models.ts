// Model names, prices and sign-in, as a config gives them.
import type { Usage } from "../../ledger/facts";
import type { Env } from "../home/locate";
import type { Settings } from "../settings";
import type { AnthropicAuth, ConfiguredModel } from "../setup";
import { has } from "../versions";
import { asCount, asText, isObject, type Json, type JsonObject, objectAt, textAt, textsAt, valueAt } from "./json";
import { rosterEntry } from "./roster";

export const MODELS_PATH = ["agents", "defaults", "models"] as const;

export const providerOf = (model: string): string => model.slice(0, model.indexOf("/"));

const listAt = (json: Json | undefined, key: string): Json[] => [valueAt(json, key) ?? []].flat();

/** `provider/model` for a model setting, which is a name, an alias or `{primary}`. */
export function resolveModel(config: JsonObject, setting: Json | undefined): string | undefined {
  const name = asText(isObject(setting) ? setting.primary : setting);
  if (!name || name.includes("/")) return name;
  const listed = Object.entries(objectAt(config, MODELS_PATH));
  const aliased = listed.find(([, entry]) => textAt(entry, "alias")?.toLowerCase() === name.toLowerCase());
  // OpenClaw gives listed models short aliases of its own, such as `opus` and `gemini-flash`.
  const words = name.toLowerCase().split("-");
  const nicknamed = listed.find(([model]) => !/\d/.test(name) && words.every((word) => model.includes(word)));
  const providers = Object.entries(objectAt(config, "models.providers"));
  const provider = providers.find(([, entry]) => listAt(entry, "models").some((model) => textAt(model, "id") === name));
  return (aliased ?? nicknamed)?.[0] ?? `${provider?.[0] ?? "anthropic"}/${name}`;
}

const RETENTIONS = new Map<Json | undefined, Settings["cacheRetention"]>([
  ["none", "none"],
  ["short", "short"],
  ["long", "long"],
  ["5m", "short"],
  ["1h", "long"],
]);

/** Null where the config does not say. The agent's own parameters come first, the shared ones last. */
export function cacheRetentionOf(config: JsonObject, agent: string, model: string, version: string) {
  const entry = rosterEntry(config, agent)?.entry;
  const layers = [
    valueAt(entry, "params"),
    valueAt(entry, ["models", model, "params"]),
    valueAt(config, [...MODELS_PATH, model, "params"]),
    has(version, "agentOverrides") ? valueAt(config, "agents.defaults.params") : undefined,
  ];
  const written = ["cacheRetention", "cacheControlTtl"].flatMap((key) => layers.map((params) => valueAt(params, key)));
  return RETENTIONS.get(written.find((value) => RETENTIONS.has(value))) ?? null;
}

function ratesOf(cost: Json | undefined): Usage {
  const rate = (key: string) => asCount(valueAt(cost, key)) ?? 0;
  return { input: rate("input"), output: rate("output"), cacheRead: rate("cacheRead"), cacheWrite: rate("cacheWrite") };
}

function costOf(model: Json): ConfiguredModel["cost"] {
  const cost = valueAt(model, "cost");
  const tiers = listAt(cost, "tieredPricing").map((tier) => ({
    ...ratesOf(tier),
    from: asCount(valueAt(tier, ["range", 0])) ?? 0,
  }));
  const rates = ratesOf(cost);
  // OpenClaw fills in zeros for a model whose price it does not know.
  return tiers.length > 0 || Object.values(rates).some(Boolean) ? { ...rates, tiers } : null;
}

const MAKER_HOSTS: Record<string, string> = {
  anthropic: "api.anthropic.com",
  openai: "api.openai.com",
  google: "generativelanguage.googleapis.com",
};

function isProxied(provider: string, baseUrl: string | undefined): boolean {
  if (!baseUrl) return false;
  return !URL.canParse(baseUrl) || new URL(baseUrl).hostname !== MAKER_HOSTS[provider];
}

/** `named` are models that settings and cron jobs use; `modelsFile` is the agent's models.json. */
export function configuredModels(
  config: JsonObject,
  modelsFile: Json | undefined,
  { agent, version, named }: { agent: string; version: string; named: string[] },
): Record<string, ConfiguredModel> {
  const inConfig = objectAt(config, "models.providers");
  const inFile = objectAt(modelsFile, "providers");
  const sources = has(version, "agentEntries") ? [inFile, inConfig] : [inConfig, inFile];
  const defined = sources.flatMap((providers) =>
    Object.entries(providers).flatMap(([provider, entry]) =>
      listAt(entry, "models").map((model) => ({ ref: `${provider}/${textAt(model, "id")}`, model })),
    ),
  );
  const fallbacks = [rosterEntry(config, agent)?.entry, objectAt(config, "agents.defaults")]
    .flatMap((holder) => textsAt(holder, "model.fallbacks"))
    .flatMap((name) => resolveModel(config, name) ?? []);
  const listed = Object.keys(objectAt(config, MODELS_PATH)).filter((ref) => /\/.*[^*]$/.test(ref));
  const refs = new Set([...named, ...fallbacks, ...listed, ...defined.map(({ ref }) => ref)]);

  function describe(ref: string): ConfiguredModel {
    const models = defined.filter((entry) => entry.ref === ref).map(({ model }) => model);
    const providers = sources.map((all) => valueAt(all, [providerOf(ref)]));
    const windows = ["contextTokens", "contextWindow"].flatMap((key) => models.map((model) => valueAt(model, key)));
    return {
      api: [...models, ...providers].map((holder) => textAt(holder, "api")).find(Boolean) ?? null,
      contextWindow: windows.map(asCount).find(Boolean) ?? null,
      cost: models.map(costOf).find(Boolean) ?? null,
      cacheRetention: cacheRetentionOf(config, agent, ref, version),
      proxied: isProxied(providerOf(ref), providers.map((provider) => textAt(provider, "baseUrl")).find(Boolean)),
    };
  }
  return Object.fromEntries([...refs].map((ref) => [ref, describe(ref)]));
}

/** The kinds of sign-in that the config has for a provider, the one that is tried first alone if it gives an order. */
function authKinds(config: JsonObject, providers: string[]): Set<AnthropicAuth> {
  const profiles = objectAt(config, "auth.profiles");
  const own = Object.keys(profiles).filter((id) => providers.includes(textAt(profiles[id], "provider") ?? ""));
  const order = providers.flatMap((provider) => textsAt(config, ["auth", "order", provider]));
  const first = order.find((id) => own.includes(id));
  return new Set(
    (first ? [first] : own).map((id) => (textAt(profiles[id], "mode") === "api_key" ? "api-key" : "subscription")),
  );
}

export function anthropicAuthOf(config: JsonObject, env: Env): AnthropicAuth {
  const [kind, other] = authKinds(config, ["anthropic", "claude-cli"]);
  if (kind && !other) return kind;
  if (env.ANTHROPIC_OAUTH_TOKEN?.trim()) return "subscription";
  return env.ANTHROPIC_API_KEY?.trim() ? "api-key" : null;
}

export function usesSubscription(config: JsonObject, chatModel: string | null, auth: AnthropicAuth): boolean {
  const provider = chatModel ? providerOf(chatModel) : "anthropic";
  if (provider === "anthropic") return auth === "subscription";
  const kinds = authKinds(config, [provider]);
  return kinds.has("subscription") && !kinds.has("api-key");
}
