// The command line's options, and the seeded randomness that makes the same options give the same bytes.
import { parseArgs } from "node:util";

export const { values: args } = parseArgs({
  options: { out: { type: "string" }, mb: { type: "string" }, seed: { type: "string" } },
});

let state = Number(args.seed) | 0;
export function u32() {
  state = (state + 0x9e3779b9) | 0;
  let x = state;
  x = Math.imul(x ^ (x >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}
export const rand = () => u32() / 2 ** 32;
export const int = (lo, hi) => lo + Math.floor(rand() * (hi - lo + 1));
export const pick = (list) => list[int(0, list.length - 1)];
export const skewed = (list) => list[Math.floor(rand() ** 2.2 * list.length)]; // early entries are common
export const pareto = (min, alpha, max) => Math.min(max, Math.floor(min / (1 - rand()) ** (1 / alpha)));
export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
export const hex = () => u32().toString(16).padStart(8, "0");
export const uuid = () => `${hex()}-${hex().slice(4)}-4${hex().slice(5)}-a${hex().slice(5)}-${hex()}${hex().slice(4)}`;
