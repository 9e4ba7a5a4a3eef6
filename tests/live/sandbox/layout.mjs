// Paths, ports and environment as they are inside the sandbox.
export const STATE_DIR = "/home/demo/.openclaw";
export const WORKSPACE = `${STATE_DIR}/workspace`;
export const CLOCK_FILE = "/tmp/clock-offset";
export const PROVIDER_PORT = 18080;
export const GATEWAY_PORT = 18789;
export const GATEWAY_TOKEN = "demo-gateway-token";
/** How long any one wait may take. Generous, so that a busy machine is slow and not wrong. */
export const PATIENCE_MS = 600_000;

export const USER_ENV = {
  HOME: "/home/demo",
  USER: "demo",
  SHELL: "/bin/bash",
  TZ: "UTC",
  PATH: "/opt/node/bin:/opt/app/node_modules/.bin:/usr/bin:/bin",
  NODE_OPTIONS: "--import=/opt/clawback/tests/live/sandbox/clock.mjs",
  NODE_COMPILE_CACHE: "/opt/cache",
  DO_NOT_TRACK: "1",
  OPENCLAW_NO_AUTO_UPDATE: "1",
  OPENCLAW_NO_RESPAWN: "1",
  OPENCLAW_DISABLE_BONJOUR: "1",
  OPENCLAW_SKIP_CHANNELS: "1",
};
