// One line of the board: something that can be switched, what it costs, and how much it is used.
import type { SkillGate } from "../../openclaw/setup";
import type { Use } from "../../replay/uses";
import type { Switch } from "../changes";

export interface BoardRow {
  /** Short and stable, for the URL. */
  id: string;
  tab: Switch["type"];
  name: string;
  /** The switch as it stands today; null for what no switch can change. */
  switch: Switch | null;
  /** A skill's description, or the server that a tool belongs to. */
  detail: string;
  /** Why the model is not offered it; `over-cap` and `deferred` apply although it is on. */
  absence: SkillGate | "over-cap" | "deferred" | "mcporter" | "misplaced" | null;
  absenceDetail: string;
  /** Tokens that it adds to a request while it is in the prompt; null if unknown. */
  tokens: number | null;
  /** The size is a guess. */
  guessed: boolean;
  /** Dollars over the period for being in the prompt, and for what it returned. */
  promptUsd: number;
  resultsUsd: number;
  use: Use;
  /** Its description's length, where cutting it down would save something. */
  overlong: { chars: number; tokens: number; usd: number } | null;
}

/** Enough for a sentence on what it does and one on when to use it. */
export const SHORT_DESCRIPTION_CHARS = 200;

/** Tokens that it adds to each request today. */
export const sentTokens = (row: BoardRow): number =>
  row.switch?.enabled !== false && !row.absence ? (row.tokens ?? 0) : 0;
