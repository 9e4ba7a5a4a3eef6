// A real store in a scratch folder, and OpenClaw's agent database written by hand.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client";
import { expect, onTestFinished } from "vitest";
import { addHome } from "@/lib/store/homes";
import { queryReport } from "@/lib/store/report";
import { openStore } from "@/lib/store/store";
import { sync } from "@/lib/store/sync";
import { scratchDir } from "./shared";

export const SESSIONS = "agents/main/sessions";

export const jsonl = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

export async function scratchStore(options = {}, dataDir = join(scratchDir(), "data")) {
  const store = await openStore(dataDir, options);
  onTestFinished(() => store.close());
  return store;
}

/** Brings the store up to date with a home and reports on it. With no store, in a new one. */
export async function reportOf(stateDir, store = undefined, filter = {}) {
  const opened = store ?? (await scratchStore());
  const home = await addHome(opened, stateDir);
  await sync(opened);
  return queryReport(opened, { home, ...filter });
}

export function sumTotals(...all) {
  const sum = (pick) => all.reduce((total, each) => total + pick(each), 0);
  const buckets = ["input", "output", "cacheRead", "cacheWrite"];
  const tokens = Object.fromEntries(buckets.map((bucket) => [bucket, sum((each) => each.tokens[bucket])]));
  return { requests: sum((each) => each.requests), tokens, usd: sum((each) => each.usd) };
}

export function expectSourcesToAddUp({ sources, tokens, usd }) {
  expect(
    sources.filter((source) => !Number.isInteger(source.tokens) || source.tokens < 0 || !(source.usd >= 0)),
  ).toEqual([]);
  expect(sources.reduce((sum, source) => sum + source.tokens, 0)).toBe(
    tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite,
  );
  expect(Math.abs(sources.reduce((sum, source) => sum + source.usd, 0) - usd)).toBeLessThanOrEqual(1e-9 * (1 + usd));
}

export function expectTotals(report, { requests, tokens, usd }) {
  expect({ requests: report.requests, tokens: report.tokens }).toEqual({ requests, tokens });
  expect(report.usd).toBeCloseTo(usd, 6);
  expectSourcesToAddUp(report);
}

/** A valid zstd frame of stored blocks, since Node 20 can't compress. The recordings hold really compressed rows. */
export function zstd(text) {
  const bytes = Buffer.from(text);
  const blockBytes = 2 ** 16;
  const frame = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38])];
  for (let at = 0; at < bytes.length; at += blockBytes) {
    const block = bytes.subarray(at, at + blockBytes);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + blockBytes >= bytes.length), 0, 3);
    frame.push(header, block);
  }
  return Buffer.concat(frame);
}

/** A session as OpenClaw's cold storage holds it. */
export const coldArchive = ({ id, entries }) =>
  zstd(
    jsonl([
      { kind: "header", version: 1, sessionId: id, generation: "g" },
      ...entries.map((entry, seq) => ({
        kind: "event",
        row: { seq, event_json: JSON.stringify(entry), created_at: 1 },
      })),
      { kind: "identity", row: { event_id: "e1", seq: 1 } },
    ]),
  );

const AGENT_SCHEMA = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE schema_meta (meta_key TEXT, app_version TEXT);
  INSERT INTO schema_meta VALUES ('primary', '2026.9.6');
  CREATE TABLE transcript_events (session_id TEXT, seq INTEGER, event_json TEXT, event_zstd BLOB, created_at INTEGER,
    PRIMARY KEY (session_id, seq));
  CREATE TABLE session_nodes (session_key TEXT PRIMARY KEY, entry_json TEXT, updated_at INTEGER);
  CREATE TABLE session_transcript_archives (session_id TEXT, session_key TEXT, encoding TEXT, archive_blob BLOB,
    archive_name TEXT);
  CREATE TABLE session_transcript_cold_archives (session_id TEXT, archive_name TEXT, archive_blob BLOB);
  CREATE TABLE auth_profile_store (store_json TEXT);`;

/** It stays open, as a gateway's does, so what is written sits in the WAL. Every other row is compressed. */
export async function agentDatabase(stateDir) {
  const path = join(stateDir, "agents/main/agent/openclaw-agent.sqlite");
  mkdirSync(dirname(path), { recursive: true });
  const client = createClient({ url: pathToFileURL(path).href });
  onTestFinished(() => client.close());
  await client.executeMultiple(AGENT_SCHEMA);

  /** Adds the session's entries that are not there yet. */
  async function save({ id, key, entries }, entry = {}) {
    const events = entries.map((event, seq) => {
      const json = JSON.stringify(event);
      const args = [id, seq, seq % 2 ? null : json, seq % 2 ? zstd(json) : null, Date.parse(event.timestamp)];
      return { sql: "INSERT OR IGNORE INTO transcript_events VALUES (?, ?, ?, ?, ?)", args };
    });
    const updatedAt = Date.parse(entries.at(-1).timestamp);
    const node = [key || `agent:main:${id}`, JSON.stringify({ sessionId: id, updatedAt, ...entry }), updatedAt];
    await client.batch([...events, { sql: "REPLACE INTO session_nodes VALUES (?, ?, ?)", args: node }], "write");
  }
  return { path, client, save };
}
