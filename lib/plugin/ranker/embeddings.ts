// Similarity by meaning, from an OpenAI-compatible embeddings endpoint. Skills' vectors are kept on disk.
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { maskSecrets } from "../../text/secrets";
import { digest } from "../digest";
import type { EmbeddingsEndpoint } from "../options";
import type { RankedSkill, Scores } from "./ranker";

const BATCH = 64;
const BATCH_TIMEOUT_MS = 60_000;
const MAX_CACHED = 4000;

/** Rejects if the endpoint fails, or if the answer takes longer than `timeoutMs`. */
export type Embedder = (skills: RankedSkill[], message: string, timeoutMs: number) => Promise<Scores>;

async function embed(endpoint: EmbeddingsEndpoint, texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
  const response = await fetch(`${endpoint.url.replace(/(\/embeddings)?\/?$/, "")}/embeddings`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
    },
    body: JSON.stringify({ model: endpoint.model, input: texts.map((text) => maskSecrets(text)) }),
    redirect: "error",
    signal,
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { data }: { data?: { index: number; embedding: number[] }[] } = await response.json();
  if (data?.length !== texts.length) throw new Error("the answer is not one vector for each text");
  return data
    .toSorted((a, b) => a.index - b.index)
    .map(({ embedding }) => {
      const length = Math.hypot(...embedding);
      if (!(length > 0)) throw new Error("the answer holds an empty vector");
      return Float32Array.from(embedding, (value) => value / length);
    });
}

async function readCache(file: string): Promise<Map<string, Float32Array>> {
  try {
    const saved: [string, string][] = JSON.parse(await readFile(file, "utf8"));
    return new Map(
      saved.map(([key, bytes]) => [key, new Float32Array(new Uint8Array(Buffer.from(bytes, "base64")).buffer)]),
    );
  } catch {
    return new Map();
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** Models differ in how alike unrelated texts look, so only the lead over the average skill counts. */
function leads(skills: RankedSkill[], cosines: number[]): Scores {
  const average = cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
  const scores: Scores = new Map();
  skills.forEach(({ name }, at) => {
    const lead = ((cosines[at] ?? 0) - average) / (1 - average);
    if (lead > 0) scores.set(name, Math.min(1, lead));
  });
  return scores;
}

export function createEmbedder(endpoint: EmbeddingsEndpoint, cacheDir: string): Embedder {
  const file = join(cacheDir, `vectors-${digest(endpoint.url, endpoint.model).slice(0, 12)}.json`);
  let cache: Map<string, Float32Array> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function vectorsOf(skills: RankedSkill[]): Promise<(Float32Array | undefined)[]> {
    cache ??= await readCache(file);
    const known = cache;
    const texts = skills.map(({ name, description }) => `${name}: ${description}`);
    const keys = texts.map((text) => digest(text));
    const missing = texts.filter((_, at) => !known.has(keys[at] ?? ""));
    for (let from = 0; from < missing.length; from += BATCH) {
      const batch = missing.slice(from, from + BATCH);
      const vectors = await embed(endpoint, batch, AbortSignal.timeout(BATCH_TIMEOUT_MS));
      for (const [at, vector] of vectors.entries()) known.set(digest(batch[at] ?? ""), vector);
    }
    if (missing.length > 0) {
      const saved = [...known]
        .slice(-MAX_CACHED)
        .map(([key, { buffer }]) => [key, Buffer.from(buffer).toString("base64")]);
      await mkdir(cacheDir, { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, JSON.stringify(saved), { mode: 0o600 });
    }
    return keys.map((key) => known.get(key));
  }

  return async (skills, message, timeoutMs) => {
    const signal = AbortSignal.timeout(timeoutMs);
    // This goes on past the time-out, so that a slow first run still serves later turns.
    const indexed = queue.then(() => vectorsOf(skills));
    queue = indexed.catch(() => {});
    const late = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    const [vectors, [query]] = await Promise.race([Promise.all([indexed, embed(endpoint, [message], signal)]), late]);
    if (!query || vectors.some((vector) => vector?.length !== query.length)) {
      cache = new Map();
      throw new Error("the model's vectors have changed size");
    }
    return leads(
      skills,
      vectors.map((vector) => (vector ? dot(vector, query) : 0)),
    );
  };
}
