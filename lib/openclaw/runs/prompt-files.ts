// The bootstrap files and skills of a run. The files give exact sizes; a report overrules them where they have changed.
import { SOURCE_NAMES } from "../../ledger/explanation";
import type { Trigger } from "../../ledger/facts";
import type { PromptPart } from "../../ledger/frame";
import { routerFootprint } from "../../plugin/footprint";
import { injectBootstrap } from "../bootstrap/inject";
import { memoize } from "../memoize";
import { type AgentSetup, type BootstrapFile, type PromptReport, TOKEN_SLICE_CHARS } from "../setup";
import { buildCatalogue } from "../skills/catalogue";
import type { RunConditions } from "./prompt-tools";

/** Characters per token where only a length is known. */
const FILE_CHARS = 4;
const SKILL_CHARS = 4.2;
const CATALOGUE_PREAMBLE_CHARS = 4.6;
/** The path heading above each file. */
const HEADING_CHARS = 50;

export interface SizedParts {
  parts: PromptPart[];
  /** Characters that they took up in the reported system text. */
  reportedChars: number;
}

const part = (kind: PromptPart["kind"], name: string, tokens: number): PromptPart => ({
  kind,
  name,
  detail: "",
  tokens,
});

/** Stand-ins of the right length, so that caps can be applied to files that only a report knows. */
const filesOfReport = memoize((report: PromptReport): BootstrapFile[] =>
  report.files.map(({ name, missing, rawChars, injectedChars, tokens }) => ({
    name,
    path: name,
    localPath: name,
    text: missing ? null : "x".repeat(Math.min(rawChars, 1_000_000)),
    tokensPerSlice: Array.from(
      { length: Math.ceil(Math.min(rawChars, 1_000_000) / TOKEN_SLICE_CHARS) },
      (_, at) =>
        Math.min(TOKEN_SLICE_CHARS, rawChars - at * TOKEN_SLICE_CHARS) / (tokens ? injectedChars / tokens : FILE_CHARS),
    ),
    extra: false,
  })),
);

const injected = memoize((files: BootstrapFile[], { settings }: AgentSetup, version: string, trigger: Trigger) => {
  const lightContext = trigger === "heartbeat" && settings.heartbeatLightContext;
  const sizes = new Map<string, { chars: number; tokens: number }>();
  for (const file of injectBootstrap(files, settings, version, { trigger, lightContext })) {
    const size = sizes.get(file.name) ?? { chars: 0, tokens: 0 };
    sizes.set(file.name, { chars: size.chars + file.injectedChars, tokens: size.tokens + file.tokens });
  }
  return sizes;
});

export function injectedFiles(report: PromptReport | null, { setup, trigger }: RunConditions, version: string) {
  return injected(
    report && setup.bootstrap.length === 0 ? filesOfReport(report) : setup.bootstrap,
    setup,
    version,
    trigger,
  );
}

export function bootstrapParts(
  report: PromptReport | null,
  from: RunConditions,
  to: RunConditions,
  version: string,
): SizedParts {
  const before = injectedFiles(report, from, version);
  const after = injectedFiles(report, to, version);
  const tokens = new Map([...after].map(([name, size]) => [name, size.tokens]));
  let reportedChars = 0;
  if (report) {
    const reported = new Map<string, number>();
    for (const { name, injectedChars } of report.files) reported.set(name, (reported.get(name) ?? 0) + injectedChars);
    for (const name of new Set([...reported.keys(), ...before.keys()])) {
      const chars = reported.get(name) ?? 0;
      const known = before.get(name);
      reportedChars += chars > 0 ? chars + HEADING_CHARS : 0;
      if (known?.chars === chars || (known && !after.has(name))) continue;
      if (!known && from.trigger !== to.trigger && to.trigger !== "system") continue;
      const density = known && known.chars > HEADING_CHARS * 4 ? known.tokens / known.chars : 1 / FILE_CHARS;
      tokens.set(name, Math.max(0, chars * density + (after.get(name)?.tokens ?? 0) - (known?.tokens ?? 0)));
    }
  }
  return { parts: [...tokens].map(([name, size]) => part("bootstrap", name, size)), reportedChars };
}

const catalogueOf = memoize((setup: AgentSetup, version: string) => {
  const catalogue = buildCatalogue(setup.skills, setup.settings, version);
  return { ...catalogue, parts: catalogue.entries.map(({ name, tokens }) => part("skill", name, tokens)) };
});

export const routerOf = memoize(({ skills, settings }: AgentSetup) =>
  settings.skillRouter ? routerFootprint(skills, settings.skillRouter) : null,
);

/** `preamble` is the catalogue's own instructions, which count as base prompt. */
export function skillParts(
  report: PromptReport | null,
  from: AgentSetup,
  to: AgentSetup,
  version: string,
): SizedParts & { preamble: number } {
  // A report lists the stock catalogue even while the router replaces it, but measures the system text as it was sent.
  const routed = routerOf(from);
  const reportedChars = routed ? routed.systemTokens * SKILL_CHARS : (report?.skillsChars ?? 0);
  const router = routerOf(to);
  if (router)
    return { parts: [part("skill", SOURCE_NAMES.skillRouter, router.systemTokens)], reportedChars, preamble: 0 };
  const before = catalogueOf(from, version);
  const after = catalogueOf(to, version);
  if (!report || Math.abs(report.skillsChars - before.chars) <= before.chars / 50) {
    return { parts: after.parts, reportedChars, preamble: after.overheadTokens };
  }
  const known = new Map(before.entries.map((entry) => [entry.name, entry]));
  const tokens = new Map(after.entries.map((entry) => [entry.name, entry.tokens]));
  const parts: PromptPart[] = [];
  let listedChars = 0;
  for (const { name, chars, tokens: measured } of report.skills) {
    listedChars += chars;
    const entry = known.get(name);
    const size = entry ? (chars * (tokens.get(name) ?? 0)) / entry.chars : (measured ?? chars / SKILL_CHARS);
    parts.push(part("skill", name, size));
    tokens.delete(name);
  }
  for (const [name, size] of tokens) if (!known.has(name)) parts.push(part("skill", name, size));
  return { parts, reportedChars, preamble: Math.max(0, report.skillsChars - listedChars) / CATALOGUE_PREAMBLE_CHARS };
}
