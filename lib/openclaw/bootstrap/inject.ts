// What the model is sent of each bootstrap file. Pure, and with no tokenizer.
import type { Settings } from "../settings";
import type { BootstrapFile } from "../setup";
import { has } from "../versions";
import { clipPieces, cutFile, joinPieces, type Piece } from "./cut";
import { baseName, type Run, runLoads } from "./loading";
import { charsIn, type Range, tokensIn } from "./slices";

export interface InjectedFile {
  name: string;
  path: string;
  missing: boolean;
  /** These three are as OpenClaw's own report counts them, so `injectedChars` includes the markers. */
  rawChars: number;
  injectedChars: number;
  truncated: boolean;
  text: string;
  /** The parts of the file that the model sees, in order and apart. */
  kept: Range[];
  /** The characters that it does not see. */
  lostChars: number;
  /** The most that the file could have had, and what set that. */
  cap: number;
  capBy: "file" | "total" | "user-file";
  textTokens: number;
  /** With the heading that names the file's path. */
  tokens: number;
}

const USER_FILE_MAX_CHARS = 4000;
/** With less than this left of the total, loading stops. */
const MIN_BUDGET_CHARS = 64;
/** Paths and markers are mostly punctuation and numbers. */
const MARKER_CHARS_PER_TOKEN = 3.3;

function clampPieces(pieces: Piece[], budget: number): Piece[] {
  if (joinPieces(pieces).length <= budget) return pieces;
  return budget <= 3 ? clipPieces(pieces, budget) : [...clipPieces(pieces, budget - 1), { text: "…" }];
}

/** Ranges with only white space between them become one. */
function mergeRanges(ranges: Range[], text: string): Range[] {
  const merged: Range[] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && text.slice(last[1], start).trim() === "") last[1] = Math.max(last[1], end);
    else if (end > start) merged.push([start, end]);
  }
  return merged;
}

function capOf(file: BootstrapFile, settings: Settings, version: string, left: number) {
  const userCap = baseName(file) === "USER.md" && has(version, "slimBootstrap") ? USER_FILE_MAX_CHARS : Infinity;
  const cap = Math.min(settings.bootstrapMaxChars, userCap, left);
  const capBy = cap === userCap ? "user-file" : cap === settings.bootstrapMaxChars ? "file" : "total";
  return { cap, capBy } as const;
}

function describe(file: BootstrapFile, pieces: Piece[]): Omit<InjectedFile, "cap" | "capBy"> {
  const raw = file.text?.trimEnd() ?? "";
  const text = joinPieces(pieces);
  const kept = mergeRanges(
    pieces.flatMap(({ range }) => (range ? [range] : [])),
    raw,
  );
  const textTokens = pieces.reduce(
    (sum, piece) => sum + (piece.range ? tokensIn(file, piece.range) : piece.text.length / MARKER_CHARS_PER_TOKEN),
    0,
  );
  return {
    name: file.name,
    path: file.path,
    missing: file.text === null,
    rawChars: raw.length,
    injectedChars: text.length,
    truncated: text.length < raw.length,
    text,
    kept,
    lostChars: raw.length - charsIn(kept),
    textTokens,
    tokens: text === "" ? 0 : textTokens + `## ${file.path}\n`.length / MARKER_CHARS_PER_TOKEN,
  };
}

/** The files that a run loads, in budget order. One that the total leaves no room for has no text. */
export function injectBootstrap(
  files: readonly BootstrapFile[],
  settings: Settings,
  version: string,
  run: Run,
): InjectedFile[] {
  let left = settings.bootstrapTotalMaxChars;
  return files
    .filter((file) => runLoads(file, settings, version, run))
    .map((file) => {
      if (file.text !== null && left < MIN_BUDGET_CHARS) left = 0;
      const limit = capOf(file, settings, version, left);
      const whole: Piece[] =
        file.text === null
          ? [{ text: `[MISSING] Expected at: ${file.path}` }]
          : cutFile(file.text.trimEnd(), baseName(file), limit.cap, version);
      const pieces = clampPieces(whole, left);
      left -= joinPieces(pieces).length;
      // Outside a first chat, BOOTSTRAP.md is taken out again, after it has drawn on the total.
      const firstChat = file.text !== null && run.trigger === "chat";
      const withheld = file.name === "BOOTSTRAP.md" && has(version, "conditionalBootstrap") && !firstChat;
      return { ...describe(file, withheld ? [] : pieces), ...limit };
    });
}
