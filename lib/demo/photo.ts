// A blank PNG of the size to which OpenClaw scales a photo. It costs as many tokens as a real one, in 300 bytes.
import { crc32, deflateSync } from "node:zlib";

const WIDTH = 1200;
const HEIGHT = 900;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

const ONE_BIT_GREY = Buffer.from([1, 0, 0, 0, 0]);
const png = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  chunk("IHDR", Buffer.concat([uint32(WIDTH), uint32(HEIGHT), ONE_BIT_GREY])),
  chunk("IDAT", deflateSync(Buffer.alloc((WIDTH / 8 + 1) * HEIGHT))),
  chunk("IEND", Buffer.alloc(0)),
]);

export const PHOTO = { type: "image", mimeType: "image/png", data: png.toString("base64") };
export const PHOTO_TOKENS = (WIDTH * HEIGHT) / 750;
