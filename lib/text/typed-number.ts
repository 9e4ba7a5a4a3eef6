/** An amount as people type it: full-width digits, a currency sign, thousands commas. NaN if it is none, or negative. */
export function readTypedNumber(typed: string): number {
  const text = typed
    .normalize("NFKC")
    .replace("。", ".")
    .replace(/\p{Sc}/u, "")
    .trim();
  return /^(([1-9]\d{0,2}(,\d{3})+|\d+)\.?\d*|\.\d+)$/.test(text) ? Number(text.replaceAll(",", "")) : Number.NaN;
}
