// Writes a made-up JSONL home of 90 days, and expected.json with its exact totals: --out DIR --mb SIZE --seed N.
// It is for speed and totals. Its token counts are characters over a ratio, and no test of estimates.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { byModel, MODELS, report, seen, total } from "./billing";
import { args, int, pareto, pick, rand, skewed } from "./random";
import { writeSession } from "./session";
import { text, word } from "./text";

const TARGET = Number(args.mb) * 1e6;
const BOOTSTRAP_LIMIT = 20_000;
const BASE_PROMPT_TOKENS = 11_000;

function save(path, content) {
  mkdirSync(dirname(join(args.out, path)), { recursive: true });
  writeFileSync(join(args.out, path), content);
}
function makeAgent(id, language, soulChars, skillCount) {
  const workspace = id === "main" ? "workspace" : `workspace-${id}`;
  let promptTokens = BASE_PROMPT_TOKENS; // instructions and tool schemas, which transcripts never show
  for (const [name, chars] of Object.entries({
    AGENTS: 7000,
    SOUL: soulChars,
    TOOLS: 900,
    USER: 600,
    HEARTBEAT: 1500,
  })) {
    const body = text(name === "SOUL" ? language : "en", chars);
    save(`${workspace}/${name}.md`, `# ${name}\n\n${body.value}\n`);
    promptTokens += Math.round(body.tokens * Math.min(1, BOOTSTRAP_LIMIT / body.value.length));
  }
  for (let i = 0; i < skillCount; i++) {
    const name = `${word().toLowerCase()}-${i}`;
    const about = text(pick(["en", language]), 50);
    save(
      `${workspace}/skills/${name}/SKILL.md`,
      `---\nname: ${name}\ndescription: ${JSON.stringify(about.value)}\n---\n\n${text("en", 1500).value}\n`,
    );
    promptTokens += 25 + about.tokens;
  }
  mkdirSync(join(args.out, "agents", id, "sessions"), { recursive: true });
  return { id, language, workspace, promptTokens, index: {} };
}

const agents = [
  makeAgent("main", "zh", 27_600, 95),
  makeAgent("coder", "en", 2000, 20),
  makeAgent("ops", "en", 4000, 8),
];
writeSession(agents[0], Math.min(int(5200, 6000), Math.ceil(TARGET / 5000)), "main");
while (seen.bytes < TARGET) {
  const cron = rand() < 0.3;
  const room = Math.ceil((TARGET - seen.bytes) / 4000);
  writeSession(skewed(agents), Math.min(room, cron ? int(2, 8) : pareto(10, 0.9, 3000)), cron ? "cron" : "chat");
}
for (const agent of agents) save(`agents/${agent.id}/sessions/sessions.json`, JSON.stringify(agent.index, null, 2));
save(
  "openclaw.json",
  JSON.stringify(
    {
      agents: {
        defaults: { model: { primary: `${MODELS[0].provider}/${MODELS[0].id}` } },
        list: agents.map(({ id, workspace }) => ({ id, workspace: `~/.openclaw/${workspace}` })),
      },
    },
    null,
    2,
  ),
);
const { sessions, ...shape } = seen;
const expected = {
  sessions,
  ...report(total),
  ...shape,
  seed: Number(args.seed),
  byModel: Object.fromEntries(Object.entries(byModel).map(([id, sum]) => [id, report(sum)])),
};
save("expected.json", JSON.stringify(expected, null, 2));
console.log(
  `${sessions} sessions, ${total.requests} requests, ${(seen.bytes / 1e6).toFixed(1)} MB, $${expected.cost.toFixed(2)}`,
);
