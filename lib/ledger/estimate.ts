// Estimates o200k tokens from character classes. A small state machine follows how that tokenizer splits text into
// words, numbers and punctuation, and long texts are only sampled.

/** Tokens that a character adds, by what it does. Fitted by least squares; docs/importing.md has the errors. */
const COST = {
  wordAfterSpace: 1,
  wordAfterJoiner: 0.11,
  wordAfterComma: 0.86,
  wordAfterMark: 0.83,
  wordAfterDigit: 1,
  wordAtLineStart: 1.2,
  camelHump: 0.72,
  earlyHump: 1.71,
  capitalRun: 0.06,
  lowerAfterCapitals: 2,
  lateGluedLetter: 0.26,
  thirdConsonant: 0.18,
  digitGroup: 1,
  digitAfterSpace: 2,
  indent: 1,
  lineBreak: 1,
  firstMark: 1,
  laterMark: 0.29,
  ruleMark: 0.07,
  firstHan: 1.64,
  han: 0.64,
  syllable: 0.68,
  wideMark: 0.83,
  foreignLetter: 0.36,
  symbol: 0.44,
  free: 0,
};

/** The first that matches is a character's class. */
const CLASS_PATTERNS = {
  vowel: /[aeiouy]/,
  consonant: /[a-z]/,
  capital: /[A-Z]/,
  digit: /\d/,
  space: /[ \t]/,
  newline: /[\r\n]/,
  rule: /[-=*#]/,
  joiner: /[._('/]/,
  comma: /,/,
  mark: /[!-~]/,
};
const WIDE_CLASSES = ["han", "syllable", "wideMark"] as const;
type CharClass = keyof typeof CLASS_PATTERNS | (typeof WIDE_CLASSES)[number] | "foreign" | "symbol";
const CLASSES = [...Object.keys(CLASS_PATTERNS), "foreign", "symbol", ...WIDE_CLASSES] as CharClass[];
const FIRST_WIDE_CLASS = CLASSES.length - WIDE_CLASSES.length;

const RANGES: [from: number, to: number, CharClass][] = [
  [0x00c0, 0x1fff, "foreign"],
  [0x2e80, 0x303f, "wideMark"],
  [0x3040, 0x33ff, "syllable"],
  [0x3400, 0x9fff, "han"],
  [0xac00, 0xd7af, "syllable"],
  [0xf900, 0xfaff, "han"],
  [0xff00, 0xffef, "wideMark"],
];

/** The piece of text that the machine is in. */
interface State {
  piece: "word" | "capitals" | "number" | "space" | "newline" | "marks" | "han" | "other";
  length: number;
  /** Words: consonants in a row. */
  consonants: number;
  /** Words: no space came before it, so the vocabulary is less likely to have it whole. */
  glued: boolean;
  /** Marks: the class of the last one. */
  last: CharClass | null;
}
type Step = [keyof typeof COST, State];

const LONG_WORD = 6;

const piece = (name: State["piece"], length = 1, rest: Partial<State> = {}): State => ({
  piece: name,
  length,
  consonants: 0,
  glued: false,
  last: null,
  ...rest,
});

function wordStartCost({ piece: before, length, last }: State): keyof typeof COST {
  if (before === "space") return "wordAfterSpace";
  if (before === "number") return "wordAfterDigit";
  if (before === "word") return length > 2 ? "camelHump" : "earlyHump";
  if (before !== "marks" || length > 1) return "wordAtLineStart";
  return last === "joiner" ? "wordAfterJoiner" : last === "comma" ? "wordAfterComma" : "wordAfterMark";
}

function letterStep(state: State, next: CharClass): Step {
  const capital = next === "capital";
  if (capital && state.piece === "capitals") return ["capitalRun", { ...state, length: 2 }];
  const consonants = next === "vowel" || capital ? 0 : Math.min(state.consonants + 1, 3);
  if (capital || (state.piece !== "word" && state.piece !== "capitals")) {
    const glued = state.piece !== "space";
    return [wordStartCost(state), piece(capital ? "capitals" : "word", 1, { consonants, glued })];
  }
  const word = piece("word", Math.min(state.length + 1, LONG_WORD), { consonants, glued: state.glued });
  if (state.piece === "capitals" && state.length > 1) return ["lowerAfterCapitals", { ...word, length: 2 }];
  if (consonants === 3) return ["thirdConsonant", word];
  return [state.glued && state.length === LONG_WORD ? "lateGluedLetter" : "free", word];
}

function markStep(state: State, last: CharClass): Step {
  // A mark after a space takes that space with it, and so can't also lead a word.
  if (state.piece !== "marks") return ["firstMark", piece("marks", state.piece === "space" ? 2 : 1, { last })];
  const marks = piece("marks", Math.min(state.length + 1, 3), { last });
  if (last === "rule" && state.last === "rule") return ["ruleMark", marks];
  return [state.length < 3 ? "free" : "laterMark", marks];
}

function step(state: State, next: CharClass): Step {
  switch (next) {
    case "vowel":
    case "consonant":
    case "capital":
      return letterStep(state, next);
    case "digit":
      if (state.piece === "number" && state.length < 3) return ["free", piece("number", state.length + 1)];
      return [state.piece === "space" ? "digitAfterSpace" : "digitGroup", piece("number")];
    case "space":
      if (state.piece !== "space") return ["free", piece("space")];
      return [state.length === 1 ? "indent" : "free", piece("space", 2)];
    case "newline":
      return [state.piece === "marks" || state.piece === "newline" ? "free" : "lineBreak", piece("newline")];
    case "han":
      return [state.piece === "han" ? "han" : "firstHan", piece("han")];
    case "syllable":
      return [next, piece("han")];
    case "wideMark":
      return [next, piece("marks", 2)];
    case "foreign":
      return ["foreignLetter", piece("word")];
    case "symbol":
      return [next, piece("other")];
    default:
      return markStep(state, next);
  }
}

// A table entry holds the next state in its low bits. Above them is what the step adds: hundredths of a token, and
// above those whether the character is wide. One scan is short enough for both sums to share an integer.
const STATE_BITS = 11;
const COST_BITS = 18;

/** Tabulates `step`. A state is the offset of its row, so the scan needs one look-up per character. */
function compile(): Int32Array {
  const states = [piece("newline")];
  const rows = new Map([[JSON.stringify(states[0]), 0]]);
  const table: number[] = [];
  for (const state of states) {
    for (const [index, charClass] of CLASSES.entries()) {
      const [name, next] = step(state, charClass);
      const key = JSON.stringify(next);
      const row = rows.get(key) ?? states.push(next) - 1;
      rows.set(key, row);
      const adds = Math.round(COST[name] * 100) | (Number(index >= FIRST_WIDE_CLASS) << COST_BITS);
      table.push((adds << STATE_BITS) | (row * CLASSES.length));
    }
  }
  return Int32Array.from(table);
}

function classTable(): Uint8Array {
  const table = new Uint8Array(0x10000).fill(CLASSES.indexOf("symbol"));
  const patterns = Object.values(CLASS_PATTERNS);
  for (let code = 0; code < 128; code++) {
    const index = patterns.findIndex((pattern) => pattern.test(String.fromCharCode(code)));
    if (index >= 0) table[code] = index;
  }
  for (const [from, to, name] of RANGES) table.fill(CLASSES.indexOf(name), from, to + 1);
  return table;
}

const CLASS_OF = classTable();
const STEPS = compile();

export interface TextEstimate {
  tokens: number;
  /** About how many of the characters are CJK. */
  wideChars: number;
}

const WINDOW_CHARS = 96;
/** Read before each window without being counted, to learn what the window starts in. */
const LEAD_IN_CHARS = 6;
const GOLDEN_RATIO = 0.6180339887;

function scan(text: string, from: number, to: number, sum: TextEstimate): void {
  // Bundlers turn a module's constants into variables, which would be loaded again for every character.
  const classOf = CLASS_OF;
  const steps = STEPS;
  const stateMask = (1 << STATE_BITS) - 1;
  let entry = 0;
  let added = 0;
  for (let at = Math.max(0, from - LEAD_IN_CHARS); at < to; at++) {
    // Strings come in too many inner forms for V8 to inline `text.charCodeAt`.
    entry = steps[(entry & stateMask) + (classOf[String.prototype.charCodeAt.call(text, at)] as number)] as number;
    if (at >= from) added += entry >> STATE_BITS;
  }
  sum.tokens += (added & ((1 << COST_BITS) - 1)) / 100;
  sum.wideChars += added >> COST_BITS;
}

/** The sample grows with the square root of the length: all of 1,200 characters, 5,200 of 30,000. */
const sampleChars = (length: number): number => 30 * Math.sqrt(length);

export function estimateText(text: string): TextEstimate {
  const sum = { tokens: 0, wideChars: 0 };
  const windows = Math.ceil(sampleChars(text.length) / WINDOW_CHARS);
  let scale = 1;
  if (windows * (WINDOW_CHARS + LEAD_IN_CHARS) >= text.length) {
    scan(text, 0, text.length, sum);
  } else {
    const stride = text.length / windows;
    for (let window = 0; window < windows; window++) {
      // An uneven offset keeps the windows from falling in step with lines of equal length.
      const from = Math.floor(window * stride + ((window * GOLDEN_RATIO) % 1) * (stride - WINDOW_CHARS));
      scan(text, from, from + WINDOW_CHARS, sum);
    }
    scale = stride / WINDOW_CHARS;
  }
  return { tokens: Math.round(sum.tokens * scale), wideChars: Math.round(sum.wideChars * scale) };
}
