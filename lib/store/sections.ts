// Several typed arrays in one blob. They are read back as views, without copying.

const padded = (length: number): number => Math.ceil(length / 8) * 8;

export const jsonSection = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));

export function packSections(sections: ArrayBufferView[]): Uint8Array {
  const packed = new Uint8Array(sections.reduce((sum, section) => sum + 8 + padded(section.byteLength), 0));
  const view = new DataView(packed.buffer);
  let at = 0;
  for (const section of sections) {
    view.setUint32(at, section.byteLength, true);
    packed.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), at + 8);
    at += 8 + padded(section.byteLength);
  }
  return packed;
}

/** Gives the sections in the order in which they were packed. */
export class SectionReader {
  private at: number;
  private readonly buffer: ArrayBufferLike;

  constructor(packed: Uint8Array) {
    this.buffer = packed.buffer;
    this.at = packed.byteOffset;
  }

  private next(): { from: number; bytes: number } {
    const bytes = new DataView(this.buffer).getUint32(this.at, true);
    const from = this.at + 8;
    this.at = from + padded(bytes);
    return { from, bytes };
  }

  integers(): Int32Array {
    const { from, bytes } = this.next();
    return new Int32Array(this.buffer, from, bytes / 4);
  }

  floats(): Float64Array {
    const { from, bytes } = this.next();
    return new Float64Array(this.buffer, from, bytes / 8);
  }

  json<T>(): T {
    const { from, bytes } = this.next();
    return JSON.parse(Buffer.from(this.buffer, from, bytes).toString());
  }
}
