// Splits Chinese text into words and gives their English keywords.
import glossary from "./vocabulary/glossary.json";
import modern from "./vocabulary/modern-chinese.json";
import words from "./vocabulary/words.json";

export interface ChineseWord {
  word: string;
  /** Space-separated; empty for a function word or an unknown character. */
  english: string;
  /** How far the keywords can be trusted to be what was meant. */
  certainty: number;
}

const LONGEST_WORD = 4;

interface Dictionary {
  entries: Map<string, Omit<ChineseWord, "word">>;
  simplified: Map<string, string>;
}

let loaded: Dictionary | undefined;

function load(): Dictionary {
  const entries: Dictionary["entries"] = new Map();
  const add = (list: string, certainty: (word: string) => number) => {
    for (const entry of list.split(";")) {
      const [word = "", english = ""] = entry.split(":");
      entries.set(word, { english, certainty: certainty(word) });
    }
  };
  // A lone character has many senses, and is often just a piece of a word that the glossary lacks.
  add(glossary.entries, (word) => (word.length === 1 ? 0.4 : 0.8));
  add(Object.values(modern).join(";"), (word) => (word.length === 1 ? 0.8 : 1));
  add(words.stopWords.replaceAll(" ", ";"), () => 0);
  const simplified = new Map([...glossary.traditional].map((form, at) => [form, glossary.simplified.charAt(at)]));
  return { entries, simplified };
}

/** Takes a run of Han characters, and finds the split with the fewest and best-known words. */
export function splitChinese(run: string): ChineseWord[] {
  loaded ??= load();
  const { entries, simplified } = loaded;
  const text = run.replace(/./g, (character) => simplified.get(character) ?? character);
  const cost = new Float64Array(text.length + 1);
  const wordLength = new Uint8Array(text.length);
  for (let at = text.length - 1; at >= 0; at--) {
    cost[at] = Number.POSITIVE_INFINITY;
    for (let length = 1; length <= LONGEST_WORD && at + length <= text.length; length++) {
      const entry = entries.get(text.slice(at, at + length));
      if (!entry && length > 1) continue;
      const own = entry ? 2 - (entry.certainty || 0.9) : 2;
      const total = own + (cost[at + length] ?? 0);
      if (total > (cost[at] ?? 0)) continue;
      cost[at] = total;
      wordLength[at] = length;
    }
  }
  const found: ChineseWord[] = [];
  for (let at = 0; at < text.length; at += wordLength[at] ?? 1) {
    const word = text.slice(at, at + (wordLength[at] ?? 1));
    found.push({ word, ...(entries.get(word) ?? { english: "", certainty: 0.4 }) });
  }
  return found;
}
