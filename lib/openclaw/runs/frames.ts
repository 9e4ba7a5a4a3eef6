// Works out what each request of a session ran under, and what it would run under with another setup or model.
import { type Call, modelRef, newItem, promptTokens, type Trigger } from "../../ledger/facts";
import type { Frame } from "../../ledger/frame";
import type { Pricer } from "../../ledger/money";
import { newPiece, type Piece } from "../../ledger/steps";
import { ROUTED_TRIGGERS } from "../../plugin/footprint";
import { memoize } from "../memoize";
import type { AgentSetup, PromptReport, SessionRecord } from "../setup";
import { has } from "../versions";
import { fixedPrompt } from "./fixed-prompt";
import { compactionThreshold, historyRules, rulesAsSent } from "./history-rules";
import { cacheRulesOf, familyOf, windowOf } from "./models";
import { routerOf } from "./prompt-files";
import { hasNoChannel } from "./prompt-tools";

/** What OpenClaw adds to a turn's message without storing it, on a stock install. */
const SENDER_BLOCK_TOKENS = 27;
const HEARTBEAT_PROMPT_TOKENS = 55;
const RUNTIME_CONTEXT_TOKENS = 49;
/** A report is written just before its run's first request, by a clock that may differ a little. */
const REPORT_SLACK_MS = 2000;

/** A report, with the conditions of the run that it describes. */
export interface Evidence {
  report: PromptReport | null;
  setup: AgentSetup;
  trigger: Trigger;
  /** The index of that run's first call, if it is in this session; otherwise -1. */
  call: number;
}

/** What a session's requests can have in common. */
export interface Run {
  record: SessionRecord;
  setup: AgentSetup;
  version: string;
  trigger: Trigger;
  model: string;
  api: string;
  evidence: Evidence;
  largestPrompt: number;
  /** OpenClaw's own limits are not applied to its history. */
  asSent: boolean;
}

const setupAt = (setups: AgentSetup[], time: number): AgentSetup =>
  setups.reduce((held, setup) => (setup.since <= time ? setup : held));

function evidenceOf({
  reports,
  agentReport,
  setups,
  conversation: { calls },
}: SessionRecord): [Evidence, ...Evidence[]] {
  let call = 0;
  const [first, ...later] = reports.map((report): Evidence => {
    while (call < calls.length - 1 && (calls[call]?.time ?? 0) < report.time - REPORT_SLACK_MS) call++;
    return { report, setup: setupAt(setups, report.time), trigger: calls[call]?.trigger ?? "chat", call };
  });
  return first
    ? [first, ...later]
    : [{ report: agentReport, setup: setupAt(setups, agentReport?.time ?? 0), trigger: "chat", call: -1 }];
}

/** Finds the evidence nearest in time, among that of the same kind of run where there is any. Calls come in order. */
function evidenceFinder(all: [Evidence, ...Evidence[]]): (call: Call) => Evidence {
  const cursors = new Map<Trigger, { pool: Evidence[]; at: number }>();
  return ({ trigger, time }) => {
    if (all.length === 1) return all[0];
    let cursor = cursors.get(trigger);
    if (!cursor) {
      const alike = all.filter((evidence) => evidence.trigger === trigger);
      cursor = { pool: alike.length > 0 ? alike : all, at: 0 };
      cursors.set(trigger, cursor);
    }
    while ((cursor.pool[cursor.at + 1]?.report?.time ?? Number.POSITIVE_INFINITY) <= time + REPORT_SLACK_MS)
      cursor.at++;
    return cursor.pool[cursor.at] ?? all[0];
  };
}

/** One run for each call; calls under the same conditions share the object. */
export function runsOf(record: SessionRecord, asSent: boolean): Run[] {
  const { setups, conversation } = record;
  const findEvidence = evidenceFinder(evidenceOf(record));
  const largest = new Map<string, number>();
  const known = new Map<Evidence, Run[]>();
  let last: { run: Run; call: Call } | undefined;
  const runs = conversation.calls.map((call) => {
    const evidence = findEvidence(call);
    const setup = setupAt(setups, call.time);
    const model =
      last?.call.model === call.model && last.call.provider === call.provider ? last.run.model : modelRef(call);
    const alike = known.get(evidence) ?? [];
    let run = alike.find((seen) => seen.setup === setup && seen.trigger === call.trigger && seen.model === model);
    if (!run) {
      // An upgrade can fall within a session, and each setup knows the version of its own time.
      const version =
        setup === setups[0] || setup.version.basis === "inferred" ? record.version.version : setup.version.version;
      run = {
        record,
        setup,
        version,
        trigger: call.trigger,
        model,
        api: call.api,
        evidence,
        largestPrompt: 0,
        asSent,
      };
      known.set(evidence, [...alike, run]);
    }
    if (call.status !== "summed") run.largestPrompt = Math.max(run.largestPrompt, promptTokens(call.usage));
    last = { run, call };
    return run;
  });
  const distinct = [...known.values()].flat();
  for (const { model, largestPrompt } of distinct) largest.set(model, Math.max(largestPrompt, largest.get(model) ?? 0));
  for (const run of distinct) run.largestPrompt = largest.get(run.model) ?? 0;
  return runs;
}

const promptOf = memoize(
  (
    setup: AgentSetup,
    reportSetup: AgentSetup,
    report: PromptReport | null,
    version: string,
    reported: Trigger,
    trigger: Trigger,
  ) => fixedPrompt(report, { setup: reportSetup, trigger: reported }, { setup, trigger }, version),
);

const rulesOf = memoize(historyRules);
const asSentRulesOf = memoize(rulesAsSent);

const offerTokensOf = (setup: AgentSetup, trigger: Trigger): number =>
  ROUTED_TRIGGERS.includes(trigger) ? (routerOf(setup)?.turnTokens ?? 0) : 0;

const turnPiecesOf = memoize((setup: AgentSetup, version: string, trigger: Trigger): Piece[] => {
  const item = newItem("user", -1, 0, trigger);
  const separate = has(version, "runtimeContextMessage");
  const envelope = trigger === "chat" && has(version, "cacheBoundary") && !separate ? SENDER_BLOCK_TOKENS : 0;
  const checklist = trigger === "heartbeat" && separate ? HEARTBEAT_PROMPT_TOKENS + setup.heartbeatChecklistTokens : 0;
  const offer = separate ? 0 : offerTokensOf(setup, trigger);
  const pieces = [newPiece("user", item, -1, 0, envelope + checklist), newPiece("injected", item, -1, 0, offer)];
  return pieces.filter(({ tokens }) => tokens > 0);
});

export function frameOf(run: Run, pricer: Pricer, setup = run.setup, model = run.model): Frame {
  const { version, trigger, evidence } = run;
  const same = model === run.model;
  const api = same ? run.api : (setup.models[model]?.api ?? "");
  const window = windowOf(setup, model, pricer, same ? run.largestPrompt : 0);
  const from = evidence.report ? evidence.setup : setup;
  // With all its system text in one block, the oldest releases send a memory flush under the chat's prefix.
  const lane = trigger === "system" && !has(version, "cacheBoundary") ? "chat" : trigger;
  const rules = rulesOf(setup, version, model, api, window);
  const turnPieces = turnPiecesOf(setup, version, trigger);
  const hasTail = has(version, "runtimeContextMessage");
  // An isolated heartbeat has other tools, as any does on the newest releases; the oldest have no breakpoint to share.
  const sharesChatPrefix =
    trigger === "heartbeat" &&
    has(version, "cacheBoundary") &&
    !hasTail &&
    !setup.settings.heartbeatLightContext &&
    !hasNoChannel({ setup, trigger });
  const offerTokens = hasTail ? offerTokensOf(setup, trigger) : 0;
  return {
    model,
    family: familyOf(model),
    window,
    compactAt: compactionThreshold(setup.settings, version, window),
    lane: `${model} ${lane}`,
    prefix: `${model} ${sharesChatPrefix ? "chat" : lane}`,
    prompt: promptOf(setup, from, evidence.report, version, evidence.trigger, trigger),
    cache: cacheRulesOf(setup, model, version),
    rules: run.asSent ? asSentRulesOf(rules, setup.settings) : rules,
    turnPieces: run.asSent ? turnPieces.filter(({ kind }) => kind !== "user") : turnPieces,
    tailTokens: hasTail ? RUNTIME_CONTEXT_TOKENS + offerTokens : 0,
    offerTokens,
  };
}
