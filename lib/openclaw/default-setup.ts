import { defaultSettings } from "./config/defaults";
import type { AgentSetup, VersionGuess } from "./setup";

/** The setup of an agent of which nothing is known but its transcripts. */
export function defaultSetup(agent: string, version: VersionGuess): AgentSetup {
  return {
    agent,
    since: 0,
    version,
    hasConfig: false,
    settings: defaultSettings(version.version),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    subscription: false,
    anthropicAuth: null,
    models: {},
    bootstrap: [],
    skills: [],
    servers: [],
    deniedTools: [],
    cronJobs: [],
    heartbeatChecklistTokens: 0,
  };
}
