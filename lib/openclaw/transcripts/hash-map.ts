/** From hashes to 32-bit integers. Unlike a `Map`, it allocates nothing for each entry and can be stored as it is. */
export class HashMap {
  /** Entries in the order of insertion. */
  private hashes = new Float64Array(64);
  private values = new Int32Array(64);
  /** Open addressing; each slot holds an entry's position plus one. */
  private slots = new Int32Array(128);
  size = 0;

  static of(hashes: Float64Array, values: Int32Array): HashMap {
    const map = new HashMap();
    hashes.forEach((hash, at) => {
      map.set(hash, values[at] ?? 0);
    });
    return map;
  }

  private slotOf(hash: number): number {
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (let entry = slots[slot]; entry && hashes[entry - 1] !== hash; entry = slots[slot]) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const { hashes, values, size } = this;
    this.hashes = new Float64Array(size * 4);
    this.values = new Int32Array(size * 4);
    this.slots = new Int32Array(size * 8);
    this.hashes.set(hashes);
    this.values.set(values);
    for (let at = 0; at < size; at++) this.slots[this.slotOf(hashes[at] ?? 0)] = at + 1;
  }

  get(hash: number): number | undefined {
    const entry = this.slots[this.slotOf(hash)];
    return entry ? this.values[entry - 1] : undefined;
  }

  set(hash: number, value: number): void {
    if (this.size === this.hashes.length) this.grow();
    const slot = this.slotOf(hash);
    const entry = this.slots[slot] || ++this.size;
    this.slots[slot] = entry;
    this.hashes[entry - 1] = hash;
    this.values[entry - 1] = value;
  }

  toArrays(): [hashes: Float64Array, values: Int32Array] {
    return [this.hashes.subarray(0, this.size), this.values.subarray(0, this.size)];
  }
}
