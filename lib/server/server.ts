// The dashboard's server: the guard in front, Next behind it.
import { createServer, type RequestListener } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type nextFactory from "next";
import { isBuilt, packageRoot } from "../install/paths";
import { shareDashboard } from "./context";
import { type DashboardOptions, openDashboard } from "./dashboard";
import { createGuard } from "./guard";
import { listenOnLoopback } from "./listen";
import { loadSecret } from "./secret";

export interface RunningServer {
  /** The link that signs a browser in. */
  url: string;
  /** Such a link that works once. */
  launchUrl(): string;
}

export async function startServer(options: DashboardOptions & { port: number }): Promise<RunningServer> {
  const secret = loadSecret(options.dataDir);
  const guard = createGuard(secret, { development: !isBuilt });
  let pages: Promise<RequestListener>;
  const { port, close } = await listenOnLoopback(options.port, async (request, response) => {
    if (guard.admit(request, response)) (await pages)(request, response);
  });
  // The store opens first, so that its thread reads the logs while Next loads.
  pages = openDashboard(options).then((dashboard) => {
    shareDashboard(dashboard);
    return startNext(port);
  });
  await pages.catch((error) => {
    close();
    throw error;
  });
  const linkWith = (key: string) => `http://localhost:${port}/?key=${key}`;
  return { url: linkWith(secret), launchUrl: () => linkWith(guard.launchKey()) };
}

/** From source, Next compiles pages as they are asked for. */
async function startNext(port: number): Promise<RequestListener> {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: isBuilt ? "production" : "development" });
  const next: typeof nextFactory = createRequire(join(packageRoot, "package.json"))("next");
  // Next listens for WebSocket upgrades on `httpServer`, past the guard. Only development needs them.
  const httpServer = isBuilt ? createServer() : undefined;
  const app = next({ dir: packageRoot, dev: !isBuilt, hostname: "localhost", port, quiet: isBuilt, httpServer });
  // Next prints a line about its config even when quiet, and standard output is ours.
  const { log } = console;
  console.log = () => {};
  await app.prepare().finally(() => Object.assign(console, { log }));
  return app.getRequestHandler();
}
