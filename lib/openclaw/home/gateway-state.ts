// What a setup needs from OpenClaw's own state: cron jobs, heartbeat checklists and finished first runs.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Text } from "../../text/text";
import { type Json, textAt, valueAt } from "../config/json";
import { openReadOnly } from "../transcripts/read-only-database";
import { parseJson, readJson } from "./files";
import type { Home } from "./relocate";

interface Job {
  id: string;
  name: string;
  /** Unset for the default agent. */
  agent: string | undefined;
  model: string | undefined;
  enabled: boolean;
}

export interface GatewayState {
  jobs: Job[];
  /** By agent: the id of its heartbeat job, and that job's checklist if it has one. */
  checklists: Map<string, { job: string; text: string | null }>;
  setUpWorkspaces: string[];
  warning?: { file: string; message: Text };
}

const databasePath = (home: Home): string => join(home.stateDir, "state", "openclaw.sqlite");
const jobsPath = (home: Home): string => join(home.stateDir, "cron", "jobs.json");

export const gatewayStateFiles = (home: Home) => [databasePath(home), `${databasePath(home)}-wal`, jobsPath(home)];

/** Only a job that runs an agent turn has a model of its own. */
function jobsOf(records: (Json | undefined)[]): Job[] {
  return records.flatMap((job) => {
    const id = textAt(job, "id");
    if (!id || textAt(job, "payload.kind") !== "agentTurn") return [];
    const name = textAt(job, "displayName") ?? textAt(job, "name") ?? id;
    const agent = textAt(job, "agentId")?.toLowerCase();
    return { id, name, agent, model: textAt(job, "payload.model"), enabled: valueAt(job, "enabled") !== false };
  });
}

async function readDatabase(path: string, fileJobs: Job[]): Promise<GatewayState> {
  const database = openReadOnly(path);
  const rows = async (table: string, columns: string[]) => {
    const present = await database.columns(table);
    const readable = columns.every((column) => present.includes(column));
    return readable ? database.query(`SELECT ${columns.join(", ")} FROM ${table}`) : [];
  };
  try {
    const records = (await rows("cron_jobs", ["job_json"])).map((row) => parseJson(String(row.job_json)));
    const scratches = await rows("cron_job_scratch", ["job_id", "content"]);
    const workspaces = await rows("workspace_setup_state", ["workspace_path", "setup_completed_at"]);
    const checklists = records
      .filter((job) => textAt(job, "payload.kind") === "heartbeat")
      .map((job) => {
        const scratch = scratches.find((row) => row.job_id === textAt(job, "id"));
        const text = typeof scratch?.content === "string" ? scratch.content : null;
        return [textAt(job, "agentId") ?? "main", { job: textAt(job, "id") ?? "", text }] as const;
      });
    return {
      jobs: records.length > 0 ? jobsOf(records) : fileJobs,
      checklists: new Map(checklists),
      setUpWorkspaces: workspaces.filter((row) => row.setup_completed_at).map((row) => String(row.workspace_path)),
    };
  } finally {
    await database.close();
  }
}

export async function readGatewayState(home: Home): Promise<GatewayState> {
  const jobs = jobsOf([valueAt(readJson(jobsPath(home)), "jobs")].flat());
  const withoutDatabase: GatewayState = { jobs, checklists: new Map(), setUpWorkspaces: [] };
  const file = databasePath(home);
  if (!existsSync(file)) return withoutDatabase;
  try {
    return await readDatabase(file, jobs);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const message = {
      en: `Cron jobs and the heartbeat checklist could not be read (${cause}). The totals are not affected.`,
      zh: `无法读取定时任务和心跳清单（${cause}）。总计不受影响。`,
    };
    return { ...withoutDatabase, warning: { file, message } };
  }
}
