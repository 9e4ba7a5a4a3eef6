// The two files that tell OpenClaw what the bundle is. It refuses to start on settings that the schema rejects.
import { PLUGIN_ID } from "./options";

const object = (properties: object, required: string[] = []) => ({
  type: "object",
  additionalProperties: false,
  properties,
  required,
});
const text = { type: "string" };
const flag = { type: "boolean" };
const positive = { type: "integer", minimum: 1 };

export const MANIFEST = {
  id: PLUGIN_ID,
  name: "Clawback",
  description: "Routes skills per turn, caps tool results and stops retry loops.",
  activation: { onStartup: true },
  contracts: { agentToolResultMiddleware: ["openclaw"] },
  uiHints: { "router.embeddings.apiKey": { sensitive: true } },
  configSchema: object({
    router: object({
      enabled: flag,
      topK: positive,
      minScore: { type: "number", minimum: 0, maximum: 1 },
      alwaysOn: { type: "array", items: text },
      namesIndex: flag,
      embeddings: object({ url: text, model: text, apiKey: text }, ["url", "model"]),
    }),
    guard: object({ resultCaps: { type: "object", additionalProperties: positive }, maxFailedRepeats: positive }),
  }),
};

export const PACKAGE = { name: PLUGIN_ID, private: true, type: "module", openclaw: { extensions: ["./index.js"] } };
