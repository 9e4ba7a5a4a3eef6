// Every request passes here first, because the server can rewrite a config that starts programs.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { browserLocale } from "../text/browser-locale";
import { type Refusal, refuse } from "./refusal";
import { newSecret } from "./secret";

// Any port, so that an SSH tunnel can use one of its own.
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const COOKIE_SECONDS = 365 * 86_400;
const LAUNCH_KEY_MILLISECONDS = 5 * 60_000;

const digest = (text: string) => createHash("sha256").update(text).digest();
const same = (given: string, wanted: string) => timingSafeEqual(digest(given), digest(wanted));

export interface Guard {
  /** Answers the request itself and returns false, unless it comes from a signed-in page. */
  admit(request: IncomingMessage, response: ServerResponse): boolean;
  /** A key that signs in once. The browser is started with this one, since other users can see a command line. */
  launchKey(): string;
}

export function createGuard(secret: string, { development = false } = {}): Guard {
  // Cookies ignore ports. A name for each secret lets a local and a tunnelled dashboard be open together.
  const cookie = `clawback-${digest(secret).toString("hex", 0, 4)}=${secret}`;
  let launch: { key: string; expires: number } | null = null;

  function accepts(key: string): boolean {
    if (!launch || Date.now() > launch.expires || !same(key, launch.key)) return same(key, secret);
    launch = null;
    return true;
  }

  const isSignedIn = ({ headers }: IncomingMessage) =>
    (headers.cookie ?? "").split(";").some((pair) => same(pair.trim(), cookie));

  return {
    launchKey() {
      launch = { key: newSecret(), expires: Date.now() + LAUNCH_KEY_MILLISECONDS };
      return launch.key;
    },
    admit(request, response) {
      setSafetyHeaders(request, response, development);
      const turnAway = (reason: Refusal) => {
        refuse(response, reason, browserLocale(request.headers["accept-language"]));
        return false;
      };
      if (isForeign(request)) return turnAway("foreign");

      const key = request.method === "GET" ? /^\/\?key=(\w*)/.exec(request.url ?? "")?.[1] : undefined;
      if (key === undefined) return isSignedIn(request) || turnAway("signedOut");
      if (!accepts(key) && !isSignedIn(request)) return turnAway("signedOut");
      response.setHeader("Set-Cookie", `${cookie}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`);
      response.writeHead(303, { Location: "/", "Cache-Control": "no-store" }).end();
      return false;
    },
  };
}

/** Another name for this address (DNS rebinding), or a request made by another site or local port. */
function isForeign({ headers, method }: IncomingMessage): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none", "sec-fetch-dest": destination } = headers;
  if (!LOOPBACK_HOST.test(host)) return true;
  if (origin !== undefined && origin !== `http://${host}`) return true;
  const followsLink = method === "GET" && destination === "document";
  return site !== "same-origin" && site !== "none" && !followsLink;
}

function setSafetyHeaders(request: IncomingMessage, response: ServerResponse, development: boolean): void {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${development ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next takes the nonce for its inline scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("Content-Security-Policy", policy);
  response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
  response.setHeader("Referrer-Policy", "same-origin");
  response.setHeader("X-Content-Type-Options", "nosniff");
}
