import { join } from "node:path";
import { readText } from "../../openclaw/home/files";
import { listDir } from "../../openclaw/home/locate";
import { parseSkillFile } from "../../openclaw/skills/skill-file";
import { type RouterOptions, readOptions } from "../../plugin/options";
import { type Choice, chooseSkills } from "../../plugin/ranker/choose";
import { createEmbedder } from "../../plugin/ranker/embeddings";
import { createRanker, type RankedSkill, type Ranker } from "../../plugin/ranker/ranker";
import { requestText } from "../../plugin/ranker/request-text";
import { readInput } from "../../profiles/load-scenario";
import { UserError } from "../../text/text";
import type { Command, CommandContext } from "../command";
import { table } from "../terminal";

const EMBEDDINGS_TIMEOUT_MS = 120_000;

interface Router {
  skills: RankedSkill[];
  ranker: Ranker;
  options: RouterOptions;
}

function routerOfFolder(dir: string): Router {
  const skills = listDir(dir).flatMap((folder) => {
    const text = readText(join(dir, folder, "SKILL.md"));
    return text === null ? [] : [parseSkillFile(text, folder)];
  });
  const offered = skills.filter(({ description, hidden }) => description && !hidden);
  if (offered.length === 0) {
    throw new UserError({
      en: `${dir} holds no skills. Each needs a folder with a SKILL.md that has a description.`,
      zh: `${dir} 中没有技能。每个技能需要一个文件夹，其中的 SKILL.md 须带有描述。`,
    });
  }
  return { skills: offered, ranker: createRanker(offered), options: readOptions({}).router };
}

async function routerOfHome(context: CommandContext): Promise<Router> {
  const [{ withStore }, { agentRouter }] = await Promise.all([
    import("../../store/command-store"),
    import("../../plugin/agent-router"),
  ]);
  return withStore(context, ({ store, home, filter }) => agentRouter(store, home?.id, filter.agent));
}

function queriesOf({ args, options }: CommandContext): string[] {
  const typed = args.join(" ").trim();
  if (typeof options.queries !== "string" ? !typed : typed) {
    throw new UserError({
      en: "Give either a message, or --queries with a file that has one on each line.",
      zh: "请给出一条消息，或用 --queries 指定每行一条消息的文件，二者选一。",
    });
  }
  if (typed) return [typed];
  return readInput(String(options.queries))
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
}

function topOf({ options: { top } }: CommandContext, fallback: number): number {
  if (top === undefined) return fallback;
  if (/^[1-9]\d*$/.test(String(top))) return Number(top);
  throw new UserError({ en: "--top takes a whole number from 1 up.", zh: "--top 需要一个不小于 1 的整数。" });
}

function similarityFor({ options, dataDir }: CommandContext, skills: RankedSkill[]) {
  const { "embeddings-url": url, "embeddings-model": model } = options;
  if (url === undefined && model === undefined) return async () => undefined;
  if (typeof url !== "string" || typeof model !== "string") {
    throw new UserError({
      en: "--embeddings-url and --embeddings-model go together.",
      zh: "--embeddings-url 与 --embeddings-model 须同时给出。",
    });
  }
  const embedder = createEmbedder({ url, model, apiKey: process.env.CLAWBACK_EMBEDDINGS_KEY }, dataDir);
  return (message: string) =>
    embedder(skills, message, EMBEDDINGS_TIMEOUT_MS).catch(({ message: cause }: Error) => {
      throw new UserError({ en: `The embeddings endpoint failed: ${cause}.`, zh: `向量接口调用失败：${cause}。` });
    });
}

function describe(query: string, choices: Choice[], locale: CommandContext["locale"]): string {
  const header = { en: ["Skill", "Score"], zh: ["技能", "得分"] }[locale];
  const none = { en: "No skill matches.", zh: "没有匹配的技能。" }[locale];
  const rows = choices.map(({ name, score }) => [name, score.toFixed(2)]);
  return `${query}\n${rows.length > 0 ? table([header, ...rows], "lr") : none}`;
}

const text = { type: "string" } as const;

export const command: Command = {
  takesWords: true,
  options: { skills: text, top: text, queries: text, "embeddings-url": text, "embeddings-model": text },
  async run(context) {
    const queries = queriesOf(context);
    const folder = context.options.skills;
    const { skills, ranker, options } =
      typeof folder === "string" ? routerOfFolder(folder) : await routerOfHome(context);
    const topK = topOf(context, options.topK);
    const similarityOf = similarityFor(context, skills);
    const results: { query: string; choices: Choice[] }[] = [];
    for (const query of queries) {
      const message = requestText(query);
      const turn = { message, similarity: await similarityOf(message) };
      results.push({ query, choices: chooseSkills(ranker, turn, { ...options, topK, alwaysOn: [] }) });
    }
    return {
      json: {
        results: results.map(({ query, choices }) => ({
          query,
          skills: choices.map(({ name }) => name),
          scores: choices.map(({ score }) => score),
        })),
      },
      text: results.map(({ query, choices }) => describe(query, choices, context.locale)).join("\n\n"),
    };
  },
};
