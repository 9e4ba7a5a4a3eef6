// Puts together all that is sent before the first message: tools, base prompt, skills and bootstrap files.
import { SOURCE_NAMES } from "../../ledger/explanation";
import type { FixedPrompt, PromptPart, PromptSegment } from "../../ledger/frame";
import { DIGEST_FILE } from "../daily-digest";
import type { PromptReport } from "../setup";
import { has } from "../versions";
import { bootstrapParts, skillParts } from "./prompt-files";
import { type RunConditions, toolParts } from "./prompt-tools";

const systemPart = (name: string, tokens: number): PromptPart => ({ kind: "system", name, detail: "", tokens });

/** Characters per o200k token in OpenClaw's own instructions, which became terser in 2026.8. */
const baseChars = (version: string): number => (has(version, "runtimeContextMessage") ? 4.62 : 4.37);

/** Background runs get a shorter version of OpenClaw's instructions: this share of the chat's, on a stock install. */
function instructionShare(version: string, { trigger }: RunConditions): number {
  if (has(version, "runtimeContextMessage"))
    return { chat: 1, heartbeat: 0.8, system: 0.85, cron: 0.69, subagent: 0.59 }[trigger];
  if (trigger !== "cron" && trigger !== "subagent") return 1;
  return has(version, "cacheBoundary") ? 0.6 : trigger === "cron" ? 0.91 : 0.68;
}

/** The runtime details below the cache boundary, on a stock install. */
function volatileBase(version: string, { trigger }: RunConditions): number {
  if (!has(version, "cacheBoundary")) return 0;
  const chat = has(version, "runtimeContextMessage") ? 1690 : 960;
  return chat * (trigger === "cron" ? 0.22 : trigger === "subagent" ? 0.55 : 1);
}

function segmentsOf(groups: PromptPart[][]): PromptSegment[] {
  return groups.flatMap((parts) => {
    const kind = parts[0]?.kind;
    return kind ? [{ kind, parts, tokens: parts.reduce((sum, { tokens }) => sum + tokens, 0) }] : [];
  });
}

/** The fixed prompt under the conditions `to`, given the report of a run under the conditions `from`. */
export function fixedPrompt(
  report: PromptReport | null,
  from: RunConditions,
  to: RunConditions,
  version: string,
): FixedPrompt {
  const files = bootstrapParts(report, from, to, version);
  const skills = skillParts(report, from.setup, to.setup, version);
  const tools = report && toolParts(report.tools, from, to, version);
  const digest = to.setup.settings.heartbeatDigest;
  if (digest && to.trigger !== "subagent")
    files.parts.push({ kind: "bootstrap", name: DIGEST_FILE, detail: "", tokens: digest.digestTokens });
  const isVolatile = ({ name }: PromptPart) => name === "HEARTBEAT.md" && has(version, "cacheBoundary");
  const volatileFiles = files.parts.filter(isVolatile);
  let volatileTokens = volatileBase(version, to);

  let base = [
    systemPart(
      files.parts.length + skills.parts.length > 0 ? SOURCE_NAMES.promptAndTools : SOURCE_NAMES.unsplitPrompt,
      0,
    ),
  ];
  let end: PromptPart[] = [];
  if (report && tools) {
    const reported = Math.max(0, report.systemChars - files.reportedChars - skills.reportedChars) / baseChars(version);
    const own = (reported * instructionShare(version, to)) / instructionShare(version, from);
    const directory =
      tools.directory * (tools.directoryBefore > 0 ? Math.min(1, (own * 0.4) / tools.directoryBefore) : 1);
    const instructions = own - Math.min(tools.directoryBefore, own * 0.4);
    volatileTokens = Math.min(volatileTokens, instructions / 2);
    base = [
      systemPart(
        SOURCE_NAMES.basePrompt,
        Math.max(0, instructions - volatileTokens + skills.preamble + tools.nameLines),
      ),
    ];
    if (directory > 0) base.push(systemPart(SOURCE_NAMES.toolDirectory, directory));
    if (volatileTokens > 0) end = [systemPart(SOURCE_NAMES.basePrompt, volatileTokens)];
  }
  const schemas = segmentsOf(
    ["tool-schema", "mcp-schema"].map((kind) => tools?.parts.filter((part) => part.kind === kind) ?? []),
  );
  const segments = [
    ...schemas,
    ...segmentsOf([base, skills.parts, files.parts.filter((part) => !isVolatile(part)), volatileFiles, end]),
  ];
  const sum = (sized: { tokens: number }[]) => sized.reduce((total, { tokens }) => total + tokens, 0);
  return {
    segments,
    tokens: sum(segments),
    elastic: schemas.length,
    complete: report !== null && !report.partial,
    toolTokens: sum(schemas),
    volatileTokens: volatileTokens + sum(volatileFiles),
  };
}
