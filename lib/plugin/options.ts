// The plugin's settings, as they stand in `plugins.entries.clawback.config`.
import { asCount, asFlag, asText, type Json, objectAt, textAt, textsAt, valueAt } from "../openclaw/config/json";

export const PLUGIN_ID = "clawback";

export interface EmbeddingsEndpoint {
  /** The base URL of an OpenAI-compatible API, such as `http://127.0.0.1:11434/v1`. */
  url: string;
  model: string;
  apiKey?: string;
}

export interface RouterOptions {
  enabled: boolean;
  topK: number;
  minScore: number;
  alwaysOn: string[];
  namesIndex: boolean;
  embeddings: EmbeddingsEndpoint | null;
}

export interface GuardOptions {
  /** Tokens per result, by tool name; `*` stands for all other tools. */
  resultCaps: Record<string, number>;
  maxFailedRepeats: number | null;
}

export interface PluginOptions {
  router: RouterOptions;
  guard: GuardOptions;
}

export function readOptions(config: Json | undefined): PluginOptions {
  const router = objectAt(config, "router");
  const url = textAt(router, "embeddings.url");
  const model = textAt(router, "embeddings.model");
  const caps = Object.entries(objectAt(config, "guard.resultCaps"));
  return {
    router: {
      enabled: asFlag(router.enabled) ?? false,
      topK: asCount(router.topK) ?? 5,
      minScore: typeof router.minScore === "number" ? router.minScore : 0.1,
      alwaysOn: textsAt(router, "alwaysOn"),
      namesIndex: asFlag(router.namesIndex) ?? true,
      embeddings: url && model ? { url, model, apiKey: asText(valueAt(router, "embeddings.apiKey")) } : null,
    },
    guard: {
      resultCaps: Object.fromEntries(caps.map(([tool, tokens]) => [tool, asCount(tokens) ?? 0])),
      maxFailedRepeats: asCount(valueAt(config, "guard.maxFailedRepeats")) || null,
    },
  };
}
