// An agent's bootstrap files at a glance, for the command, the page and findings.
import { TRIGGERS, type Trigger } from "../../ledger/facts";
import type { Settings } from "../settings";
import type { AgentSetup, BootstrapFile } from "../setup";
import { type InjectedFile, injectBootstrap } from "./inject";

export type BootstrapSetup = Pick<AgentSetup, "bootstrap" | "settings" | "version" | "models">;

export interface FileOverview {
  file: BootstrapFile;
  /** In a chat, or else in the first kind of run that loads it; null if none does. */
  sent: InjectedFile | null;
  runs: Trigger[];
}

export const injectedInChat = ({ bootstrap, settings, version }: BootstrapSetup): InjectedFile[] =>
  injectBootstrap(bootstrap, settings, version.version, { trigger: "chat" });

export function overviewOf({ bootstrap, settings, version }: BootstrapSetup): FileOverview[] {
  const happens = (trigger: Trigger) =>
    trigger !== "system" && (trigger !== "heartbeat" || settings.heartbeatMinutes > 0);
  const byRun = TRIGGERS.filter(happens).map((trigger) => ({
    trigger,
    files: injectBootstrap(bootstrap, settings, version.version, { trigger }),
  }));
  return bootstrap.map((file) => {
    const loads = byRun.flatMap(({ trigger, files }) => {
      const sent = files.find(({ name }) => name === file.name);
      return sent ? { trigger, sent } : [];
    });
    return { file, sent: loads[0]?.sent ?? null, runs: loads.map(({ trigger }) => trigger) };
  });
}

const roundUp = (chars: number): number => Math.ceil(chars / 1000) * 1000;

/** For a model whose window the config does not give. */
const USUAL_WINDOW_TOKENS = 128_000;

/** Files that took more than half of the window would leave the agent compacting, or failing, on every turn. */
function roomFor({ settings, models }: BootstrapSetup): number {
  return (settings.contextTokens ?? models[settings.chatModel ?? ""]?.contextWindow ?? USUAL_WINDOW_TOKENS) / 2;
}

/** The caps that would let a chat see every file whole; null if higher ones would not help, or would not be safe. */
export function capsToFit(setup: BootstrapSetup): Partial<Settings> | null {
  const { bootstrapMaxChars, bootstrapTotalMaxChars } = setup.settings;
  const uncapped = { ...setup.settings, bootstrapMaxChars: Infinity, bootstrapTotalMaxChars: Infinity };
  const files = injectedInChat({ ...setup, settings: uncapped });
  if (files.reduce((sum, file) => sum + file.tokens, 0) > roomFor(setup)) return null;
  const needs = files.map((file) => (file.lostChars > 0 ? file.cap : file.injectedChars));
  const largest = Math.max(0, ...needs);
  const total = needs.reduce((sum, chars) => sum + chars, 0);
  const caps = {
    ...(largest > bootstrapMaxChars && { bootstrapMaxChars: roundUp(largest) }),
    // Missing files draw on the total too, for their markers.
    ...(total + 200 > bootstrapTotalMaxChars && { bootstrapTotalMaxChars: roundUp(total + 200) }),
  };
  const lostUnder = (settings: Settings) =>
    injectedInChat({ ...setup, settings }).reduce((sum, file) => sum + file.lostChars, 0);
  return lostUnder({ ...setup.settings, ...caps }) < lostUnder(setup.settings) ? caps : null;
}
