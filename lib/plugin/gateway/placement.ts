// Puts each offer where it leaves the provider's cache intact.
//
// OpenClaw adds a hook's text to the user's message for one turn only. Every cache entry of that turn then holds text
// that the next turn lacks, and the whole history is written again. So, as a request's texts go by in order:
// - where a runtime-context message follows, which is sent after the last cache breakpoint, the offer moves onto it;
// - wherever an offer has landed, it is put back for as long as the conversation up to there is sent unchanged.
import { digest } from "../digest";
import { type ListedSkill, OFFER_CLOSE, OFFER_OPEN, offerBlock, offerLine, repeatLine } from "../wording";
import { Recent } from "./recent";

const RUNTIME_CONTEXT = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>";

interface Offer {
  skills: ListedSkill[];
  runtimeContextFollows: boolean;
  /** Its session has begun another turn. Until then, the same words without the offer are another agent's. */
  past: boolean;
}

/** One request. OpenClaw passes all of its texts through `place` without yielding in between. */
interface Pass {
  prefix: string;
  afterRuntimeContext: boolean;
  moving: Offer | null;
  shown: Set<string>;
}

export function createPlacement() {
  const issued = new Recent<Offer>(500);
  const latest = new Recent<Offer>(500);
  const landed = new Recent<Offer>(10_000);
  let current: Pass | null = null;

  function beginPass(): Pass {
    const pass: Pass = { prefix: "", afterRuntimeContext: false, moving: null, shown: new Set() };
    queueMicrotask(() => {
      current = null;
      if (pass.moving) pass.moving.runtimeContextFollows = false;
    });
    return pass;
  }

  /** Finds an offer of ours, as opposed to text that only looks like one. */
  function offerIn(text: string): { offer: Offer; rest: string } | null {
    const start = text.lastIndexOf(`\n\n${OFFER_OPEN}`);
    if (start < 0) return null;
    const end = text.indexOf(OFFER_CLOSE, start) + OFFER_CLOSE.length;
    const offer = issued.get(text.slice(start + 2, end));
    return offer ? { offer, rest: text.slice(0, start) + text.slice(end) } : null;
  }

  function render({ skills }: Offer, shown: Set<string>): string {
    const lines = skills.map((skill) => (shown.has(offerLine(skill)) ? repeatLine(skill) : offerLine(skill)));
    for (const skill of skills) shown.add(offerLine(skill));
    return offerBlock(lines);
  }

  return {
    /** The text for the prompt hook to append. It is complete, in case `place` never sees it. */
    beginTurn(session: string, skills: ListedSkill[]): string | null {
      const previous = latest.get(session);
      if (previous) previous.past = true;
      if (skills.length === 0) return null;
      const block = offerBlock(skills.map(offerLine));
      const offer = { skills, runtimeContextFollows: false, past: false };
      issued.set(block, offer);
      latest.set(session, offer);
      return block;
    },

    expectRuntimeContext(prompt: string): void {
      const found = offerIn(prompt);
      if (found) found.offer.runtimeContextFollows = true;
    },

    place(text: string): string {
      current ??= beginPass();
      const pass = current;
      const found = offerIn(text);
      const own = found?.rest ?? text;
      const isRuntimeContext = own.startsWith(RUNTIME_CONTEXT);
      pass.prefix = digest(pass.prefix, own);

      const kept = landed.get(pass.prefix);
      let offer = found?.offer ?? (kept?.past ? kept : undefined);
      if (found?.offer.runtimeContextFollows && !pass.afterRuntimeContext) {
        pass.moving = found.offer;
        offer = undefined;
      } else if (isRuntimeContext && pass.moving) {
        offer = pass.moving;
        pass.moving = null;
      }
      pass.afterRuntimeContext = isRuntimeContext;
      if (!offer) return own;
      landed.set(pass.prefix, offer);
      return `${own}\n\n${render(offer, pass.shown)}`;
    },
  };
}
