import type { Usage } from "../ledger/facts";
import { UserError } from "../text/text";

/** Dollars per million tokens, by `provider/model`. Zero is a price. */
export type UserPrices = Record<string, Usage>;

const HIGHEST_PRICE = 100_000;

function amount(typed: unknown, blank?: number): number {
  // NFKC turns the full-width digits and signs of a Chinese keyboard into plain ones.
  const text = String(typed ?? "")
    .normalize("NFKC")
    .replace("。", ".")
    .replace("$", "")
    .trim();
  if (text === "" && blank !== undefined) return blank;
  const value = /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(text) ? Number(text) : Number.NaN;
  if (value <= HIGHEST_PRICE) return value;
  throw new UserError({
    en: `“${text}” is not a price. Give dollars per million tokens, from 0 to 100000, such as 3 or 0.25.`,
    zh: `“${text}”不是有效的价格。请填写每百万 token 的美元价格（0 到 100000），例如 3 或 0.25。`,
  });
}

/** A price as typed into a form. A cache price left blank is the input price. */
export function parseUserPrice(typed: Partial<Record<keyof Usage, unknown>>): Usage {
  const input = amount(typed.input);
  return {
    input,
    output: amount(typed.output),
    cacheRead: amount(typed.cacheRead, input),
    cacheWrite: amount(typed.cacheWrite, input),
  };
}
