// Between the dashboard's choices and the config.
import type { ConfigEdit } from "../openclaw/config/edits";
import { type Json, type JsonObject, sameJson } from "../openclaw/config/json";
import { UserError } from "../text/text";
import type { PluginChoices } from "./choices-schema";
import { ENTRY, optionsIn } from "./install";

export function choicesIn(config: JsonObject): PluginChoices {
  const { router, guard } = optionsIn(config);
  const { url = "", model = "", apiKey = "" } = router.embeddings ?? {};
  const keyVariable = apiKey.match(/^\$\{(\w+)\}$/)?.[1] ?? "";
  return { router: { ...router, embeddings: url ? { url, model, keyVariable } : null }, guard };
}

function endpointValue({ url, model, keyVariable }: NonNullable<PluginChoices["router"]["embeddings"]>): Json {
  if (!/^https?:\/\/[^\s/@]+(\/\S*)?$/.test(url) || !model.trim()) {
    throw new UserError({
      en: "The embeddings endpoint needs a model and an address such as http://127.0.0.1:11434/v1.",
      zh: "向量接口需要模型名称，以及形如 http://127.0.0.1:11434/v1 的地址。",
    });
  }
  if (!/^([A-Z_][A-Z\d_]*)?$/.test(keyVariable)) {
    throw new UserError({
      en: "Give the name of the environment variable that holds the key, such as JINA_API_KEY, not the key itself.",
      zh: "请填写保存密钥的环境变量名（如 JINA_API_KEY），不要填写密钥本身。",
    });
  }
  return { url, model: model.trim(), ...(keyVariable && { apiKey: `\${${keyVariable}}` }) };
}

/** Only what differs is written. A changed endpoint is replaced whole, so that an old key never goes to a new host. */
export function choiceEdits(config: JsonObject, wanted: PluginChoices): ConfigEdit[] {
  const today = choicesIn(config);
  return (["router", "guard"] as const).flatMap((part) => {
    const before: JsonObject = today[part];
    return Object.entries(wanted[part])
      .filter(([key, value]) => !sameJson(value, before[key]))
      .map(([key, value]) => ({
        path: [...ENTRY, "config", part, key],
        value:
          key === "embeddings" && wanted.router.embeddings
            ? endpointValue(wanted.router.embeddings)
            : (value ?? undefined),
      }));
  });
}
