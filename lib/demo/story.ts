// What each of the demo's agents supplies: its config, its files and a month of work.
import type { Trigger } from "../ledger/facts";
import type { ToolSize } from "../openclaw/setup";
import type { Random } from "./random";
import type { DemoSession, Model, SessionStart, Turn } from "./session";

export const DAYS = 30;

export interface Stage {
  random: Random;
  /** The time at an hour of a day, the last day being today; null if that is still to come. */
  at(day: number, hour: number): number | null;
  isWeekend(day: number): boolean;
  /** `key` follows `agent:<id>:`. A session that takes over a key archives the one before it. */
  open(trigger: Trigger, start: Omit<SessionStart, "prompt" | "model"> & { model?: Model }): DemoSession;
}

interface CronStory {
  id: string;
  name: string;
  hour: number;
  /** Its `user` text is the job's message. */
  turn(random: Random): Turn;
}

export interface AgentStory {
  id: string;
  model: Model;
  /** Further keys of its entry in `agents.list`. */
  config: object;
  tools: ToolSize[];
  /** By path within its workspace. */
  files(random: Random): Record<string, string>;
  cronJobs: CronStory[];
  play(stage: Stage): void;
}

export const skillFile = (name: string, description: string): string =>
  `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n# ${name}\n\n${description}\n\n` +
  "1. Check that the account is connected.\n2. Run the command with `--json`.\n3. Ask before changing anything.\n";
