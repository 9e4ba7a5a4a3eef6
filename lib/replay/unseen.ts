// What the model would no longer have seen in the user's chats: whatever a scenario cuts further or drops sooner.
import type { Step } from "../ledger/steps";
import type { Slot } from "../ledger/window";
import { injectedFiles } from "../openclaw/runs/prompt-files";
import type { Scenario } from "../openclaw/scenario";
import type { AgentSetup } from "../openclaw/setup";
import { agentsOf, type ReplaySession } from "./agents";
import type { ComparisonDetail, History } from "./outcome";
import { applyScenario } from "./state";

// Each item has four numbers: when a chat request last carried its text and at what size, then the same for its images.
const TIME = 0;
const TOKENS = 1;
const IMAGES = 2;
const PER_ITEM = 4;

export class Sightings {
  readonly bySession = new Map<ReplaySession, Float64Array>();

  follow(session: ReplaySession) {
    const seen = this.bySession.get(session) ?? new Float64Array(session.record.conversation.items.length * PER_ITEM);
    this.bySession.set(session, seen);
    const lastChat: number[] = [];
    let latest = 0;
    return {
      request({ trigger, time }: Step): void {
        if (trigger === "chat") latest = time;
        lastChat.push(latest);
      },
      span({ piece, sent }: Slot, end: number): void {
        if (sent === 0 || piece.index < 0 || piece.kind === "thinking") return;
        const at = piece.index * PER_ITEM + (piece.kind === "image" ? IMAGES : 0);
        seen[at + TIME] = lastChat[end - 1] ?? 0;
        seen[at + TOKENS] = sent;
      },
    };
  }
}

/** Tokens lost from the sighting at `at`. What a lever took out altogether, such as a retry, was never needed. */
function lostTokens(before: Float64Array, after: Float64Array, at: number): number {
  const [then, now] = [before[at + TOKENS] ?? 0, after[at + TOKENS] ?? 0];
  if (now === 0) return 0;
  return (after[at + TIME] ?? 0) < (before[at + TIME] ?? 0) ? then : then - now;
}

function bootstrapChars(setup: AgentSetup): number {
  const files = injectedFiles(null, { setup, trigger: "chat" }, setup.version.version);
  return [...files.values()].reduce((sum, { chars }) => sum + chars, 0);
}

export function unseenIn(
  history: History,
  scenario: Scenario,
  before: Sightings,
  after: Sightings,
): ComparisonDetail["unseen"] {
  const unseen = { resultTokens: 0, results: 0, images: 0, messages: 0, bootstrapChars: 0 };
  for (const [session, then] of before.bySession) {
    const now = after.bySession.get(session) ?? then;
    const { items } = session.record.conversation;
    for (let index = 0; index < items.length; index++) {
      const at = index * PER_ITEM;
      const lost = lostTokens(then, now, at);
      const losesImages =
        (now[at + IMAGES + TOKENS] ?? 0) > 0 && (now[at + IMAGES + TIME] ?? 0) < (then[at + IMAGES + TIME] ?? 0);
      const item = lost >= 1 || losesImages ? items[index] : undefined;
      if (item?.trigger !== "chat") continue;
      if (losesImages) unseen.images += item.images;
      if (lost < 1) continue;
      if (item.kind !== "result") unseen.messages++;
      else {
        unseen.results++;
        unseen.resultTokens += Math.round(lost);
      }
    }
  }
  for (const { current } of agentsOf(history)) {
    unseen.bootstrapChars += Math.max(0, bootstrapChars(current) - bootstrapChars(applyScenario(current, scenario)));
  }
  return unseen;
}
