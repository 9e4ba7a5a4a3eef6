// A developer's agent. Five MCP servers and what they return fill most of each prompt.
import { fill, type Random } from "../random";
import { type DemoSession, MINUTE, type ToolUse, type Turn } from "../session";
import { type AgentStory, DAYS, type Stage, skillFile } from "../story";
import { builtInTools, mcpTools } from "../tools";

const TASKS = [
  "Checkout returns 502 after the deploy",
  "Move invoices to the new tax service",
  "The search index drifts overnight",
  "Flaky test in the payment webhook",
  "Slow query on the orders dashboard",
  "Upgrade the queue client",
  "Duplicate emails on password reset",
  "Add rate limits to the public API",
  "Memory climbs in the export worker",
  "Refunds round the wrong way in yen",
  "Session cookies expire too early",
] as const;
const MODULES = ["checkout", "invoices", "search", "webhooks", "orders", "queue", "mailer", "exports"] as const;
const VERBS = ["load", "validate", "retry", "settle", "publish", "reconcile"] as const;
const FINDINGS = [
  "The timeout is shorter than the upstream's slowest normal reply, so the retry fires while the first call is open.",
  "The lock is released before the transaction commits, which lets a second worker pick up the same row.",
  "The query filters on a column with no index and scans the whole table once a page.",
  "Two code paths build the cache key differently, so one of them never hits.",
  "I changed the handler, added a test that fails without the change, and the suite passes.",
] as const;

const source = (random: Random, chars: number): string =>
  fill(chars, () => {
    const [verb, module] = [random.pick(VERBS), random.pick(MODULES)];
    return `export async function ${verb}Batch(ids: string[]) {\n  const rows = await db.${module}.findMany({ where: { id: ids }, take: ${random.between(10, 500)} });\n  return rows.filter((row) => row.status !== "void");\n}\n`;
  });

const log = (random: Random, chars: number): string =>
  fill(chars, () => {
    const test = `${random.pick(MODULES)} can ${random.pick(VERBS)} a batch`;
    return `${random.chance(0.96) ? "PASS" : "FAIL"} ${test} (${random.between(2, 900)} ms)`;
  });

const records = (random: Random, chars: number): string =>
  fill(chars, () =>
    JSON.stringify({
      number: random.between(1000, 4999),
      title: random.pick(TASKS),
      state: random.pick(["open", "closed"]),
      labels: [random.pick(MODULES)],
      body: random.pick(FINDINGS),
    }),
  );

function toolUse(random: Random): ToolUse {
  const path = `src/${random.pick(MODULES)}/${random.pick(VERBS)}.ts`;
  const number = random.between(1000, 4999);
  const use = (tool: string, args: ToolUse["args"], output: typeof log, most: number) => () => ({
    tool,
    args,
    result: output(random, random.between(most / 4, most)),
  });
  return random.pick([
    use("read", { path }, source, 10_000),
    use("exec", { command: `npm test -- ${path}` }, log, 6000),
    use("github__search_issues", { query: `is:open ${random.pick(MODULES)}`, page: number % 5 }, records, 20_000),
    use("github__get_pull_request_diff", { number }, source, 16_000),
    use("github__get_job_logs", { job: number }, log, 24_000),
    use("sentry__search_issues", { query: `release:${number}` }, records, 8000),
    use("postgres__query", { sql: `select * from tickets where id > ${number}` }, records, 6000),
    () => ({ tool: "edit", args: { path, newText: source(random, 600) }, result: `Replaced 1 block in ${path}.` }),
  ])();
}

const work = (random: Random, user: string): Turn => ({
  user,
  uses: Array.from({ length: random.between(2, 4) }, () => toolUse(random)),
  reply: `${random.pick(FINDINGS)} ${random.pick(FINDINGS)}`,
});

const RETRY_LOOP: Turn = {
  user: "Run the migration on staging and don't stop until it works.",
  uses: Array.from({ length: 23 }, () => ({
    tool: "exec",
    args: { command: "npm run migrate -- --env staging" },
    result: `Error: connection to the staging database was refused\n${"    at Pool.connect (db/pool.js:45:11)\n".repeat(30)}`,
    failed: true,
  })),
  reply: "The staging database refuses every connection. It looks as if the VPN is down.",
};

function delegateReview({ random, open }: Stage, parent: DemoSession): void {
  const task = `Review the change to ${random.pick(MODULES)} for mistakes.`;
  const spawn = { tool: "sessions_spawn", args: { task }, result: '{"status":"accepted"}' };
  parent.play(parent.time + MINUTE, { user: "Get a second opinion.", uses: [spawn], reply: "A reviewer is on it." });
  const { time, start } = parent;
  const child = open("subagent", { key: `subagent:${random.uuid()}`, label: task, spawnedBy: start.key, time });
  child.play(time, work(random, `[Subagent Context] You are running as a subagent.\n\n[Subagent Task]\n\n${task}`));
}

function play(stage: Stage): void {
  const { random } = stage;
  const workdays = Array.from({ length: DAYS }, (_, day) => day).filter((day) => !stage.isWeekend(day));
  const starts = workdays.flatMap((day) =>
    [9, 12, 15].flatMap((hour) => stage.at(day, hour + random.between(0, 8) / 4) ?? []),
  );
  for (const [index, time] of starts.entries()) {
    const label = `#${2140 + index * 3} ${random.pick(TASKS)}`;
    const session = stage.open("chat", { key: `discord:channel:${random.between(1e8, 9e8)}`, label, time });
    session.play(time, work(random, `${label}. Find out why.`));
    for (let turn = random.between(3, 6); turn > 0; turn--) {
      if (index % 6 === 2 && turn === 2) session.switchTo("claude-opus-4-6");
      const user = random.pick(["Fix it.", "What does CI say?", "Has this come up before?", "Check production too."]);
      session.play(session.time + random.pick([1, 2, 3, 4, 12]) * MINUTE, work(random, user));
    }
    if (index === starts.length - 14) session.play(session.time + MINUTE, RETRY_LOOP);
    if (index % 5 === 0) delegateReview(stage, session);
  }
}

export const coder: AgentStory = {
  id: "coder",
  model: "claude-sonnet-4-6",
  config: { default: true, name: "Coder" },
  tools: [...builtInTools, ...mcpTools],
  files: () => ({
    "AGENTS.md": `# Working rules\n\n${MODULES.map((name) => `- Run the ${name} tests before you touch src/${name}, and never push to main.`).join("\n")}\n`,
    "SOUL.md": "# Soul\n\nYou are a careful senior engineer. Find the cause before you change anything. Be brief.\n",
    "TOOLS.md": "# Tools\n\n- Staging needs the VPN.\n- The postgres server is a read-only replica.\n",
    "IDENTITY.md": "# Identity\n\nName: Coder\n",
    "USER.md": "# User\n\nRuns the back end of a small online shop. Prefers small pull requests.\n",
    "skills/release/SKILL.md": skillFile("release", "Cut a release: changelog, tag and deploy to staging."),
    "skills/postmortem/SKILL.md": skillFile("postmortem", "Write up an incident from logs and the timeline."),
  }),
  cronJobs: [],
  play,
};
