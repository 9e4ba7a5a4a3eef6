// A scenario is a list of changes. The simulator prices one, a profile saves one, applying compiles one into edits.
import { z } from "zod";
import { settingsSchema } from "./settings";

const name = z.string().min(1);
/** A change without `agent` is for all agents. */
const scoped = z.strictObject({ agent: name.optional() });

export const changeSchema = z.discriminatedUnion("type", [
  scoped.extend({ type: z.literal("skill"), name, enabled: z.boolean() }),
  scoped.extend({ type: z.literal("mcp-server"), name, enabled: z.boolean() }),
  scoped.extend({ type: z.literal("mcp-tool"), server: name, name, enabled: z.boolean() }),
  /** The server's `toolFilter.include`, for where its tools are not known by name. An empty list allows them all. */
  scoped.extend({ type: z.literal("mcp-include"), server: name, tools: z.array(name) }),
  scoped.extend({ type: z.literal("tool"), name, enabled: z.boolean() }),
  scoped.extend({ type: z.literal("settings"), values: settingsSchema.partial().strict() }),
  scoped.extend({ type: z.literal("model-cache"), model: name, retention: settingsSchema.shape.cacheRetention }),
  scoped.extend({ type: z.literal("cron-model"), job: name, model: name }),
  scoped.extend({ type: z.literal("bootstrap-file"), name, text: z.string() }),
]);

/** Where two changes set the same thing, the later one wins. */
export const scenarioSchema = z.object({ changes: z.array(changeSchema) });

export type Change = z.infer<typeof changeSchema>;
export type Scenario = z.infer<typeof scenarioSchema>;
