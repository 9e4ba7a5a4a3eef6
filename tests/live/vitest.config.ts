import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const root = resolve(import.meta.dirname, "../..");
// The sandbox has a time-out for each wait. This one also covers installing OpenClaw and waiting for the lock.
const TIMEOUT_MS = 2 * 60 * 60_000;

export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["tests/live/*.test.ts", ...(process.env.CLAWBACK_LIVE_ALL ? ["tests/live/long/*.test.ts"] : [])],
    fileParallelism: false,
    reporters: "verbose",
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
  },
});
