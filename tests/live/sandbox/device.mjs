// The gateway's device key, fixed so that heartbeats fall just after the hour and the half hour.
import { createHash, createPrivateKey, createPublicKey } from "node:crypto";

const PKCS8_ED25519_HEADER = "302e020100300506032b657004220420";
const SEED = "0000010a".padEnd(64, "0");
const MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const privateKey = createPrivateKey({
  key: Buffer.from(PKCS8_ED25519_HEADER + SEED, "hex"),
  format: "der",
  type: "pkcs8",
});
export const DEVICE_KEYS = { privateKey, publicKey: createPublicKey(privateKey) };

const sha256 = (data) => createHash("sha256").update(data).digest();

function isActive(time, { start = "00:00", end = "24:00" } = {}) {
  const clock = new Date(time).toISOString().slice(11, 16);
  return start < end ? clock >= start && clock < end : clock >= start || clock < end;
}

/** When the main agent's heartbeat timer next fires: the interval's phase is a hash of the device id. */
export function nextHeartbeat({ every, activeHours }, after) {
  const interval = Number.parseFloat(every) * MS[every.at(-1)];
  if (!interval) return Infinity;
  const deviceId = sha256(Buffer.from(DEVICE_KEYS.publicKey.export({ format: "jwk" }).x, "base64url")).toString("hex");
  const phase = sha256(`${deviceId}:main`).readUInt32BE(0) % interval;
  let due = after - ((after - phase) % interval) + interval;
  while (!isActive(due, activeHours)) due += interval;
  return due;
}
