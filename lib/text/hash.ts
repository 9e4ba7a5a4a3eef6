// A fast 53-bit hash. It tells records apart; it is no defence against someone who looks for collisions.

export class Hash {
  private low = 0x511c9dc5;
  private high = 0x2545f491;

  private mix(bits: number): void {
    const low = Math.imul(this.low ^ bits, 0x9e3779b1);
    const high = Math.imul(this.high ^ bits, 0x85ebca6b);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13);
  }

  text(text: string): this {
    const { length } = text;
    for (let at = 0; at < length; at++) this.mix(String.prototype.charCodeAt.call(text, at));
    this.mix(~length);
    return this;
  }

  /** Fractions are ignored. */
  integer(value: number): this {
    this.mix(value | 0);
    this.mix((value / 2 ** 32) | 0);
    return this;
  }

  /** Never 0. More can be added afterwards. */
  value(): number {
    return (Math.imul(this.high, 0xc2b2ae35) >>> 11) * 2 ** 32 + (this.low >>> 0) || 1;
  }
}

export const hashText = (text: string): number => new Hash().text(text).value();
