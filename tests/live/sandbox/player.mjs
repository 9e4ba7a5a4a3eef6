// Plays a scenario's steps against a gateway, on a virtual clock that skips idle time.
import { randomUUID } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import JSON5 from "json5";
import { startProvider } from "../provider/server.mjs";
import { nextHeartbeat } from "./device.mjs";
import { startGateway } from "./gateway.mjs";
import { CLOCK_FILE, PATIENCE_MS, PROVIDER_PORT, STATE_DIR } from "./layout.mjs";

const MINUTE = 60_000;
const QUIET_MS = 600;
const IDLE_CPU_MS = 30;

async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

function virtualClock() {
  let offset = -Infinity;
  return {
    now: () => Date.now() + offset,
    /** Never goes back. */
    async advance(time) {
      offset = Math.max(offset, time - Date.now());
      writeFileSync(`${CLOCK_FILE}.new`, String(offset));
      renameSync(`${CLOCK_FILE}.new`, CLOCK_FILE);
      await sleep(200);
    },
  };
}

export async function startPlayer({ start, background, heartbeatScratch }) {
  const clock = virtualClock();
  let timeline = Date.parse(start);
  await clock.advance(timeline - 4 * MINUTE);
  const scripts = [...background];
  const wire = await startProvider({ port: PROVIDER_PORT, now: clock.now, scripts });
  let gateway;
  let lastBeat;
  let played = 0;

  const jobs = async () => (await gateway.call("cron.list", { includeDisabled: true })).jobs;
  const isHeartbeat = ({ payload }) => payload.kind === "heartbeat";

  async function ensureGateway() {
    if (gateway) return;
    gateway = await startGateway();
    const restarted = lastBeat !== undefined;
    lastBeat = clock.now();
    if (restarted || !heartbeatScratch) return;
    const { id } = await until("the heartbeat job", async () => (await jobs()).find(isHeartbeat));
    await gateway.call("cron.scratch.set", { id, content: heartbeatScratch });
  }

  /** What OpenClaw will next run by itself. Newer releases list the heartbeat as a job; older ones keep a timer. */
  async function nextScheduled() {
    const all = await jobs();
    const runs = all
      .filter(({ enabled, state }) => enabled && state.nextRunAtMs)
      .map(({ id, name, state: { nextRunAtMs: due } }) => ({
        name,
        due,
        finished: async () =>
          !(await jobs()).some((job) => job.id === id && (job.state.runningAtMs || job.state.nextRunAtMs === due)),
      }));
    if (!all.some(isHeartbeat)) {
      const config = JSON5.parse(readFileSync(`${STATE_DIR}/openclaw.json`, "utf8"));
      const due = nextHeartbeat(config.agents.defaults.heartbeat, lastBeat);
      const finished = () => {
        lastBeat = due;
        return gateway.events.some(({ event, payload }) => event === "heartbeat" && payload.ts >= due);
      };
      runs.push({ name: "the heartbeat", due, finished });
    }
    return runs.toSorted((a, b) => a.due - b.due)[0];
  }

  /** Work still in flight at a jump of the clock would be billed at the wrong time, or lose its lease. */
  const settle = () =>
    until("the gateway to be idle", async () => {
      const [requests, cpuMs] = [wire.length, gateway.cpuMs()];
      await sleep(QUIET_MS);
      return wire.length === requests && gateway.cpuMs() - cpuMs <= IDLE_CPU_MS;
    });

  /** Stops at each heartbeat and cron job on the way, so that OpenClaw's own timers run every one of them. */
  async function passTime(target) {
    for (let run = await nextScheduled(); run?.due <= target; run = await nextScheduled()) {
      await settle();
      await clock.advance(run.due + 1000);
      await settle();
      await until(run.name, run.finished);
    }
    await settle();
    await clock.advance(target);
  }

  async function say({ say: message, replies, session = "main" }, step) {
    if (replies) scripts.splice(background.length, 0, { kind: "chat", step, match: message, replies });
    const { runId } = await gateway.call("chat.send", {
      sessionKey: `agent:main:${session}`,
      message,
      idempotencyKey: randomUUID(),
    });
    const ends = ({ event, payload }) =>
      event === "chat" && payload.runId === runId && ["final", "error", "aborted"].includes(payload.state);
    const { payload } = await until(`the reply to "${message}"`, () => gateway.events.find(ends));
    if (payload.state !== "final") throw new Error(JSON.stringify(payload));
  }

  return {
    wire,
    async play(step) {
      await ensureGateway();
      const before = wire.length;
      // Steps sit on a fixed timeline, so both sides of a pair see the same gaps however fast the machine is.
      timeline += (step.after ?? 1) * MINUTE;
      await passTime(timeline);
      if (step.say) await say(step, played);
      played += 1;
      await settle();
      return wire.slice(before);
    },
    async rpc(method, params) {
      await ensureGateway();
      return gateway.call(method, params);
    },
    async stop() {
      await gateway?.stop();
      gateway = undefined;
    },
  };
}
