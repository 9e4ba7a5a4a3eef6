// Seeded chance, so that the demo tells the same story every time.

export interface Random {
  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<const Choices extends readonly [unknown, ...unknown[]]>(choices: Choices): Choices[number];
  hex(digits: number): string;
  uuid(): string;
}

const MODULUS = 2 ** 31 - 1;

export function seeded(seed: number): Random {
  let state = seed;
  // Park and Miller's generator; the product stays within the integers that a double holds exactly.
  const next = () => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  const hex = (digits: number) => Array.from({ length: digits }, () => between(0, 15).toString(16)).join("");
  return {
    between,
    hex,
    chance: (probability) => next() < probability,
    pick: (choices) => choices[between(0, choices.length - 1)] ?? choices[0],
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`,
  };
}

/** Lines from `line`, until they fill about `chars` characters. */
export function fill(chars: number, line: (index: number) => string): string {
  let text = "";
  for (let index = 0; text.length < chars; index++) text += `${line(index)}\n`;
  return text;
}
