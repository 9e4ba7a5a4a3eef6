/** A fast 53-bit hash, never 0. It tells records apart; it is no defence against someone who looks for collisions. */
export function hashText(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (Math.imul(high, 0xc2b2ae35) >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}
