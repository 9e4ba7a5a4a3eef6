// The plugin's settings as the dashboard edits them. They travel in its URL, so they hold no secret.
import { z } from "zod";

const positive = z.number().int().positive();

export const choicesSchema = z.object({
  router: z.object({
    enabled: z.boolean(),
    topK: positive,
    minScore: z.number().min(0).max(1),
    alwaysOn: z.array(z.string()),
    namesIndex: z.boolean(),
    embeddings: z
      .object({
        url: z.string(),
        model: z.string(),
        /** The environment variable that holds the key; empty where there is none, or the config holds it directly. */
        keyVariable: z.string(),
      })
      .nullable(),
  }),
  guard: z.object({ resultCaps: z.record(z.string().min(1), positive), maxFailedRepeats: positive.nullable() }),
});

export type PluginChoices = z.infer<typeof choicesSchema>;
