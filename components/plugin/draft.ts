"use client";
// The settings being tried. They live in the URL until they are applied.
import { useUrlParam } from "@/components/ui/url-state";
import { sameJson } from "@/lib/openclaw/config/json";
import { choicesSchema, type PluginChoices } from "@/lib/plugin/choices-schema";
import type { PluginStatus } from "./api";

function parse(text: string): PluginChoices | undefined {
  try {
    return choicesSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function useDraft({ state, choices: saved }: PluginStatus) {
  const [text, setText] = useUrlParam("settings");
  const start = state === "absent" ? { ...saved, router: { ...saved.router, enabled: true } } : saved;
  const choices = parse(text) ?? start;
  const set = (next: PluginChoices) => setText(sameJson(next, start) ? "" : JSON.stringify(next));
  return {
    choices,
    changed: !sameJson(choices, start),
    setRouter: (part: Partial<PluginChoices["router"]>) => set({ ...choices, router: { ...choices.router, ...part } }),
    setGuard: (part: Partial<PluginChoices["guard"]>) => set({ ...choices, guard: { ...choices.guard, ...part } }),
    discard: () => setText(""),
  };
}

export type Draft = ReturnType<typeof useDraft>;
