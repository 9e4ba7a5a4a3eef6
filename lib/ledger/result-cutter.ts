// OpenClaw's rules for shortening tool results: the cap on one, the budget for all, and pruning.
import type { HistoryRules, PruningRules } from "./frame";
import type { ContextWindow, Slot } from "./window";

// The lengths of the notices that OpenClaw leaves behind.
const REPLACED_CHARS = 48;
const CLEARED_CHARS = 33;
const TRUNCATED_CHARS = 69;
/** A result that the plugin has already capped must not be cut again because its estimate is a little high. */
const CAP_TOLERANCE = 1.15;

/** CJK characters count fourfold, so each adds three. */
const wideFactor = ({ piece: { item } }: Slot): number => 1 + (3 * item.wideChars) / Math.max(1, item.chars);

export class ResultCutter {
  /** Slots that are cut for one request or turn only. */
  private borrowed: Slot[] = [];
  private prunedLastRequest = false;
  private firstUnreplaced = 0;
  /** Results that no rule for the last N has cleared yet, oldest first. */
  private recent: Slot[] = [];
  private serverClears = false;

  constructor(private readonly window: ContextWindow) {}

  admit(slot: Slot, rules: HistoryRules): void {
    const cap = rules.wideCap ? rules.resultChars / wideFactor(slot) : rules.resultChars;
    if (slot.chars > cap) this.window.cut(slot, cap);
    const tokens = rules.resultTokens?.(slot.piece.item);
    if (tokens && slot.tokens > tokens * CAP_TOLERANCE) this.window.cut(slot, (slot.chars * tokens) / slot.tokens);
    if (rules.serverClearing || rules.keepResults < Number.POSITIVE_INFINITY) this.recent.push(slot);
  }

  /** After slots have left the window, what was cut to make room may fit again. */
  restart(): void {
    this.restore();
    this.serverClears = false;
  }

  apply(rules: HistoryRules, opensTurn: boolean, idleMs: number, fixedTokens: number): void {
    const { pruning } = rules;
    const due = pruning !== null && idleMs >= pruning.ttlMs;
    if (due || this.prunedLastRequest || (opensTurn && rules.overBudget === "trim-each-turn")) this.restore();
    if (this.recent.length > 0) this.clearAllButRecent(rules, fixedTokens);
    this.prunedLastRequest = due && this.prune(pruning, rules.widePruning);
    if (rules.overBudget === "replace") this.replaceOldest(rules.budgetChars);
    else if (this.window.resultChars > rules.budgetChars) this.trimOldest(rules, opensTurn);
  }

  private restore(): void {
    this.firstUnreplaced = 0;
    if (this.borrowed.length === 0) return;
    for (const slot of this.borrowed) this.window.resize(slot, slot.lastingChars);
    this.borrowed = [];
  }

  /** A result's images go with its text. */
  private shorten(slot: Slot, chars: number, lasting: boolean): void {
    if (chars < slot.chars) {
      if (lasting) this.window.cut(slot, chars);
      else {
        this.borrowed.push(slot);
        this.window.resize(slot, chars);
      }
    }
    const next = slot.piece.kind === "result" && slot.piece.item.images > 0 && this.window.slots[slot.position + 1];
    if (next && next.piece.kind === "image") this.shorten(next, 0, lasting);
  }

  private clearAllButRecent({ keepResults, serverClearing }: HistoryRules, fixedTokens: number): void {
    const { window } = this;
    let keep = keepResults;
    if (serverClearing) {
      if (!this.serverClears && window.tokens + fixedTokens > serverClearing.triggerTokens) {
        this.recent = this.recent.filter((slot) => window.holds(slot));
        const old = this.recent.slice(0, -serverClearing.keepResults);
        this.serverClears = old.reduce((sum, slot) => sum + slot.tokens, 0) >= serverClearing.minTokens;
      }
      if (this.serverClears) keep = Math.min(keep, serverClearing.keepResults);
    }
    if (this.recent.length <= keep) return;
    for (const slot of this.recent.splice(0, this.recent.length - keep)) {
      if (window.holds(slot)) this.shorten(slot, CLEARED_CHARS, true);
    }
  }

  /** Here a result counts double, with its images and details. */
  private replaceOldest(budget: number): void {
    const { window } = this;
    const size = () => window.chars + window.resultChars + window.resultImageChars + 2 * window.detailChars;
    while (size() > budget && this.firstUnreplaced < window.slots.length) {
      const slot = window.slots[this.firstUnreplaced++];
      if (slot?.piece.kind === "result") this.shorten(slot, REPLACED_CHARS, false);
    }
  }

  private trimOldest({ overBudget, budgetChars }: HistoryRules, opensTurn: boolean): void {
    const { window } = this;
    const eachTurn = overBudget === "trim-each-turn";
    let end = window.slots.length;
    while (!eachTurn && window.slots[end - 1]?.piece.item.kind === "result") end--;
    for (let at = eachTurn && opensTurn ? 0 : window.firstUnsent; at < end && window.resultChars > budgetChars; at++) {
      const slot = window.slots[at];
      if (slot?.piece.kind !== "result" || (!eachTurn && slot.sent >= 0)) continue;
      const chars = Math.max(TRUNCATED_CHARS, slot.chars - (window.resultChars - budgetChars));
      if (chars >= slot.chars) continue;
      if (eachTurn) {
        this.borrowed.push(slot);
        window.resize(slot, chars);
      } else window.cut(slot, chars);
    }
  }

  private prune(rules: PruningRules, wide: boolean): boolean {
    const { window } = this;
    const size = () => window.chars + (wide ? 3 * window.wideChars : 0);
    if (size() < rules.softChars) return false;
    const candidates = this.candidates(rules);
    let prunable = 0;
    for (const slot of candidates) {
      const trims = slot.chars > rules.trimAbove || slot.piece.item.images > 0;
      if (trims) this.shorten(slot, slot.chars > rules.trimAbove ? rules.trimTo : slot.chars, rules.lasting);
      prunable += slot.chars * (wide ? wideFactor(slot) : 1);
    }
    if (rules.hardClear && prunable >= rules.minPrunableChars) {
      for (const slot of candidates) {
        if (size() < rules.hardChars) break;
        this.shorten(slot, CLEARED_CHARS, rules.lasting);
      }
    }
    return !rules.lasting;
  }

  /** Results from before the last few replies. */
  private candidates(rules: PruningRules): Slot[] {
    const { slots } = this.window;
    let end = slots.length;
    for (let replies = 0; replies < rules.keepAssistants && end > 0; ) {
      if (slots[--end]?.piece.kind === "assistant") replies++;
    }
    const found: Slot[] = [];
    for (let at = 0; at < end; at++) {
      const slot = slots[at];
      if (slot?.piece.kind !== "result" || (slot.chars <= CLEARED_CHARS && slot.piece.item.images === 0)) continue;
      const { tool, deferred, images } = slot.piece.item;
      if (!(rules.sparesImages && images > 0) && rules.canPrune(deferred ? "tool_call" : tool)) found.push(slot);
    }
    return found;
  }
}
