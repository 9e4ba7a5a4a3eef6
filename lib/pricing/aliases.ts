// From the names that OpenClaw gives a model to the names that the catalogue may know it by.

interface CatalogueName {
  /** Left out where the catalogue should tell the maker from the model's name. */
  provider?: string;
  model: string;
}

/** A model on the user's own hardware has no list price, whatever hosts charge for the same weights. */
const SELF_HOSTED = /ollama|lm-?studio|vllm|sglang|llama[-._]?cpp|mlx|local|^ds4$|^llmman$/;

/** Subscription plans stand under their maker, so that their dollars are API equivalents. */
const PROVIDERS: [RegExp, string][] = [
  [/^(claude-cli|claude-max)/, "anthropic"],
  [/^(anthropic-vertex|google|gemini)/, "google"],
  [/^(azure|microsoft-foundry)/, "azure"],
  [/^codex/, "openai"],
  [/^kimi/, "moonshotai"],
  [/^minimax/, "minimax"],
  [/^(zhipu|bigmodel|glm)/, "zhipuai"],
  [/^z[-.]?ai/, "zai"],
];

const MODELS: [RegExp, string][] = [
  [/^k(\d)p(\d)$/, "kimi-k$1.$2"],
  [/^k(\d)(-\d+k)?$/, "kimi-k$1"],
  [/^(opus|sonnet|haiku)-(\d)/, "claude-$1-$2"],
  [/^doubao-seed-(\d)[-.](\d)(-lite|-mini|-flash)?(-\d{6})?$/, "seed-$1.$2$3"],
  [/^qwen3\.5-plus$/, "qwen3.5-plus-02-15"],
  [/^qwen3\.5-flash$/, "qwen3.5-flash-02-23"],
  [/^(qwen.*)-(\d{4}-\d\d-\d\d|latest)$/, "$1"],
];

/** Makers whose own lists the catalogue lacks, or holds only in part, with their prefix on OpenRouter. */
const OPENROUTER_MAKERS: [RegExp, string][] = [
  [/^qwen/, "qwen"],
  [/^glm/, "z-ai"],
  [/^kimi/, "moonshotai"],
  [/^minimax/, "minimax"],
  [/^deepseek/, "deepseek"],
  [/^seed/, "bytedance-seed"],
  [/^mimo/, "xiaomi"],
  [/^step/, "stepfun"],
  [/^hunyuan/, "tencent"],
  [/^ernie/, "baidu"],
];

const lookUp = (table: [RegExp, string][], name: string) => table.find(([pattern]) => pattern.test(name));

/** Names to try for `provider/model`, the most exact first: the host's own list, the maker's, then OpenRouter's. */
export function catalogueNames(ref: string): CatalogueName[] {
  const [host = "", ...path] = ref.toLowerCase().split("/");
  if (SELF_HOSTED.test(host)) return [];
  const provider = lookUp(PROVIDERS, host)?.[1] ?? host;
  // Gateways put the maker before the name, and options such as `:nitro` or `[1m]` after it.
  const bare = (path.at(-1) ?? "").replace(/[:[].*$/, "");
  const alias = lookUp(MODELS, bare);
  const model = alias ? bare.replace(...alias) : bare;
  const names: CatalogueName[] = [{ provider, model: path.join("/") }, { provider, model }, { model }];
  const maker = lookUp(OPENROUTER_MAKERS, model)?.[1];
  if (maker) names.push({ provider: "openrouter", model: `${maker}/${model}` });
  return names;
}
