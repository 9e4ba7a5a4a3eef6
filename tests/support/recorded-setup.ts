// A recording's setup, read with no install at hand, beside what real OpenClaw sent under it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readSetups } from "@/lib/openclaw/read-setups";
import { openReadOnly } from "@/lib/openclaw/transcripts/read-only-database";
import { recordingDir, scratchDir, unpackRecording } from "./shared";

async function sessionEntries(home) {
  const store = join(home, "agents/main/sessions/sessions.json");
  if (existsSync(store)) return JSON.parse(readFileSync(store, "utf8"));
  const database = openReadOnly(join(home, "agents/main/agent/openclaw-agent.sqlite"));
  const rows = await database.query("SELECT session_key, entry_json FROM session_nodes");
  await database.close();
  return Object.fromEntries(rows.map((row) => [row.session_key, JSON.parse(row.entry_json)]));
}

function catalogueOf(home, { prompt, promptRef }) {
  if (!promptRef) return prompt;
  const { hash } = promptRef;
  return readFileSync(
    join(home, "agents/main/sessions/skills-prompts/sha256", hash.slice(0, 2), `${hash}.txt`),
    "utf8",
  );
}

export async function recordedSetup(name) {
  const home = unpackRecording(name);
  const version = name.split("/")[0];
  const entries = Object.entries(await sessionEntries(home));
  const [, entry] = entries.find(([key, entry]) => entry.skillsSnapshot && !/cron|subagent/.test(key));
  const catalogue = catalogueOf(home, entry.skillsSnapshot);
  const agents = { main: { catalogue, skillNames: entry.skillsSnapshot.skills.map((skill) => skill.name) } };
  const read = await readSetups(home, { agents, userVersion: version, env: { HOME: scratchDir() } });
  return { ...read, setup: read.setups[0], version, report: entry.systemPromptReport };
}

export const recordedJson = (name, file) => JSON.parse(readFileSync(join(recordingDir(name), file), "utf8"));

/** Each request's kind, system text and true tokens by source. */
export function recordedRequests(name) {
  const lines = gunzipSync(readFileSync(join(recordingDir(name), "wire.jsonl.gz")))
    .toString()
    .trim()
    .split("\n");
  const { requests } = recordedJson(name, "truth.json");
  return lines.map((line, index) => {
    const { kind, body } = JSON.parse(line);
    const system = body.system ?? body.messages[0].content;
    const text = typeof system === "string" ? system : system.map((block) => block.text).join("\n");
    return { kind, system: text, tokens: requests[index].tokens };
  });
}
