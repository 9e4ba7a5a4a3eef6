// Where the plugin and its data live in an OpenClaw state directory.
import { join } from "node:path";
import { PLUGIN_ID } from "./options";

/** OpenClaw finds plugins here by itself, so no path is written that a move could break. */
export const pluginDir = (stateDir: string): string => join(stateDir, "extensions", PLUGIN_ID);

/** The uses of skills that Clawback found in the logs when it installed the plugin. */
export const seedFile = (stateDir: string): string => join(pluginDir(stateDir), "past-uses.jsonl");

export const pluginDataDir = (stateDir: string): string => join(stateDir, PLUGIN_ID);

/** The uses that the plugin has seen since. */
export const learnedFile = (stateDir: string): string => join(pluginDataDir(stateDir), "learned-uses.jsonl");
