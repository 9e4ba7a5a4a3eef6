// Writes a month of three agents' work as the files of an OpenClaw home.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Trigger } from "../ledger/facts";
import { readSetups } from "../openclaw/read-setups";
import type { AgentSetup } from "../openclaw/setup";
import { KNOWN_VERSIONS } from "../openclaw/versions";
import { butler } from "./agents/butler";
import { coder } from "./agents/coder";
import { shop } from "./agents/shop";
import { type FixedPrompt, fixedPrompt } from "./prompt";
import { seeded } from "./random";
import { DemoSession, MINUTE } from "./session";
import { type AgentStory, DAYS, type Stage } from "./story";
import { SERVERS } from "./tools";

const STORIES = [coder, shop, butler];
const SEED = 20_260_611;
/** Nothing starts later than this before now, so that it has time to end. */
const LONGEST_SCENE = 90 * MINUTE;

const config = {
  meta: { lastTouchedVersion: KNOWN_VERSIONS.middle },
  gateway: { mode: "local", bind: "loopback" },
  agents: {
    defaults: {
      model: { primary: "anthropic/claude-sonnet-4-6" },
      contextTokens: 200_000,
      contextPruning: { mode: "off" },
      heartbeat: { every: "0m" },
    },
    list: STORIES.map(({ id, model, config }) => ({
      id,
      workspace: `~/.openclaw/workspace-${id}`,
      model: `anthropic/${model}`,
      ...config,
    })),
  },
  // No such programs exist, so nothing in the demo can start a real server.
  mcp: { servers: Object.fromEntries(SERVERS.map((name) => [name, { command: `clawback-demo-${name}` }])) },
};

const cronJobs = STORIES.flatMap((story) =>
  story.cronJobs.map(({ id, name, hour, turn }) => ({
    id,
    name,
    agentId: story.id,
    enabled: true,
    schedule: { kind: "cron", expr: `0 ${hour} * * *` },
    sessionTarget: "isolated",
    payload: { kind: "agentTurn", message: turn(seeded(SEED)).user },
  })),
);

function dayAndHour(now: number, day: number, hour: number): Date {
  const today = new Date(now);
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - (DAYS - 1 - day), 0, hour * 60);
}

function playMonth(story: AgentStory, setup: AgentSetup, now: number): DemoSession[] {
  const random = seeded(SEED + STORIES.indexOf(story));
  const sessions: DemoSession[] = [];
  const prompts: Partial<Record<Trigger, FixedPrompt>> = {};
  const stage: Stage = {
    random,
    at(day, hour) {
      const time = dayAndHour(now, day, hour).getTime();
      return time < now - LONGEST_SCENE ? time : null;
    },
    isWeekend: (day) => dayAndHour(now, day, 0).getDay() % 6 === 0,
    open(trigger, start) {
      prompts[trigger] ??= fixedPrompt(setup, story.tools, trigger);
      const key = `agent:${story.id}:${start.key}`;
      const session = new DemoSession({ model: story.model, ...start, key, prompt: prompts[trigger] }, random);
      sessions.push(session);
      return session;
    },
  };
  story.play(stage);
  for (const job of story.cronJobs) {
    for (let day = 0; day < DAYS; day++) {
      const time = stage.at(day, job.hour);
      if (time === null) continue;
      const turn = job.turn(random);
      const session = stage.open("cron", { key: `cron:${job.id}:run:${random.uuid()}`, label: job.name, time });
      session.play(time, { ...turn, user: `[cron:${job.id} ${job.name}] ${turn.user}` });
    }
  }
  return sessions;
}

/** Transcripts and `sessions.json`, by file name. As in OpenClaw, only a key's latest session keeps its entry. */
function sessionFiles(sessions: DemoSession[]): Record<string, string> {
  const latest = new Map(sessions.map((session) => [session.start.key, session]));
  const transcripts = sessions.map((session) => {
    const archived = `.reset.${new Date(session.time).toISOString().replaceAll(":", "-")}`;
    const suffix = latest.get(session.start.key) === session ? "" : archived;
    return [`${session.id}.jsonl${suffix}`, `${session.lines.join("\n")}\n`];
  });
  const entries = [...latest].map(([key, { id, time, start }]) => [
    key,
    {
      sessionId: id,
      updatedAt: time,
      label: start.label,
      spawnedBy: start.spawnedBy,
      systemPromptReport: { ...start.prompt.report, generatedAt: time },
    },
  ]);
  // Only a trajectory states the version for certain, and a config is written only for a version that is certain.
  const metadata = { type: "trace.metadata", data: { harness: { version: KNOWN_VERSIONS.middle } } };
  const trajectories = sessions.slice(-1).map(({ id, start }) => {
    const event = { traceSchema: "openclaw-trajectory", sessionId: id, sessionKey: start.key, ...metadata };
    return [`${id}.trajectory.jsonl`, `${JSON.stringify(event)}\n`];
  });
  return {
    ...Object.fromEntries([...transcripts, ...trajectories]),
    "sessions.json": JSON.stringify(Object.fromEntries(entries)),
  };
}

function writeFiles(dir: string, files: Record<string, string>, modified: Date): void {
  for (const [name, text] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, text, { mode: 0o600 });
    utimesSync(path, modified, modified);
  }
}

export async function writeDemoHome(stateDir: string, now: number): Promise<void> {
  const monthStart = dayAndHour(now, 0, 0);
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  writeFiles(
    stateDir,
    { "openclaw.json": json(config), "cron/jobs.json": json({ version: 1, jobs: cronJobs }) },
    monthStart,
  );
  for (const story of STORIES)
    writeFiles(join(stateDir, `workspace-${story.id}`), story.files(seeded(SEED)), monthStart);

  // The files are read back as a user's would be, so that prompts are sized by the rules of the claimed version.
  const { setups } = await readSetups(stateDir, { dropped: true });
  for (const setup of setups) {
    const story = STORIES.find(({ id }) => id === setup.agent);
    if (!story) continue;
    writeFiles(
      join(stateDir, "agents", story.id, "sessions"),
      sessionFiles(playMonth(story, setup, now)),
      new Date(now),
    );
  }
}
